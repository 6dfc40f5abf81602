package lower

import (
	"cmp"
	"slices"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

func (l *lowering) derive(in *relation, op *recipe.Derive) (*relation, error) {
	c, err := in.column(op.Column)
	if err != nil {
		return nil, err
	}
	e, err := l.expression(in, op, c)
	if err = cmp.Or(err, recipe.CheckName(op.As)); err != nil {
		return nil, err
	}
	zone := ""
	if op.Test == "" {
		if c, zone, err = l.atCommonestOffset(in, c); err != nil {
			return nil, err
		}
	}
	out := in.with(column{Column: table.Column{Name: op.As, Type: e.Bound.Type}, expr: e.Of(c.expr)})
	out.zone = cmp.Or(zone, in.zone)
	return out, nil
}

// atCommonestOffset moves timestamps that were written at several offsets to the commonest, and names that.
// It names none where there is nothing to move. A time without an offset stays.
func (l *lowering) atCommonestOffset(in *relation, times column) (moved column, zone string, err error) {
	at := slices.IndexFunc(in.columns, func(c column) bool { return c.clock == times.clock && c.Type.IsText() })
	if times.clock == "" || times.Type.Kind != table.Timestamp || at < 0 {
		return times, "", nil
	}
	offsets := in.columns[at].expr
	counted, err := l.ask(in, offsets, fill("count(*)"))
	if counted == nil {
		return times, "", err
	}
	zone = commonest(counted[0], counted[1])
	if zone != "" {
		const shift = "from_utc_timestamp(to_utc_timestamp(x, concat('GMT', y)), z)"
		times.expr = fill(shift, times.expr, fill("coalesce(x, y)", offsets, text(zone)), text("GMT"+zone))
	}
	return times, zone, nil
}

// commonest is empty unless there are several offsets, and steps have left them all offsets.
func commonest(offsets, counts *table.Vector) (zone string) {
	var best []int64
	found := 0
	for row := range offsets.Len() {
		if offsets.IsNull(row) {
			continue
		}
		east, isOffset := parse.Offset(offsets.Text(row))
		if !isOffset {
			return ""
		}
		found++
		if own := []int64{counts.Int(row), east}; slices.Compare(own, best) > 0 {
			best, zone = own, string(offsets.Text(row))
		}
	}
	if found < 2 {
		return ""
	}
	return zone
}
