package job

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/notice"
	"hiveprep/core/query"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/table"
)

// contents is what the first pass over a table found. Jobs share it while their
// inputs, columns and row steps are the same.
type contents struct {
	key         []byte
	blocks      []block
	rows        int
	ledger      *clean.Ledger
	tally       clean.Tally
	undecodable []*source.Text
	held        map[string]*table.Vector
	audit       *clean.Tally
}

// A block is a range whose bounds are known to be those of records.
type block struct {
	input     int
	lo, hi    int64
	firstLine int64
	firstRow  uint32
	rows      uint32
	marks     []mark
}

// A mark finds every markEvery-th row of a block, so that a few rows can be read back without their blocks.
type mark struct{ offset, line uint32 }

const markEvery = 32

// load settles a table's guesses and reads it: once if the sample told the truth, and otherwise again.
func (t *Table) load(ctx context.Context, previous *Table) (err error) {
	var earlier *guess.Learnt
	if previous != nil && previous.contents != nil && t.extends(previous) {
		earlier = previous.learnt
	}
	t.learnt = t.found.Learn(earlier)
	for request := t.job.request; ; {
		t.verdict = t.found.Settle(t.Recipe, t.learnt)
		if t.Program, err = clean.Compile(t.Recipe, t.found.Inputs, clean.Settings{Proofs: t.verdict.Proofs, Passphrase: request.Passphrase, Raw: request.Raw}); err != nil {
			return err
		}
		key := t.contentsKey()
		if t.contents != nil && bytes.Equal(key, t.key) {
			return nil
		}
		if t.contents = nil; !request.NoAnalyses {
			if err := t.suggest(ctx); err != nil {
				return err
			}
		}
		if previous != nil && previous.contents != nil && bytes.Equal(key, previous.key) {
			t.contents = previous.contents
			return nil
		}
		if err := t.firstPass(ctx, key); err != nil {
			return err
		}
		t.learnt.Add(&t.tally, t.ledger.Counts())
	}
}

// reading identifies a text with how it is read.
func reading(in *clean.Input) string {
	return fmt.Sprintf("%p %v %v %v", in.Text, in.Layout, []int64{in.HeaderAt, in.BodyAt, in.FootAt, int64(in.Width)}, in.Fields)
}

// extends reports whether a table has all the inputs of an earlier one, so that what was learnt of those still holds.
func (t *Table) extends(previous *Table) bool {
	now := map[string]bool{}
	for _, in := range t.found.Inputs {
		now[reading(in)] = true
	}
	return !slices.ContainsFunc(previous.found.Inputs, func(in *clean.Input) bool { return !now[reading(in)] })
}

func (t *Table) contentsKey() []byte {
	r, request := t.Recipe, t.job.request
	parts := []any{r.Layout.MinFields, r.Columns, r.SourceFile, r.Steps, t.verdict.Proofs, request.Raw}
	if slices.ContainsFunc(r.Steps, func(s recipe.Step) bool { return s.Op == recipe.Mask }) {
		parts = append(parts, request.Passphrase)
	}
	for _, in := range t.found.Inputs {
		parts = append(parts, reading(in), in.Spellings)
	}
	return recipe.Key(parts)
}

// firstPass finds the table's blocks, accounts for its rows, and holds what the charts and table steps will ask for.
func (t *Table) firstPass(ctx context.Context, key []byte) error {
	h := t.job.host
	c := &contents{key: key, ledger: t.Program.NewLedger(), held: map[string]*table.Vector{}}
	var ranges []clean.Range
	inputs := map[*clean.Input]int{}
	for i, in := range t.found.Inputs {
		ranges, inputs[in] = append(ranges, in.Ranges(cmp.Or(h.BlockSize, DefaultBlockSize))...), i
	}
	wanted, grouped := t.forecast()
	pass, holder := t.Program.NewPass(wanted, false), t.newHolder(wanted, grouped)

	type attempt struct {
		batch *clean.Batch
		err   error
	}
	var next, line int64
	locate := func(r clean.Range) clean.Range {
		if !r.Known && next < r.Hi {
			r.Lo, r.Known = next, true
		}
		return r
	}
	err := run(ctx, h, pass, ranges, locate, func(_ int, _ *clean.Worker, b *clean.Batch, err error) (attempt, error) {
		return attempt{b, err}, nil
	}, func(i int, w *clean.Worker, a attempt) error {
		r := ranges[i]
		if r.Known {
			next = r.Lo
		}
		if i == 0 || ranges[i-1].Input != r.Input {
			line = 1
		}
		// A range that was cleaned from its first line start may have started inside a quoted cell.
		if next >= r.Hi {
			return nil
		} else if !r.Known && (a.err != nil || a.batch.Block.Start != next) {
			a.batch, a.err = w.Clean(pass, locate(r))
		}
		if a.err != nil {
			return a.err
		}
		b := a.batch
		if c.rows+len(b.Kept) > math.MaxInt32 {
			return notice.New("row-limit", "table", t.Name(), "limit", math.MaxInt32)
		}
		c.add(b, inputs[r.Input], line)
		next, line = b.Block.End, line+int64(b.Block.Lines)
		return holder.add(b)
	})
	if err == nil {
		t.contents = c
		holder.finish()
	}
	return err
}

func (c *contents) add(b *clean.Batch, input int, line int64) {
	scanned := b.Block
	found := block{input: input, lo: scanned.Start, hi: scanned.End, firstLine: line, firstRow: uint32(c.rows), rows: uint32(len(b.Kept))}
	found.marks = make([]mark, 0, len(b.Kept)/markEvery+1)
	for row := 0; row < len(b.Kept); row += markEvery {
		record := int(b.Kept[row])
		found.marks = append(found.marks, mark{uint32(scanned.Offset(record) - scanned.Start), scanned.Rows[record].Line})
	}
	c.blocks, c.rows = append(c.blocks, found), c.rows+len(b.Kept)
	c.ledger.Add(b, line)
	c.tally.Add(&b.Tally)
	if text := b.Range.Input.Text; b.HasBadText() && !slices.Contains(c.undecodable, text) {
		c.undecodable = append(c.undecodable, text)
	}
}

// forecast lists the columns that will be asked for whole, and says which of them are grouped by.
func (t *Table) forecast() (wanted []int, grouped map[int]bool) {
	j, needs := t.job, query.Needs{}
	if !j.request.NoAnalyses {
		needs = query.FindNeeds(j.Recipe, func(name string) bool { return j.Table(name) != nil })
		for _, key := range t.Recipe.Output.Partition {
			needs.Add(t.Name(), key, true)
		}
	}
	for _, other := range j.Tables {
		for _, step := range other.Recipe.TableSteps {
			for _, key := range step.Active().Keys {
				needs.Add(step.Active().Table, key, false)
			}
		}
	}
	for _, at := range t.Program.KeyColumns() {
		needs.Add(t.Name(), t.Program.Columns[at].Name, false)
	}
	return t.wanted(needs[t.Name()])
}

// wanted finds the positions of needed columns.
func (t *Table) wanted(needs map[string]bool) (wanted []int, grouped map[int]bool) {
	grouped = map[int]bool{}
	for name, isGrouped := range needs {
		if at := t.Program.Find(name); at >= 0 {
			grouped[at] = grouped[at] || isGrouped
		}
	}
	return slices.Sorted(maps.Keys(grouped)), grouped
}
