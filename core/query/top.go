package query

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// top ranks the rows by a column, within each group, and keeps those whose rank
// is at most N; with no N it keeps all. Equal values are ordered by the keys.
func top(r *run, in *relation, step *recipe.Top) (*relation, error) {
	if err := recipe.CheckSetting("ties", step.Ties, recipe.TieRules...); err != nil {
		return nil, err
	}
	if step.N < 0 {
		return nil, notice.New("bad-setting", "setting", "n", "value", step.N, "allowed", "0, 1, 2 …")
	}
	in = in.open()
	names := slices.Concat(step.Within, []string{step.Column}, step.Columns)
	columns, err := in.keys(names)
	if err != nil {
		return nil, err
	}
	vectors, err := values(r.ctx, columns, nil)
	if err != nil {
		return nil, err
	}
	w := len(step.Within)
	k := &ranker{by: vectors[w], keys: vectors[w+1:], n: cmp.Or(step.N, in.rows), rule: step.Ties, lowest: step.Lowest}
	rows, ranks := k.rankGroups(in.rows, vectors[:w])

	rank := recipe.RankColumn(names)
	byValue := ordering{name: step.Column, descending: !step.Lowest}
	window := []string{byValue.print(columns[w].sql)}
	if step.Ties == recipe.RowNumber {
		for _, key := range columns[w+1:] {
			window = append(window, ordering{}.print(key.sql))
		}
	}
	out := in.take(rows).with(column{
		Column: table.Column{Name: rank, Type: table.Int.Type()},
		get:    held(&table.Vector{Type: table.Int.Type(), Ints: ranks}),
		sql:    step.Ties + "() OVER (" + partitionBy(columns[:w]) + "ORDER BY " + strings.Join(window, ", ") + ")",
	}).nested()
	if step.N > 0 {
		out.sql.where = []string{hive.Name(rank) + " <= " + strconv.Itoa(step.N)}
	}
	out.cutTie, out.order = k.cutTie, nil
	for i, name := range append(names, rank) {
		if !slices.ContainsFunc(out.order, func(o ordering) bool { return o.name == name }) {
			out.order = append(out.order, ordering{name: name, descending: i == w && byValue.descending, implied: name == rank})
		}
	}
	return out, nil
}

func partitionBy(columns []column) string {
	if len(columns) == 0 {
		return ""
	}
	return "PARTITION BY " + strings.Join(expressions(columns), ", ") + " "
}

// A candidate is a row with a score: a higher score always means a better value.
type candidate struct {
	score int64
	row   uint32
}

// A ranker finds the best rows of one group after another. It keeps the rows that
// reach the score of the Nth best so far, and sorts them only when they pile up.
type ranker struct {
	by     *table.Vector
	keys   []*table.Vector
	n      int
	rule   string
	lowest bool

	space  []int64
	best   []candidate
	cutTie bool
	runner candidate // the best row that row_number has left out
	cut    bool
}

func (k *ranker) rankGroups(total int, within []*table.Vector) (rows []uint32, ranks []int64) {
	rows = []uint32{}
	finish := func(members []uint32) {
		k.rankGroup(members)
		for i, rank := range k.ranks() {
			rows, ranks = append(rows, k.best[i].row), append(ranks, rank)
		}
	}
	if len(within) == 0 {
		finish(nil)
		return rows, ranks
	}
	ids, count := table.Groups(total, within...)
	members, starts := table.Buckets(ids, count)
	var firsts []uint32
	for id := range count {
		if starts[id] < starts[id+1] {
			firsts = append(firsts, members[starts[id]])
		}
	}
	sortRows(firsts, within)
	for _, first := range firsts {
		finish(members[starts[ids[first]]:starts[ids[first]+1]])
	}
	return rows, ranks
}

func (k *ranker) rankGroup(members []uint32) {
	k.best, k.cut = k.best[:0], false
	floor, pile := int64(table.Null), 2*k.n+64
	for first, chunk := range k.by.Take(members, nil).Chunks {
		scores := k.scores(chunk)
		for i := reaching(scores, 0, floor); i < len(scores); i = reaching(scores, i+1, floor) {
			c := candidate{scores[i], uint32(first + i)}
			if members != nil {
				c.row = members[first+i]
			}
			if k.cut && c.score == floor && k.compare(c, k.runner) > 0 {
				continue
			}
			k.best = append(k.best, c)
			if len(k.best) >= pile {
				floor, pile = k.prune(), 2*len(k.best)+64
			}
		}
	}
	k.prune()
	if k.rule != recipe.RowNumber {
		slices.SortFunc(k.best, k.compare)
	}
	k.cutTie = k.cutTie || k.cut && k.compareValues(k.runner, k.best[len(k.best)-1]) == 0
}

// reaching is a function of its own so that the loop that sees every row stays tight.
//
//go:noinline
func reaching(scores []int64, from int, floor int64) int {
	for i, score := range scores[from:] {
		if score >= floor {
			return from + i
		}
	}
	return len(scores)
}

// scores orders numbers exactly, and texts by their first eight bytes.
func (k *ranker) scores(chunk *table.Vector) []int64 {
	if !chunk.Type.IsText() && !k.lowest {
		return chunk.Ints
	}
	k.space = slices.Grow(k.space[:0], chunk.Len())
	scores := k.space[:chunk.Len()]
	for i, x := range chunk.Ints {
		scores[i] = -x // Null stays
	}
	if chunk.Type.IsText() {
		text, flip := swar.Open(chunk.Buf), -swar.Bit(k.lowest)
		for i, s := range chunk.Spans {
			word := text.Word(uint64(s.Start)) & swar.First(uint64(s.End-s.Start))
			scores[i] = int64((swar.Reverse(word) ^ flip) >> 1)
			if word == table.NullMark {
				scores[i] = table.Null
			}
		}
	}
	return scores
}

func (k *ranker) compareValues(a, b candidate) int {
	if a.score != b.score || !k.by.Type.IsText() {
		return cmp.Compare(b.score, a.score)
	}
	if k.lowest {
		return k.by.Compare(int(a.row), int(b.row))
	}
	return k.by.Compare(int(b.row), int(a.row))
}

func (k *ranker) compare(a, b candidate) int {
	if order := k.compareValues(a, b); order != 0 {
		return order
	}
	return compareRows(k.keys, a.row, b.row)
}

// prune sorts the candidates, drops those past rank N, and returns the least score that can still make it.
func (k *ranker) prune() (floor int64) {
	if k.rule == recipe.RowNumber {
		slices.SortFunc(k.best, k.compare)
	} else { // ties stay or go together, and there may be many, so their order can wait
		slices.SortFunc(k.best, k.compareValues)
	}
	for i, rank := range k.ranks() {
		if rank > int64(k.n) {
			if k.rule == recipe.RowNumber && (!k.cut || k.compare(k.best[i], k.runner) < 0) {
				k.runner, k.cut = k.best[i], true
			}
			k.best = k.best[:i]
			return k.best[i-1].score
		}
	}
	return table.Null
}

// ranks yields the rank of each sorted candidate.
func (k *ranker) ranks() func(yield func(int, int64) bool) {
	return func(yield func(int, int64) bool) {
		rank := int64(0)
		for i, c := range k.best {
			switch {
			case i > 0 && k.rule != recipe.RowNumber && k.compareValues(k.best[i-1], c) == 0:
			case k.rule == recipe.DenseRank:
				rank++
			default:
				rank = int64(i + 1)
			}
			if !yield(i, rank) {
				return
			}
		}
	}
}
