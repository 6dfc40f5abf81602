package oldexpr

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/swar"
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
		return t.IsText()
	case "starts-with":
		return t.Kind == table.String
	}
	return t.Kind != table.Array
}

// test makes a boolean of a column. As in SQL, comparing NULL gives NULL.
func test(step *recipe.Filter, in table.Type) (Expr, error) {
	if err := recipe.CheckSetting("test", step.Test, recipe.Tests...); err != nil {
		return Expr{}, err
	}
	value, literal := []byte(step.Value), hive.String(step.Value)
	passes, isComparison := outcomes[step.Test]
	switch {
	case !Applies(step.Test, in):
		return Expr{}, WrongType(step.Test, step.Column, in)
	case step.Test == "null" || step.Test == "not-null":
		return nullTest(in, step.Test == "null"), nil
	case isComparison && in.Kind == table.Timestamp && parse.IsDate(value):
		return dayComparison(step, passes)
	case isComparison && !in.IsText():
		return comparison(step, in, passes)
	case isComparison:
		e := textTest(func(c string) string { return c + " " + step.Test + " " + literal },
			func(text []byte) bool { return holds(passes, bytes.Compare(text, value)) })
		if !step.AsText && step.Pick == "" && step.Masked == "" {
			e.Misjudges = misjudged(value, passes)
		}
		return e, nil
	case step.Value == "":
		return Expr{}, notice.New("missing-setting", "setting", "value")
	case in.Kind == table.Array:
		// Hive's array_contains gives false for a NULL array, and Spark's gives NULL.
		return textTest(func(c string) string {
			return "IF(" + hive.IsNull(c, in) + ", NULL, array_contains(" + c + ", " + literal + "))"
		},
			func(array []byte) bool {
				return slices.ContainsFunc(slices.Collect(table.Items(array)), func(item []byte) bool { return bytes.Equal(item, value) })
			}), nil
	case step.Test == "contains":
		return textTest(func(c string) string { return "instr(" + c + ", " + literal + ") > 0" },
			func(text []byte) bool { return bytes.Contains(text, value) }), nil
	}
	return textTest(func(c string) string { return "instr(" + c + ", " + literal + ") = 1" },
		func(text []byte) bool { return bytes.HasPrefix(text, value) }), nil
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

// dayComparison compares timestamps with a date, which stands for the whole of that day.
func dayComparison(step *recipe.Filter, passes uint64) (Expr, error) {
	day := timeParts["date"]
	byDay, err := comparison(step, table.Date.Type(), passes)
	return Expr{
		Type: byDay.Type,
		SQL:  func(c string) string { return byDay.SQL(fmt.Sprintf(day.sql, c)) },
		flat: func(v *table.Vector, arena *table.Arena) *table.Vector { return byDay.flat(day.eval(v, arena), arena) },
	}, err
}

func boolean(sql func(string) string, fill func(v *table.Vector, out []int64)) Expr {
	return Expr{Type: table.Boolean.Type(), SQL: sql, flat: func(v *table.Vector, arena *table.Arena) *table.Vector {
		out := &table.Vector{Type: table.Boolean.Type(), Ints: arena.Ints(v.Len())}
		fill(v, out.Ints)
		return out
	}}
}

func nullTest(in table.Type, wantNull bool) Expr {
	sql := func(c string) string {
		switch {
		case wantNull:
			return hive.IsNull(c, in)
		case in.Kind == table.Array:
			return "NOT " + hive.IsNull(c, in)
		}
		return c + " IS NOT NULL"
	}
	return boolean(sql, func(v *table.Vector, out []int64) {
		for i, x := range v.Ints {
			out[i] = int64(swar.Bit((x == table.Null) == wantNull))
		}
		for i, s := range v.Spans {
			out[i] = int64(swar.Bit(table.IsNullText(v.Buf[s.Start:s.End]) == wantNull))
		}
	})
}

func textTest(sql func(string) string, passes func([]byte) bool) Expr {
	return boolean(sql, func(v *table.Vector, out []int64) {
		for i, s := range v.Spans {
			if text := v.Buf[s.Start:s.End]; table.IsNullText(text) {
				out[i] = table.Null
			} else {
				out[i] = int64(swar.Bit(passes(text)))
			}
		}
	})
}

func comparison(step *recipe.Filter, in table.Type, passes uint64) (Expr, error) {
	in.Precision = min(in.Precision, table.MaxPrecision)
	value, _ := parse.Reader{Type: in}.Value([]byte(step.Value))
	if value == table.Null {
		return Expr{}, notice.New("bad-value", "value", step.Value, "column", step.Column, "type", in)
	}
	literal := hive.Literal(in, new(string(table.AppendValue(nil, in, value))))
	return boolean(func(c string) string { return c + " " + step.Test + " " + literal }, func(v *table.Vector, out []int64) {
		limit, passes := value, passes
		if v.Wide != nil { // compare positions among the wide totals instead
			at, found := slices.BinarySearchFunc(v.Wide, big.NewInt(value), (*big.Int).Cmp)
			limit, passes = int64(at), cmp.Or(passes*swar.Bit(found), passes&5|passes&4>>1)
		}
		for i, x := range v.Ints[:len(out)] {
			null := swar.Bit(x == table.Null)
			out[i] = int64(passes>>((swar.Bit(x >= limit)+swar.Bit(x > limit))&3)&1&^null | null<<63)
		}
	}), nil
}
