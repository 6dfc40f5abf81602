package clean

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A value that is typed into a step is written out with the recipe, the HiveQL and the
// report. Where it is a value of a hidden column, it must be hidden like the others.

// A Cover is how a column is hidden.
type Cover struct {
	Methods    []string   // of its masks, in order; none if it is only dropped
	Type       table.Type // before them
	Passphrase string
}

// CoverOf is the cover that the row steps before a position give a column, by its origin.
func (p *Program) CoverOf(origin string, position int) Cover {
	arrived := p.arrivals[origin]
	cover := Cover{slices.Clone(arrived.Methods), arrived.Type, p.settings.Passphrase}
	for _, at := range p.hidden[origin].Masks {
		if at >= position {
			break
		}
		if len(cover.Methods) == 0 {
			cover.Type = p.types[at]
		}
		cover.Methods = append(cover.Methods, p.Table.Steps[at].MaskMethod())
	}
	return cover
}

// mark is what a step's Masked says once its value has gone through the cover.
func (c Cover) mark() string {
	mark := strings.Join(c.Methods, "+")
	if slices.Contains(c.Methods, recipe.Keyed) {
		mark += ":" + recipe.CheckOf(c.Passphrase)
	}
	if !c.Type.IsText() && !c.Type.IsWhole() { // 42 and 42.0 are masked differently
		mark += ":" + c.Type.String()
	}
	return mark
}

// hide masks a typed value as its cells are masked. It reports false if equal masks would not mean equal values.
func (c Cover) hide(value string) (string, bool) {
	if c.isMixed() {
		return "", false
	}
	text := []byte(value)
	if parse.Converts(c.Type) {
		typed, _, _ := parse.Reader{Type: c.Type}.Read(table.Texts(value), nil)
		if typed.IsNull(0) || c.Type.Kind == table.Timestamp && parse.IsDate(text) {
			return "", false
		}
		text = []byte(*typed.Cell(0))
	}
	for _, method := range c.Methods {
		text = masker(method, []byte(c.Passphrase))(nil, text)
	}
	return string(text), len(c.Methods) > 0 && !slices.Contains(c.Methods, recipe.LastFour)
}

var maskedForms = map[string]*regexp.Regexp{
	recipe.Keyed:    regexp.MustCompile(`^[0-9a-f]{64}$`),
	"md5":           regexp.MustCompile(`^[0-9a-f]{32}$`),
	recipe.LastFour: regexp.MustCompile(`^\*{4}.{0,4}$`),
}

// looksMasked reports whether a step's value was copied from the masked column.
func (c Cover) looksMasked(test *recipe.Condition) bool {
	method := c.Methods[len(c.Methods)-1]
	if method == recipe.Mixed {
		return false
	}
	if form := maskedForms[method]; form != nil {
		isPart := !test.IsEquality() && utf8.RuneCountInString(strings.Trim(test.Value, "*")) <= 4 && !test.IsOrdering()
		return form.MatchString(test.Value) || isPart
	}
	decoded, err := base64.StdEncoding.DecodeString(test.Value)
	return err == nil && utf8.Valid(decoded) && !strings.ContainsFunc(string(decoded), func(r rune) bool {
		return r < ' '
	})
}

// Adapt makes a test that comes after the masks mean what it meant before them, or says why it cannot.
// Either way, the step is left with no value of the column.
func (c Cover) Adapt(op recipe.Operation) *notice.Notice {
	test, column := recipe.ConditionOf(op), recipe.ColumnOf(op)
	switch {
	case test.IsWithheld():
		return notice.New(notice.ValueWithheld, "column", column)
	case test.Masked != "" && test.Masked != c.mark():
		return notice.New(notice.OtherMask, "column", column)
	case test.Masked != "", test.Value == "", len(c.Methods) == 0:
		return nil
	case test.Typed == nil && c.looksMasked(test):
		test.Masked = c.mark()
		return nil
	}
	if !c.Seal(op) {
		return notice.New(notice.TestsMasked, "column", column)
	}
	return nil
}

// Seal masks the value of a test for equality. It withholds the texts of any other step, and then reports false.
func (c Cover) Seal(op recipe.Operation) bool {
	test := recipe.ConditionOf(op)
	if hidden, isExact := c.hide(test.Value); isExact && test.IsEquality() {
		recipe.KeepTyped(op)
		test.Value, test.Masked = hidden, c.mark()
		return true
	}
	recipe.Withhold(op)
	return false
}

// Reveals reports whether the texts of a step that sees a hidden column's own values are plainly such values.
func Reveals(op recipe.Operation, hiding recipe.Hiding) bool {
	if recipe.SealOf(op).Masked != "" {
		return false
	}
	test := recipe.ConditionOf(op)
	for _, text := range recipe.ValuesOf(op) {
		if parse.ClassOf([]byte(*text))&parse.Identifying != 0 &&
			(!test.IsOrdering() || len(*text) > len("9999999.99")) {
			return true
		}
	}
	// To keep one kind of row and then drop the column that tells the kind is usual, and no secret.
	return hiding.IsMasked() && test.IsEquality() && parse.ClassOf([]byte(test.Value)) != 0
}

// SealedUnread is Sealed for a table that has no files, so that its types and values are not known.
func SealedUnread(t *recipe.Table) []recipe.Step {
	sealed := recipe.Clone(*t)
	sealed.EachStep(func(at int, step *recipe.Step, _ string) {
		if recipe.FormulaOf(step.Op) != nil {
			sealFormula(t, at, step.Op, func(int) bool { return false })
		} else if hiding := t.HidingsAt(at)(recipe.ColumnOf(step.Op)); !hiding.IsNone() && Reveals(step.Op, hiding) {
			Cover{}.Seal(step.Op)
		}
	})
	return sealed.Steps
}

// Sealed is a copy of the row steps in which no text is a value of a hidden column.
func (p *Program) Sealed(tally *Tally) []recipe.Step {
	t := recipe.Clone(*p.Table)
	t.EachStep(func(at int, step *recipe.Step, origin string) {
		hiding := p.Table.HidingsAt(at)(recipe.ColumnOf(step.Op))
		switch {
		case recipe.FormulaOf(step.Op) != nil:
			sealFormula(p.Table, at, step.Op, func(value int) bool { return p.HoldsValue(at, value, tally) })
		case hiding.IsNone():
		case !hiding.Arrives && len(p.hidden[origin].Masks) == 0 && len(hiding.Masks) > 0: // made from a masked column
			if Reveals(step.Op, hiding) {
				Cover{}.Seal(step.Op)
			}
		case hiding.Arrives, len(hiding.Masks) > 0 && hiding.Masks[0] < at:
			if recipe.ConditionOf(step.Op).Test != "" {
				_ = p.CoverOf(origin, at).Adapt(step.Op) // compiling has told any fault
			} else if Reveals(step.Op, hiding) {
				Cover{}.Seal(step.Op)
			}
		case Reveals(step.Op, hiding), recipe.SealOf(step.Op).Masked == "" && p.HoldsValue(at, 0, tally):
			cover := Cover{Type: p.types[at], Passphrase: p.settings.Passphrase}
			if len(hiding.Masks) > 0 {
				cover.Methods = []string{t.FirmestMask(origin).MaskMethod()}
			}
			cover.Seal(step.Op)
		}
	})
	return t.Steps
}
