package recipe

import (
	"slices"
	"strings"

	"hiveprep/core/sql"
)

// A Formula is a HiveQL expression as it was typed. It is held in pieces, so that a column's name
// or a value can change while the spaces, the case and the comments stay.
type Formula struct{ pieces []piece }

type piece struct {
	text    string // as it was typed
	isValue bool   // a string, a number or a comment
	was     string // the column that it named, if it is a name
	name    string // the one that it names now
}

// NewFormula cuts a text into its pieces. One that does not parse names no column.
func NewFormula(text string) (f Formula) {
	names := map[int]string{}
	if tree, err := sql.ParseExpr(text); err == nil {
		for _, name := range NamesIn(tree) {
			names[name.Start] = name.Name
		}
	}
	at := 0
	for _, token := range sql.Lex(text) {
		p := piece{text: text[token.Start:token.End], isValue: IsValue(token), was: names[token.Start]}
		p.name = p.was
		f.pieces = append(f.pieces, piece{text: text[at:token.Start]}, p)
		at = token.End
	}
	return f
}

// NamesIn lists the places where an expression names a column.
func NamesIn(tree sql.Expr) (names []*sql.Name) {
	sql.Walk(tree, func(node sql.Expr) bool {
		if name, isName := node.(*sql.Name); isName {
			names = append(names, name)
		}
		return true
	})
	return names
}

// IsValue reports whether a token is one of a formula's Values.
func IsValue(token sql.Token) bool {
	return slices.Contains([]sql.TokenKind{sql.String, sql.Number, sql.Comment, sql.Unclosed}, token.Kind)
}

// Quote spells a column's name for a formula, in back-quotes if it needs them.
func Quote(name string) string {
	tree, _ := sql.ParseExpr(name)
	if plain, isName := tree.(*sql.Name); isName && plain.Name == name {
		return name
	}
	return sql.PrintExpr(&sql.Name{Name: name})
}

// String is the formula's text.
func (f Formula) String() string {
	var text strings.Builder
	for _, p := range f.pieces {
		if p.name != p.was {
			p.text = Quote(p.name)
		}
		text.WriteString(p.text)
	}
	return text.String()
}

// Names lists where the formula names columns, from left to right.
func (f Formula) Names() (names []*string) {
	for i, p := range f.pieces {
		if p.was != "" {
			names = append(names, &f.pieces[i].name)
		}
	}
	return names
}

// Values lists its strings, numbers and comments as they are spelled, from left to right.
func (f Formula) Values() (values []*string) {
	for i, p := range f.pieces {
		if p.isValue {
			values = append(values, &f.pieces[i].text)
		}
	}
	return values
}

// IsName reports whether the formula is only a column's name.
func (f Formula) IsName() bool {
	if len(f.Names()) != 1 {
		return false
	}
	tree, _ := sql.ParseExpr(f.String())
	_, isName := tree.(*sql.Name)
	return isName
}

// IsZero reports whether the formula is blank.
func (f Formula) IsZero() bool { return strings.TrimSpace(f.String()) == "" }

// MarshalText gives its text.
func (f Formula) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText takes any text. A fault in it breaks the step.
func (f *Formula) UnmarshalText(text []byte) error {
	*f = NewFormula(string(text))
	return nil
}

// FormulaOf is an operation's formula, or nil.
func FormulaOf(op Operation) *Formula {
	if field := find(FieldsOf(op), func(f Field) bool { return f.Kind == FormulaKind }); field != nil {
		return field.Formula
	}
	return nil
}
