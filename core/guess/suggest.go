package guess

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

var (
	idPattern = regexp.MustCompile(
		`(?i)(^|[_ ])(id|no|nr|num|number|code|key|zip|phone|index|year|month|day|lat|lon|lng|latitude|longitude)$|` +
			`编号|序号|代码|号码|年份`)
	moneyWords    = regexp.MustCompile(`(?i)revenue|amount|total|sales|金额|销售|收入|总`)
	additiveWords = regexp.MustCompile(`(?i)cost|spend|quantity|qty|units|count|views|销量|数量`)
	averagedWords = regexp.MustCompile(`(?i)rate|ratio|average|avg|mean|score|percent|temp|age|price|率|均|分|价`)
	categoryWords = regexp.MustCompile(
		`(?i)category|type|class|group|region|country|state|city|status|department|类|地区|省|市|部门`)
)

const (
	// SuggestedFrom is how many of a table's columns are worth offering to Suggest.
	SuggestedFrom  = 200
	maxSuggestions = 6
)

// A trait is what a sample shows of one column.
type trait struct {
	table.Column
	values, distinct int
	span             int64
	isYear           bool
	isSparse         bool // most of its cells are NULL
	isMonthly        bool // every date is the first of its month
	words            string
}

// Suggest chooses first charts for a table from a sample of its cleaned rows.
func Suggest(tableName string, columns []table.Column, sample []*table.Vector,
	taken func(id string) bool) []recipe.Analysis {
	s := &suggestions{table: tableName, taken: taken}
	if s.logCharts(columns) {
		return s.list
	}
	var categories, measures, labels, times []trait
	for i, column := range columns {
		t := traitOf(column, sample[i])
		repeats, isID := t.distinct*2 <= t.values || t.distinct < t.values && t.values < 20, t.isYear ||
			idPattern.MatchString(cmp.Or(t.Header, t.Name))
		switch kind := t.Type.Kind; {
		case t.values == 0, t.Header == "" && strings.HasSuffix(t.Name, "_offset"):
		case t.Type.Depth() > 1, kind == table.Map, kind == table.Struct, kind == table.Binary:
		case kind == table.Array:
			categories = append(categories, t)
		case t.Type.IsTime():
			times = append(times, t)
		case t.distinct < 2 && t.values > 1:
		case !t.Type.IsNumber() && repeats, t.Type.IsWhole() && repeats && t.distinct <= 12 &&
			(isID || categoryWords.MatchString(t.words)):
			categories = append(categories, t)
		case t.Type.IsNumber() && !isID:
			measures = append(measures, t)
		default:
			labels = append(labels, t)
		}
	}
	// The columns whose names promise most come first; a category with few values suits a small chart for each.
	slices.SortStableFunc(measures, func(a, b trait) int {
		return cmp.Or(cmp.Compare(rank(a.isSparse), rank(b.isSparse)), cmp.Compare(b.additive(), a.additive()))
	})
	slices.SortStableFunc(categories, func(a, b trait) int {
		return cmp.Compare(b.promise(categoryWords), a.promise(categoryWords))
	})
	slices.SortStableFunc(labels, func(a, b trait) int { return cmp.Compare(b.legibility(), a.legibility()) })

	count := recipe.Aggregate{
		Function: "count",
		As:       recipe.Unique("row_count", "_", func(name string) bool { return table.Find(columns, name) >= 0 }),
	}
	names := slices.Concat(labels[:min(len(labels), 1)], times, mostVaried(categories))
	if len(labels) > 0 && !labels[0].Type.IsText() && len(categories) > 0 && categories[len(categories)-1].distinct > 12 {
		names = mostVaried(categories)
	}
	if len(measures) > 0 {
		m := measures[0]
		aggregate := recipe.Aggregate{Function: "sum", Column: m.Name, As: "total_" + m.Name}
		if m.Unit == parse.Percent ||
			m.additive() == 0 && (averagedWords.MatchString(m.words) || !m.Type.IsWhole() && m.Unit == "") {
			aggregate = recipe.Aggregate{Function: "avg", Column: m.Name, As: "avg_" + m.Name}
		}
		if len(categories) > 0 {
			s.groups(categories[0], aggregate)
		}
		if len(times) > 0 {
			s.overTime(times[0], aggregate)
		}
		if len(names) > 0 {
			s.rows(names[0], m, "")
		}
	} else if len(times) > 0 {
		s.overTime(times[0], count)
	}
	for _, c := range categories[:min(len(categories), 3)] {
		s.groups(c, count)
	}
	if len(measures) > 0 && len(categories) > 0 && categories[0].distinct <= 12 &&
		categories[0].Type.Kind != table.Array && len(names) > 0 && names[0].Name != categories[0].Name {
		s.list = s.list[:min(len(s.list), maxSuggestions-1)]
		s.rows(names[0], measures[0], categories[0].Name)
	}
	for _, m := range measures[min(len(measures), 1):] {
		if len(names) > 0 && len(s.list) < 4 {
			s.rows(names[0], m, "")
		}
	}
	if rest := slices.Concat(labels, measures); len(s.list) == 0 && len(rest) > 0 {
		s.groups(rest[0], count)
	}
	return s.list
}

