package expr

import (
	"hiveprep/core/notice"
	"hiveprep/core/table"
)

var (
	boolean = table.Boolean.Type()
	double  = table.Double.Type()
)

// Common is the type that both a and b widen to, as the branches of a CASE or a UNION do.
func Common(a, b table.Type) (table.Type, bool) {
	switch {
	case a == b || b.Kind == table.Void:
		return a, true
	case a.Kind == table.Void:
		return b, true
	case a.IsNumber() && b.IsNumber():
		return commonNumber(a, b), true
	case a.IsTime() && b.IsTime():
		return table.Timestamp.Type(), true
	case a.IsString() && a.Kind == b.Kind:
		return table.Type{Kind: a.Kind, Precision: max(a.Precision, b.Precision)}, true
	case a.IsString() && b.IsString():
		return table.String.Type(), true
	case a.IsString() && (b.IsNumber() || b.IsTime()):
		return a, true
	case b.IsString() && (a.IsNumber() || a.IsTime()):
		return b, true
	case a.Kind == table.Struct && b.Kind == table.Struct:
		return commonStruct(a.Members(), b.Members())
	}
	return a, false
}

func commonNumber(a, b table.Type) table.Type {
	if kind := max(a.Kind, b.Kind); kind != table.Decimal {
		return kind.Type()
	}
	t := exactDecimal(a, b)
	excess := max(t.Precision-table.MaxDigits, 0)
	return table.DecimalOf(t.Precision-excess, t.Scale-excess)
}

// exactDecimal holds every value of two whole or decimal types. It may have more digits than a column can.
func exactDecimal(a, b table.Type) table.Type {
	a, b = asDecimal(a), asDecimal(b)
	scale := max(a.Scale, b.Scale)
	return table.DecimalOf(max(a.Precision-a.Scale, b.Precision-b.Scale)+scale, scale)
}

// asDecimal is the decimal type that holds a whole one.
func asDecimal(t table.Type) table.Type {
	if !t.IsWhole() {
		return t
	}
	return table.DecimalOf([]int{3, 5, 10, 19}[t.Kind-table.TinyInt], 0)
}

func isExact(t table.Type) bool { return t.IsWhole() || t.Kind == table.Decimal }

func commonStruct(a, b []table.Column) (table.Type, bool) {
	if len(a) != len(b) {
		return table.Type{}, false
	}
	fields := make([]table.Column, len(a))
	for i := range a {
		t, ok := Common(a[i].Type, b[i].Type)
		if !ok || a[i].Name != b[i].Name {
			return t, false
		}
		fields[i] = table.Column{Name: a[i].Name, Type: t}
	}
	return table.StructOf(fields...), true
}

// comparedAs is the type in which two values are compared.
func comparedAs(a, b table.Type) table.Type {
	switch {
	case a.IsString() && b.IsTime():
		return b
	case a.IsTime() && b.IsString():
		return a
	case a.IsString() && b.IsNumber(), a.IsNumber() && b.IsString():
		return double
	case a.Kind == table.Date && b.IsNumber(), a.IsNumber() && b.Kind == table.Date:
		return table.String.Type()
	}
	if t, ok := Common(a, b); ok {
		return t
	}
	return double
}

// unify casts the arguments at some positions to their common type, and returns it.
func (e *Expr) unify(positions ...int) (table.Type, error) {
	t := table.Void.Type()
	for _, i := range positions {
		wider, ok := Common(t, e.Args[i].Type)
		if !ok {
			return t, notice.New(notice.NoCommonType, "function", e.Name, "first", t, "second", e.Args[i].Type)
		}
		t = wider
	}
	return t, e.castArgs(t, positions...)
}
