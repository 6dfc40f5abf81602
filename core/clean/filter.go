package clean

import (
	"hiveprep/core/recipe"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// filter keeps the rows that pass a test. As in SQL, a NULL passes only the test for NULL.
func filter(c *compiler, op *recipe.Filter) error {
	column := c.named(op.Column)
	_, eval, err := c.expression(op, column)
	if err != nil {
		return err
	}
	detail := column.Name + map[string]string{"null": " IS NULL", "not-null": " IS NOT NULL"}[op.Test]
	if op.TakesValue() {
		detail += " " + op.Test + " ''"
	}
	if hiding := c.Table.HidingsAt(c.step)(op.Column); op.Value != "" &&
		(hiding.IsMasked() || hiding.Dropped && Reveals(op, hiding)) {
		detail = column.Name + " " + op.Test + " …"
	} else if op.Value != "" { // as it was typed, not as a HiveQL literal
		detail = column.Name + " " + op.Test + " " + op.Value
	}
	reason := c.reason(Reason{
		Fate: Filtered, ID: "filter", Column: column.Name, Switch: c.Table.Steps[c.step].ID,
		Detail: detail,
	})
	c.judge([]int{column.slot}, func(b *Batch, in []*table.Vector) { b.keepTrue(eval(b, in[0]), reason) })
	return nil
}

// keepTrue drops the rows for which a boolean is false or NULL.
func (b *Batch) keepTrue(verdicts *table.Vector, reason reasonID) {
	passes := verdicts.Flat(b.arena).Ints
	failing, n := b.arena.Codes(len(passes)), uint64(0)
	for row, x := range passes {
		failing[n] = uint32(row)
		n += swar.Bit(x != 1)
	}
	for _, row := range failing[:n] {
		b.drop(row, reason)
		if b.doubts != nil {
			b.doubts.unwanted[b.records[row]] = true
		}
	}
}