func mostVaried(traits []trait) []trait {
	traits = slices.Clone(traits)
	slices.SortStableFunc(traits, func(a, b trait) int { return cmp.Compare(a.distinct, b.distinct) })
	slices.Reverse(traits)
	return slices.DeleteFunc(traits, func(t trait) bool { return t.Type.Kind == table.Array })
}

func traitOf(column table.Column, v *table.Vector) trait {
	t := trait{Column: column, words: cmp.Or(column.Header, column.Name)}
	dense := v.Dense()
	seen := make([]bool, dense.Entries())
	for row, code := range dense.Codes {
		if v.IsNull(row) || v.Type.IsText() && len(v.Text(row)) == 0 {
			continue
		}
		t.values++
		if !seen[code] {
			seen[code], t.distinct = true, t.distinct+1
		}
	}
	t.isSparse = t.values*2 < v.Len()
	if least, greatest := v.Flat(nil).Range(); v.Type.IsTime() {
		t.span, t.isMonthly = greatest-least, v.Type.Kind == table.Date && t.distinct > 1 &&
			!slices.ContainsFunc(v.Flat(nil).Ints, isMidMonth)
	} else if v.Type.IsWhole() {
		t.isYear = least >= 1800 && greatest <= 2100 && t.additive() == 0
	}
	return t
}

func isMidMonth(days int64) bool {
	_, _, day := table.Civil(days)
	return days != table.Null && day != 1
}

func (t trait) promise(words *regexp.Regexp) int {
	if words.MatchString(t.words) {
		return 1
	}
	return 0
}

func (t trait) additive() int { return max(2*t.promise(moneyWords), t.promise(additiveWords)) }

// legibility prefers a name to a code as the label of a row.
func (t trait) legibility() int {
	switch {
	case !t.Type.IsText():
		return 0
	case strings.Contains(strings.ToLower(t.words), "name") || strings.Contains(t.words, "名"):
		return 2
	}
	return 1
}

type suggestions struct {
	table string
	taken func(id string) bool
	list  []recipe.Analysis
}

func (s *suggestions) add(a recipe.Analysis, words ...string) {
	id := strings.ReplaceAll(strings.Join(words, "-"), "_", "-")
	a.ID, a.From, a.Suggested = recipe.Unique(id[:min(len(id), 90)], "-", func(id string) bool {
		return s.taken(id) || slices.ContainsFunc(s.list, func(other recipe.Analysis) bool { return other.ID == id })
	}), s.table, true
	s.list = append(s.list, a)
}

func (s *suggestions) groups(by trait, aggregate recipe.Aggregate) {
	q := recipe.Question{Labels: []string{by.Name}, Aggregate: &aggregate, N: 10, Ties: recipe.RowNumber}
	if by.Type.Kind == table.Array {
		q.Explode = []string{by.Name}
	}
	s.add(q.Analysis(), by.Name, "by", aggregate.As)
}

func (s *suggestions) rows(label, by trait, within string) {
	q := recipe.Question{Labels: []string{label.Name}, By: by.Name, Within: within, N: 10, Ties: recipe.RowNumber}
	if within == "" {
		s.add(q.Analysis(), "top", by.Name)
		return
	}
	q.N, q.Ties = 5, recipe.Rank
	s.add(q.Analysis(), "top", by.Name, "per", within)
}

func (s *suggestions) overTime(when trait, aggregate recipe.Aggregate) {
	span, part := when.span, "month-start"
	if when.Type.Kind == table.Date {
		span *= table.Day
	}
	switch {
	case when.Type.Kind == table.Timestamp && span <= 6*3600*table.Second:
		part = "minute-start"
	case when.Type.Kind == table.Timestamp && span <= 14*table.Day:
		part = "hour-start"
	case span <= 400*table.Day && !when.isMonthly:
		part = "date"
	}
	s.add(recipe.Question{Labels: []string{when.Name}, Bucket: part, Aggregate: &aggregate}.Analysis(), aggregate.As,
		"over", when.Name)
}
