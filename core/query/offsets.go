package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"hiveprep/core/hive"
	"hiveprep/core/parse"
	"hiveprep/core/table"
)

// atCommonestOffset moves timestamps that were written at several offsets to the commonest, and names that.
// It names none where there is nothing to move. A time without an offset stays.
func (r *relation) atCommonestOffset(ctx context.Context, times column) (moved column, zone string, err error) {
	at := slices.IndexFunc(r.columns, func(c column) bool { return c.clock == times.clock && c.Type.IsText() })
	if times.clock == "" || times.Type.Kind != table.Timestamp || at < 0 {
		return times, "", nil
	}
	written, err := r.columns[at].get(ctx, nil)
	if err != nil {
		return times, "", err
	}
	offsets := written.Dense()
	zone, shifts := shiftsToCommonest(offsets)
	if zone == "" {
		return times, "", nil
	}
	moved = times
	moved.sql = fmt.Sprintf("from_utc_timestamp(to_utc_timestamp(%s, concat('GMT', coalesce(%s, %s))), %s)",
		times.sql, r.columns[at].sql, hive.String(zone), hive.String("GMT"+zone))
	moved.get = func(ctx context.Context, rows []uint32) (*table.Vector, error) {
		v, err := times.get(ctx, rows)
		if err != nil {
			return nil, err
		}
		out := &table.Vector{Type: v.Type, Ints: make([]int64, v.Len())}
		for row, code := range offsets.Take(rows, nil).Codes {
			out.Ints[row] = v.Int(row)
			if out.Ints[row] != table.Null {
				out.Ints[row] += shifts[code]
			}
		}
		return out, nil
	}
	return moved, zone, nil
}

// shiftsToCommonest gives, for each entry, the microseconds from its offset to the commonest one.
// The zone is empty unless there are several, and steps have left them all offsets.
func shiftsToCommonest(offsets *table.Vector) (zone string, shifts []int64) {
	entries, counts := offsets.WithCodes(nil), make([]int, offsets.Entries())
	for _, code := range offsets.Codes {
		counts[code]++
	}
	var used []int
	east := make([]int64, len(counts))
	for code, count := range counts {
		if count == 0 || entries.IsNull(code) {
			continue
		}
		micros, isOffset := parse.Offset(entries.Text(code))
		if !isOffset {
			return "", nil
		}
		used, east[code] = append(used, code), micros
	}
	if len(used) < 2 {
		return "", nil
	}
	commonest := slices.MaxFunc(used, func(a, b int) int { return cmp.Or(counts[a]-counts[b], cmp.Compare(east[a], east[b])) })
	shifts = make([]int64, len(counts))
	for _, code := range used {
		shifts[code] = east[commonest] - east[code]
	}
	return string(entries.Text(commonest)), shifts
}
