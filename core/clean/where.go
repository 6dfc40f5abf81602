package clean

import (
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// Where keeps the rows for which a formula is true. As in SQL, NULL is not.
type Where struct {
	Formula recipe.Formula `json:"formula,omitzero"`
	recipe.Seal
}

func (*Where) Name() string              { return "where" }
func (op *Where) Reads() []*string       { return op.Formula.Names() }
func (op *Where) Values() []*string      { return op.Formula.Values() }
func (op *Where) Fields() []recipe.Field { return []recipe.Field{recipe.FormulaField(&op.Formula)} }
func (*Where) DropsRows()                {}

func where(c *compiler, op *Where) error {
	f, err := c.bindFormula(op.Formula)
	if err != nil {
		return err
	}
	if f.Type.Kind != table.Boolean {
		return sql.Fault(sql.Pos{End: len(op.Formula.String())}, notice.FormulaNotATest, "type", f.Type)
	}
	reason := c.reason(Reason{Fate: Filtered, ID: "filter", Detail: f.shown, Switch: c.Table.Steps[c.step].ID})
	c.judge(slotsOf(f.read), func(b *Batch, in []*table.Vector) { b.keepTrue(f.eval(b, in), reason) })
	return nil
}
