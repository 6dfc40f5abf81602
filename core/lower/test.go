package lower

import (
	"bytes"
	"cmp"
	"slices"

	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// outcomes has, for each comparison, a bit each for less, equal and greater.
var outcomes = map[string]uint64{"<": 1, "=": 2, ">": 4, "<=": 3, "!=": 5, ">=": 6}

// Applies reports whether a test works on a type.
func Applies(test string, t table.Type) bool {
	switch test {
	case "null", "not-null":
		return true
	case "contains":
		return t.IsString() || t == table.Array.Type()
	case "starts-with":
		return t.IsString()
	}
	return t.IsString() || !t.IsText() && t.Kind != table.Void
}

// test makes a boolean of a column. As in SQL, comparing NULL gives NULL.
func test(c *recipe.Condition, column string, in table.Type) (e Expression, err error) {
	if err := recipe.CheckSetting("test", c.Test, recipe.Tests...); err != nil {
		return e, err
	}
	x, value, isNull := Name("x"), text(c.Value), hive.IsNull("x", in)
	passes, isComparison := outcomes[c.Test]
	switch {
	case !Applies(c.Test, in):
		err = WrongType(c.Test, column, in)
	case c.Test == "null":
		e.tree = fill(isNull)
	case c.Test == "not-null" && in.IsNested():
		e.tree = fill("NOT (" + isNull + ")")
	case c.Test == "not-null":
		e.tree = fill("x IS NOT NULL")
	case isComparison && in.Kind == table.Timestamp && parse.IsDate([]byte(c.Value)): // it stands for the whole day
		e.tree, err = comparison(c, column, fill(parts["date"]), table.Date.Type())
	case isComparison && !in.IsText():
		e.tree, err = comparison(c, column, x, in)
	case isComparison:
		e.tree = &sql.Call{Name: c.Test, Args: []sql.Expr{x, value}}
		if !c.AsText && c.Masked == "" {
			e.Misjudges = misjudged([]byte(c.Value), passes)
		}
	case c.Value == "":
		err = notice.New(notice.MissingSetting, "setting", "value")
	case in.Kind == table.Array: // Hive's array_contains gives false for a NULL array, and Spark's gives NULL
		e.tree = fill("IF("+isNull+", NULL, array_contains(x, y))", x, value)
	case c.Test == "contains":
		e.tree = fill("instr(x, y) > 0", x, value)
	default:
		e.tree = fill("instr(x, y) = 1", x, value)
	}
	return e, err
}

func comparison(c *recipe.Condition, column string, left sql.Expr, in table.Type) (sql.Expr, error) {
	in.Precision = min(in.Precision, table.MaxPrecision)
	value, _ := parse.Reader{Type: in}.Value([]byte(c.Value))
	if value == table.Null {
		return nil, notice.New(notice.BadValue, "value", c.Value, "column", column, "type", in)
	}
	literal := fill(hive.Literal(in, new(string(table.AppendValue(nil, in, value)))))
	return &sql.Call{Name: c.Test, Args: []sql.Expr{left, literal}}, nil
}

func holds(passes uint64, order int) bool { return passes>>(order+1)&1 != 0 }

// misjudged is the Misjudges of comparing text with a value. It is nil unless that is a number or a time.
func misjudged(value []byte, passes uint64) func(text []byte) bool {
	reader, unit := parse.Reader{Type: table.Double.Type(), Strict: true}, int64(1)
	limit, _ := reader.Value(value)
	if limit == table.Null {
		reader = parse.Reader{Type: table.Timestamp.Type()}
		limit, _ = reader.Value(value)
	}
	if limit == table.Null {
		return nil
	}
	if parse.IsDate(value) {
		unit = table.Day
	}
	spellings := slices.DeleteFunc(parse.Rivals(reader.Type), func(s parse.Spelling) bool { return s == parse.Serial })
	return func(text []byte) bool {
		for _, spelling := range spellings {
			spelled := reader
			spelled.Spelling = spelling
			if x, _ := spelled.Value(text); x != table.Null {
				order := cmp.Compare(table.FloorDiv(x, unit), table.FloorDiv(limit, unit))
				return holds(passes, order) != holds(passes, bytes.Compare(text, value))
			}
		}
		return false
	}
}
