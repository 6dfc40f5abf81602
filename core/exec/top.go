package exec

import (
	"cmp"
	"slices"

	"hiveprep/core/plan"
	"hiveprep/core/table"
)

func (r *run) topN(in *relation, op plan.TopN) (*relation, error) {
	o, err := r.order(in, op.Order)
	if err != nil {
		return nil, err
	}
	within, err := r.keys(in, op.Partition)
	if err != nil {
		return nil, err
	}
	k := &ranker{order: o, n: min(op.N, in.count), rule: cmp.Or(op.Rule, plan.RowNumber)}
	rows, ranks := []uint32{}, []int64{}
	keep := func(members []uint32) {
		k.choose(members)
		for i, rank := range k.ranks {
			rows, ranks = append(rows, k.best[i].row), append(ranks, rank)
		}
	}
	if within == nil {
		keep(nil)
	} else {
		all, starts := partitions(in.count, within)
		for i := range len(starts) - 1 {
			keep(all[starts[i]:starts[i+1]])
		}
	}
	out := in.take(rows)
	if op.Rule != "" {
		out = out.beside(held(len(rows), &table.Vector{Type: table.Int.Type(), Ints: ranks}))
	}
	out.cutTie = k.cutTie
	return out, nil
}

// partitions lists rows so that those with the same keys are together, and
// gives where each such run starts and the last ends.
func partitions(count int, keys []*table.Vector) (rows, starts []uint32) {
	rows, starts = table.Buckets(table.Groups(count, keys...))
	return rows, slices.Compact(starts)
}

// A ranker finds the best rows of one partition after another. It keeps the rows that
// reach the score of the Nth best so far, and sorts them only when they pile up.
type ranker struct {
	order
	n    int
	rule string

	space  []int64
	best   []candidate
	cutTie bool
	runner candidate // the best row that row_number has left out
	cut    bool
}

func (k *ranker) choose(members []uint32) {
	k.best, k.cut = k.best[:0], false
	floor, pile := int64(table.Null), 2*k.n+64
	for first, chunk := range k.order[0].Take(members, nil).Chunks {
		k.space = slices.Grow(k.space, chunk.Len())
		scores := k.order[0].scores(chunk, k.space)
		for i := reaching(scores, 0, floor); i < len(scores); i = reaching(scores, i+1, floor) {
			c := candidate{scores[i], uint32(first + i)}
			if members != nil {
				c.row = members[first+i]
			}
			if k.cut && c.score == floor && k.settle(c.row, k.runner.row) > 0 {
				continue
			}
			k.best = append(k.best, c)
			if len(k.best) >= pile {
				floor = k.prune()
				pile = 2*len(k.best) + 64
			}
		}
	}
	k.prune()
	k.cutTie = k.cutTie || k.cut && k.order[0].compare(k.runner.row, k.best[len(k.best)-1].row) == 0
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

// prune sorts the candidates, drops those past rank N, and returns the least score that can still make it.
func (k *ranker) prune() (floor int64) {
	k.sortCandidates(k.best)
	for i, rank := range k.ranks {
		if rank > int64(k.n) {
			if k.rule == plan.RowNumber && (!k.cut || k.settle(k.best[i].row, k.runner.row) < 0) {
				k.runner, k.cut = k.best[i], true
			}
			k.best = k.best[:i]
			return k.best[i-1].score
		}
	}
	return table.Null
}

// ranks yields the rank of each sorted candidate.
func (k *ranker) ranks(yield func(int, int64) bool) {
	rank := int64(0)
	for i, c := range k.best {
		isPeer := i > 0 && k.rule != plan.RowNumber && k.best[i-1].score == c.score &&
			k.compare(k.best[i-1].row, c.row) == 0
		switch {
		case isPeer:
		case k.rule == plan.DenseRank:
			rank++
		default:
			rank = int64(i + 1)
		}
		if !yield(i, rank) {
			return
		}
	}
}
