package clean

import (
	"reflect"
	"slices"

	"hiveprep/core/lower"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// rowSteps has every row step, by the function that compiles it, in the order of the page's menu.
var rowSteps = []rowStep{
	stepOf(filter),
	stepOf(where),
	stepOf(compute),
	stepOf(mask),
	stepOf(rename),
	stepOf(retype),
	stepOf(trim),
	stepOf(replace),
	stepOf(separate),
	stepOf(split),
	stepOf(gather),
	stepOf(derive),
	stepOf(fillDown),
	stepOf(unpivot),
	stepOf(bring),
}

type rowStep struct {
	empty   recipe.Operation
	compile func(*compiler, recipe.Operation) error
}

func stepOf[Op recipe.Operation](compile func(*compiler, Op) error) rowStep {
	return rowStep{
		empty:   reflect.New(reflect.TypeFor[Op]().Elem()).Interface().(recipe.Operation),
		compile: func(c *compiler, op recipe.Operation) error { return compile(c, op.(Op)) },
	}
}

func init() {
	for _, step := range rowSteps {
		recipe.Register(step.empty)
	}
}

// RowOps names the row steps.
func RowOps() (names []string) {
	for _, step := range rowSteps {
		names = append(names, step.empty.Name())
	}
	return names
}

// compileStep checks what any step must get right, and then has the step's own function compile it.
func (c *compiler) compileStep(step recipe.Step) error {
	op := step.Op
	if op == nil || c.settings.Raw && !recipe.Has[*recipe.Gather](op) {
		return nil
	}
	at := slices.Index(RowOps(), op.Name())
	if at < 0 {
		return notice.New(notice.UnknownStep, "op", op.Name())
	}
	if err := step.CheckKeys(); err != nil {
		return err
	}
	if recipe.SealOf(op).IsWithheld() && recipe.FormulaOf(op) == nil { // a formula tells where
		return notice.New(notice.ValueWithheld, "column", recipe.ColumnOf(op))
	}
	if err := c.checkFields(op); err != nil {
		return err
	}
	c.watchForValues(op)
	return withPlace(rowSteps[at].compile(c, op), recipe.FormulaOf(op))
}

// checkFields refuses a column that is not there or has the wrong type, and a text that is missing.
func (c *compiler) checkFields(op recipe.Operation) error {
	for _, name := range recipe.ColumnsOf(op) {
		if c.Find(name) < 0 && recipe.FormulaOf(op) == nil { // a formula tells where
			return c.unknown(name)
		}
	}
	for _, f := range recipe.FieldsOf(op) {
		for _, column := range c.allNamed(f.Columns()) {
			if !f.Takes(column.Type) {
				return lower.WrongType(op.Name(), column.Name, column.Type)
			}
		}
		if f.IsEmpty() && !f.Optional && f.Kind != recipe.NameKind {
			return notice.New(notice.MissingSetting, "setting", f.Key)
		}
	}
	return nil
}

// named is a column that the current step reads, and that is therefore known to be there.
func (c *compiler) named(name string) *Column { return &c.Columns[c.Find(name)] }
