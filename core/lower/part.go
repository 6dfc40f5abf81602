package lower

import (
	"slices"

	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// parts has the HiveQL of each part, which every Hive and Spark take. The part
// "clock" has none, and is only for cleaning.
var parts = map[string]string{
	"year":         "year(x)",
	"month":        "month(x)",
	"day":          "day(x)",
	"hour":         "hour(x)",
	"date":         "CAST(x AS date)",
	"year-month":   "substr(CAST(x AS string), 1, 7)",
	"month-start":  "CAST(concat(substr(CAST(x AS string), 1, 7), '-01') AS date)",
	"hour-start":   "CAST(concat(substr(CAST(x AS string), 1, 13), ':00:00') AS timestamp)",
	"minute-start": "CAST(concat(substr(CAST(x AS string), 1, 16), ':00') AS timestamp)",
	"path":         "substring_index(x, '?', 1)",
	"request-path": "substring_index(substring_index(substring_index(x, ' ', 2), ' ', -1), '?', 1)",
	"address":      `regexp_replace(x, ':[0-9]+\\z', '')`,
	// Spark fails on a cast of text that is no number.
	"clock-hour": "IF(x RLIKE '^[0-9][0-9]?:', CAST(substring_index(x, ':', 1) AS int), NULL)",
}

// Parts lists the parts that a type has.
func Parts(t table.Type) []string {
	switch {
	case t.IsString():
		return recipe.TextParts
	case t.Kind == table.Timestamp:
		return recipe.TimeParts
	case t.Kind == table.Date:
		return slices.DeleteFunc(slices.Clone(recipe.TimeParts), func(name string) bool {
			return name == "hour" || name == "hour-start" || name == "minute-start"
		})
	}
	return nil
}

func part(name, column string, in table.Type) (sql.Expr, error) {
	if err := recipe.CheckSetting("part", name, slices.Concat(recipe.TimeParts, recipe.TextParts)...); err != nil {
		return nil, err
	}
	if !slices.Contains(Parts(in), name) || parts[name] == "" {
		return nil, WrongType(name, column, in)
	}
	return fill(parts[name]), nil
}
