package clean

import (
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// castToOneType casts each column, as the column 0, to the type that Hive finds for them all, or else to text.
// It refuses a type that could change a value.
func castToOneType(columns []Column) (casts []*expr.Expr, err error) {
	for _, column := range columns {
		casts = append(casts, expr.Column(0, column.Type))
	}
	common := table.String.Type()
	isMixed := slices.ContainsFunc(columns, func(c Column) bool { return c.Type != columns[0].Type })
	if all, err := expr.Call("coalesce", casts...); err == nil && (!isMixed || !all.Type.IsText()) {
		common = all.Type
	}
	for i, column := range columns {
		if !holds(common, column.Type) {
			return nil, notice.New(notice.UnpivotTypes, "column", column.Name, "type", column.Type, "common", common)
		}
		if casts[i], err = expr.Cast(casts[i], common); err != nil {
			return nil, err
		}
	}
	return casts, nil
}

// holds reports whether every value of a type reads the same in a common one.
func holds(common, t table.Type) bool {
	switch {
	case t == common:
		return true
	case common.Kind == table.String:
		return t.Kind != table.Binary
	case common.Kind == table.Timestamp:
		return t.Kind == table.Date
	case !t.IsWhole() && t.Kind != table.Decimal:
		return false
	case common.Kind == table.Float:
		return wholeDigits(t)+t.Scale <= 6
	case common.Kind == table.Double:
		return wholeDigits(t)+t.Scale <= 15
	}
	return wholeDigits(t) <= wholeDigits(common) && t.Scale <= common.Scale
}

// wholeDigits is how many digits an exact number may have before the point.
func wholeDigits(t table.Type) int {
	if t.IsWhole() {
		return [...]int{3, 5, 10, 19}[t.Kind-table.TinyInt]
	}
	return t.Precision - t.Scale
}
