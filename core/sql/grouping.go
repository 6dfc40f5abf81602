package sql

import (
	"slices"
	"strings"

	"hiveprep/core/notice"
)

// The most keys that grouping sets can have, as in Hive, and the most of a CUBE, which doubles with each.
const maxSetKeys, maxCubeKeys = 64, 12

// grouping reads what follows GROUP.
func (p *parser) grouping(s *Select) {
	start, shape := p.start(), ""
	switch {
	case p.take("by", "(", ")"):
		refuse(p.since(start), "GROUP BY ()")
	case p.sees("by", "rollup"), p.sees("by", "cube"):
		p.advance()
		shape = p.advance().Text
		p.expect("(")
		s.GroupBy = p.exprs()
		p.expect(")")
	default:
		s.GroupBy = p.keys()
		if p.take("with", "rollup") {
			shape = "rollup"
		} else if p.take("with", "cube") {
			shape = "cube"
		} else if p.take("grouping", "sets") {
			shape = "sets"
		}
	}
	limit := maxSetKeys
	if shape == "cube" {
		limit = maxCubeKeys
	}
	if shape != "" && len(s.GroupBy) > limit {
		panic(Fault(p.since(start), notice.SQLManyKeys, "limit", limit))
	}
	switch shape {
	case "rollup":
		s.Sets = rollup(len(s.GroupBy))
	case "cube":
		s.Sets = cube(len(s.GroupBy))
	case "sets":
		s.Sets = p.groupingSets(printAll(s.GroupBy))
	}
}

// groupingSets reads the sets, and finds their members among the printed keys.
func (p *parser) groupingSets(keys []string) (sets [][]int) {
	p.expect("(")
	p.list(func() {
		var set []int
		var members []Expr
		if !p.take("(", ")") {
			members = p.unpack(p.expr())
		}
		for _, member := range members {
			key := slices.Index(keys, PrintExpr(member))
			if key < 0 {
				panic(Fault(member.Where(), notice.SQLSetMember, "found", shorten(p.source(member.Where()))))
			}
			set = append(set, key)
		}
		sets = append(sets, set)
	})
	p.expect(")")
	return sets
}

// rollup lists every prefix of some keys, the longest first.
func rollup(keys int) [][]int {
	sets := make([][]int, keys+1)
	for i := range sets {
		for key := range keys - i {
			sets[i] = append(sets[i], key)
		}
	}
	return sets
}

// cube lists every subset of some keys, in the order of Hive's grouping ids: a set bit leaves a key out.
func cube(keys int) [][]int {
	sets := make([][]int, 1<<keys)
	for id := range sets {
		for key := range keys {
			if id>>(keys-1-key)&1 == 0 {
				sets[id] = append(sets[id], key)
			}
		}
	}
	return sets
}

// printGrouping is what follows GROUP BY.
func printGrouping(s *Select) string {
	keys := printAll(s.GroupBy)
	list := strings.Join(keys, ", ")
	switch {
	case s.Sets == nil:
		return list
	case slices.EqualFunc(s.Sets, rollup(len(keys)), slices.Equal):
		return list + " WITH ROLLUP"
	case len(keys) <= maxCubeKeys && slices.EqualFunc(s.Sets, cube(len(keys)), slices.Equal):
		return list + " WITH CUBE"
	}
	var sets []string
	for _, set := range s.Sets {
		var members []string
		for _, key := range set {
			members = append(members, keys[key])
		}
		sets = append(sets, "("+strings.Join(members, ", ")+")")
	}
	return list + " GROUPING SETS (" + strings.Join(sets, ", ") + ")"
}
