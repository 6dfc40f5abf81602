package clean

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"hiveprep/core/parse"
	"hiveprep/core/table"
)

// A Tally is what a pass saw besides the rows: changed cells, and evidence about guesses.
type Tally struct {
	Trimmed int64 // cells
	Nulled  int64 // cells that held a null word, or a misfit that the recipe makes NULL
	// Steps holds, by position in the recipe, what each row step changed. Only an audit fills it.
	Steps map[int]*Change
	// Nulls holds, likewise, the rows for which a step gave NULL though it had values. Every pass fills it.
	Nulls map[int]*Nulls

	Short        int64 // rows with fewer fields than a full one, kept or not
	Spanning     int64 // line breaks inside records
	OtherHeaders int64
	Shifted      int64 // short rows that were rejected, because a hidden value may have moved
	Columns      map[string]*Doubts
	Cast         map[string]*int64 // by column, the cells that lost something to its type
	Tripped      map[int]*bool     // by position in Program.watches
}

// A Change counts the rows that a step touched, with the first few before and after.
type Change struct {
	Rows     int64        `json:"rows"`
	Examples [][2]*string `json:"examples,omitempty"`
	Nulls    *Nulls       `json:"nulls,omitempty"`
}

// Nulls counts the rows that a step made NULL, with the values that it had in the first few.
type Nulls struct {
	Rows     int64    `json:"rows"`
	Examples []string `json:"examples,omitempty"`
}

// Shown lists the examples that differ.
func (n *Nulls) Shown() string { return strings.Join(slices.Compact(slices.Clone(n.Examples)), "; ") }

// Doubts are the cells of a guessed column that did not fit.
type Doubts struct {
	Evidence parse.Evidence
	Count    int64
	Examples []string
}

// A few misfits of each block are enough to change a guess, and the next pass proves the new one.
const (
	witnessesPerBlock = 64
	maxSamples        = 3
)

// Add takes in the tally of the next batch.
func (t *Tally) Add(next *Tally) {
	t.Trimmed, t.Nulled = t.Trimmed+next.Trimmed, t.Nulled+next.Nulled
	t.Shifted += next.Shifted
	t.Short, t.Spanning, t.OtherHeaders = t.Short+next.Short, t.Spanning+next.Spanning, t.OtherHeaders+next.OtherHeaders
	for step, change := range next.Steps {
		total := entry(&t.Steps, step)
		total.Rows, total.Examples = total.Rows+change.Rows, firstFew(total.Examples, change.Examples...)
	}
	for step, nulls := range next.Nulls {
		total := entry(&t.Nulls, step)
		total.Rows, total.Examples = total.Rows+nulls.Rows, firstFew(total.Examples, nulls.Examples...)
	}
	for name, count := range next.Cast {
		*entry(&t.Cast, name) += *count
	}
	for watch := range next.Tripped {
		*entry(&t.Tripped, watch) = true
	}
	for name, doubts := range next.Columns {
		total := entry(&t.Columns, name)
		total.Evidence.Merge(&doubts.Evidence)
		total.Count, total.Examples = total.Count+doubts.Count, firstFew(total.Examples, doubts.Examples...)
	}
}

func entry[K comparable, V any](m *map[K]*V, key K) *V {
	if *m == nil {
		*m = map[K]*V{}
	}
	if (*m)[key] == nil {
		(*m)[key] = new(V)
	}
	return (*m)[key]
}

func firstFew[T any](list []T, more ...T) []T {
	return append(list, more[:min(len(more), maxSamples-len(list))]...)
}

func (b *Batch) probe(name string, probe parse.Reader, cells *table.Vector) {
	var misfits []uint32
	if probe.Type.IsText() {
		misfits = filledRows(cells)
	} else {
		_, misfits, _ = b.Range.Input.spelling(probe).Read(cells, b.arena)
	}
	b.testify(name, cells, misfits, false)
}

func (b *Batch) testify(name string, cells *table.Vector, misfits []uint32, all bool) {
	if len(misfits) == 0 {
		return
	}
	doubts := entry(&b.Tally.Columns, name)
	doubts.Count += int64(len(misfits))
	for enough := doubts.Evidence.Values + witnessesPerBlock; len(misfits) > 0 &&
		(all || doubts.Evidence.Values < enough); misfits = misfits[1:] {
		text := cells.Text(int(misfits[0]))
		doubts.Evidence.AddSpelled(text, b.Range.Input.Convention)
		if len(doubts.Examples) < maxSamples {
			doubts.Examples = append(doubts.Examples, Shorten(string(text), 40))
		}
	}
}

// countChanges counts the live rows in which a step's result differs from its input.
func (b *Batch) countChanges(s stage, before, after *table.Vector) {
	change := entry(&b.Tally.Steps, s.step)
	differs := differences(before, after, b.arena)
	for row, record := range b.records {
		if differs[row] == 0 || b.fates[record] != keptRow {
			continue
		}
		change.Rows++
		if len(change.Examples) < maxSamples && !s.quiet {
			change.Examples = append(change.Examples, [2]*string{before.Cell(row), after.Cell(row)})
		}
	}
}

// countNull notes that a step has made a row NULL from the values in some columns.
func (b *Batch) countNull(step, row int, from []*table.Vector) {
	nulls := entry(&b.Tally.Nulls, step)
	nulls.Rows++
	if nulls.Rows <= maxSamples && len(from) > 0 {
		nulls.Examples = append(nulls.Examples, spellRow(from, row))
	}
}

// spellRow shows a row's values as an example.
func spellRow(columns []*table.Vector, row int) string {
	cells := make([]string, len(columns))
	for i, v := range columns {
		cells[i] = Shorten(*cmp.Or(v.Cell(row), new("NULL")), 40)
	}
	if len(cells) == 1 {
		return cmp.Or(cells[0], "''")
	}
	return "(" + strings.Join(cells, ", ") + ")"
}

// hasNull reports whether a row is NULL in any of some columns.
func hasNull(columns []*table.Vector, row int) bool {
	return slices.ContainsFunc(columns, func(v *table.Vector) bool { return v.IsNull(row) })
}

// differences is not 0 for the rows that differ. A value of another type differs unless both are NULL.
func differences(before, after *table.Vector, arena *table.Arena) []int64 {
	before, after = before.Flat(arena), after.Flat(arena)
	differs := arena.Ints(before.Len())
	clear(differs)
	sameKind := before.Type.IsText() && after.Type.IsText()
	if !sameKind && before.Type == after.Type && before.Wide == nil && after.Wide == nil {
		for row, x := range before.Ints {
			differs[row] = x ^ after.Ints[row]
		}
		return differs
	}
	for row := range differs {
		if sameKind && !bytes.Equal(before.Text(row), after.Text(row)) || !sameKind &&
			(!after.IsNull(row) || !before.IsNull(row)) {
			differs[row] = 1
		}
	}
	return differs
}
