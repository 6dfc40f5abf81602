package store

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/swar"
	"hiveprep/core/table"
	"hiveprep/core/work"
)

// Contents is what the first pass over a table found. Jobs share it while their
// inputs, columns and row steps are the same.
type Contents struct {
	Key         []byte // of those
	RowCount    int    // before table steps
	Ledger      *clean.Ledger
	Tally       clean.Tally
	Undecodable []*source.Text
	Held        Cache // of columns
	Audited     *clean.Tally
	blocks      []Block
}

// A Block is a range whose bounds are known to be those of records.
type Block struct {
	Input     int
	Lo, Hi    int64
	FirstLine int64
	FirstRow  uint32
	Rows      uint32
	// marks has the offset and the line, within the block, of every markEvery-th
	// row, so that a few rows can be read back without their blocks.
	marks []uint32
	above clean.Carried
}

const markEvery = 32

// rangeOf is the range that gives a block's rows again.
func (t *Table) rangeOf(b *Block) clean.Range {
	return clean.Range{Input: t.Inputs[b.Input], Lo: b.Lo, Hi: b.Hi, Known: true, Above: b.above}
}

// A firstPass finds a table's blocks, accounts for its rows, and holds some columns.
type firstPass struct {
	*Contents
	pass   *clean.Pass
	holder *holder
	input  int
	next   int64 // where the next record starts; -1 while that is not known
	line   int64
	above  clean.Carried // what the rows so far leave to the next
}

func (t *Table) newFirstPass(wanted []int, grouped map[int]bool) *firstPass {
	return &firstPass{
		Contents: &Contents{Ledger: t.Program.NewLedger()},
		pass:     t.Program.NewPass(wanted, false), holder: t.newHolder(wanted, grouped),
	}
}

// blockSize gives a wide table enough rows to a block, unless its rows may be
// short: filling those would make a block's cells many times its size.
func (t *Table) blockSize() int64 {
	size, wide := cmp.Or(t.BlockSize, DefaultBlockSize), int64(max(1, len(t.Recipe.Columns)/64))
	if t.Recipe.Layout.MinFields > 0 {
		return max(size/wide, 64)
	}
	return size * min(wide, 16)
}

// ReadAll makes the first pass, holding some columns.
func (t *Table) ReadAll(ctx context.Context, key []byte, columns map[string]bool) error {
	h := t.sharers()
	wanted, grouped := t.Wanted(columns)
	f := t.newFirstPass(wanted, grouped)
	for i, in := range t.Inputs {
		f.input, f.line, f.above = i, 1+in.Text.LinesBefore, nil
		err := work.Share(ctx, h, in.Ranges(t.blockSize()), work.Sharing[clean.Range]{
			BlocksEach: 1,
			MaxShare:   work.MaxReadShare,
			MustKeep:   func(r clean.Range) bool { return !r.InBody() || r.Known },
			NewTask: func(ranges []clean.Range) (work.Message, source.File) {
				k := t.newTask(i)
				k.Read = &readTask{ranges[0].Lo, ranges[len(ranges)-1].Hi, wanted, grouped}
				return k.pack(), in.Text.File
			},
			Do:   func(ranges []clean.Range) error { return f.read(ctx, ranges) },
			Join: f.join,
		})
		if err != nil {
			return err
		}
	}
	f.Key, t.Contents = key, f.Contents
	f.holder.finish()
	return nil
}

// locate starts a range at the next record, if that is known.
func (f *firstPass) locate(r clean.Range) clean.Range {
	if !r.Known && f.next >= 0 && f.next < r.Hi {
		r.Lo, r.Known = f.next, true
	}
	r.Above = f.above
	return r
}

func (f *firstPass) read(ctx context.Context, ranges []clean.Range) error {
	type attempt struct {
		batch *clean.Batch
		err   error
	}
	return work.Run(ctx, f.holder.Pool, f.pass, ranges, f.locate,
		func(_ int, _ *clean.Worker, b *clean.Batch, err error) (attempt, error) {
			return attempt{b, err}, nil
		}, func(i int, w *clean.Worker, a attempt) error {
			// A range that was cleaned from its first line start may have started inside a quoted cell.
			if r := ranges[i]; !r.Known && f.next >= r.Hi {
				return nil
			} else if !r.Known && f.next >= 0 && (a.err != nil || a.batch.Block.Start != f.next) {
				a.batch, a.err = w.Clean(f.pass, f.locate(r))
			}
			if a.err != nil {
				return a.err
			}
			return f.add(a.batch)
		})
}

func (f *firstPass) add(b *clean.Batch) error {
	scanned := b.Block
	found := Block{Lo: scanned.Start, Hi: scanned.End, FirstLine: f.line, Rows: uint32(len(b.Kept)),
		marks: make([]uint32, 0, len(b.Kept)/markEvery*2+2)}
	for row := 0; row < len(b.Kept); row += markEvery {
		record := int(b.Kept[row])
		found.marks = append(found.marks, uint32(scanned.Offset(record)-scanned.Start), scanned.Rows[record].Line)
	}
	found.above, f.above = f.above, b.Below
	f.Ledger.Add(b, f.line)
	f.Tally.Add(&b.Tally)
	f.line += int64(scanned.Lines)
	if b.HasBadText() {
		f.noteUndecodable()
	}
	return cmp.Or(f.addBlock(found), f.holder.add(b.Columns, scanned.End-scanned.Start, len(b.Kept)))
}

func (f *firstPass) addBlock(b Block) error {
	b.Input, b.FirstRow = f.input, uint32(f.RowCount)
	f.blocks, f.RowCount, f.next = append(f.blocks, b), f.RowCount+int(b.Rows), b.Hi
	if f.RowCount > math.MaxInt32 {
		return notice.New(notice.RowLimit, "table", f.holder.Name, "limit", math.MaxInt32)
	}
	return nil
}

func (f *firstPass) noteUndecodable() {
	if text := f.holder.table.Inputs[f.input].Text; !slices.Contains(f.Undecodable, text) {
		f.Undecodable = append(f.Undecodable, text)
	}
}

// A readTask asks a helper for the first pass over a stretch of a text.
type readTask struct {
	Lo, Hi  int64
	Wanted  []int
	Grouped map[int]bool
}

// perform is the helper's side.
func (k *readTask) perform(ctx context.Context, t *Table, input int, blockSize int64) (work.Message, error) {
	f := t.newFirstPass(k.Wanted, k.Grouped)
	f.input, f.next, f.holder.Total = input, -1, k.Hi-k.Lo
	ranges := slices.DeleteFunc(t.Inputs[input].Ranges(blockSize), func(r clean.Range) bool {
		return r.Lo < k.Lo || r.Hi > k.Hi
	})
	err := f.read(ctx, ranges)
	return f.pack(), err
}

// A stretch is what a helper's first pass found in its share of a text.
type stretch struct {
	Blocks      []Block
	Lines       int64
	Counts      clean.Counts
	Entries     []clean.Entry
	Tally       clean.Tally
	Undecodable bool
	Coded       []bool
	Wide        []bool // such a column is sent as the text of its digits
}

// pack returns what was found, with its lines numbered from 0.
func (f *firstPass) pack() work.Message {
	s := stretch{Blocks: f.blocks, Lines: f.line, Counts: f.Ledger.Counts(), Entries: f.Ledger.Entries(), Tally: f.Tally,
		Undecodable: len(f.Undecodable) > 0}
	var marks []uint32
	for _, b := range f.blocks {
		marks = append(marks, b.marks...)
	}
	message := work.Message{nil, swar.Recast[byte](marks)}
	for _, v := range f.holder.builders.Vectors() {
		s.Wide = append(s.Wide, v.Wide != nil)
		if v.Wide != nil {
			v = v.Digits()
		}
		message = append(message, swar.Recast[byte](v.Codes), swar.Recast[byte](v.Ints), swar.Recast[byte](v.Spans), v.Buf)
		s.Coded = append(s.Coded, v.Codes != nil)
	}
	message[0] = recipe.Key(s)
	return message
}

// join takes in a helper's stretch, unless that began inside a record.
func (f *firstPass) join(result work.Result, _ []clean.Range) (bool, error) {
	var s stretch
	if err := json.Unmarshal(result.Message[0], &s); err != nil || len(s.Blocks) == 0 || s.Blocks[0].Lo != f.next {
		return false, err
	}
	start, marks := f.next, swar.Recast[uint32](result.Message[1])
	for _, b := range s.Blocks {
		if b.Lo == b.Hi { // the helper began in a long record; without it, this pass would have skipped the range
			continue
		}
		count := 2 * ((b.Rows + markEvery - 1) / markEvery)
		b.FirstLine, b.marks, marks = b.FirstLine+f.line, slices.Clone(marks[:count]), marks[count:]
		if err := f.addBlock(b); err != nil {
			return true, err
		}
	}
	f.Ledger.Join(s.Counts, s.Entries, f.line)
	f.Tally.Add(&s.Tally)
	f.line += s.Lines
	if s.Undecodable {
		f.noteUndecodable()
	}
	columns := make([]*table.Vector, len(s.Coded))
	for i, at := range f.pass.Wanted {
		parts := result.Message[2+4*i:]
		columns[i] = &table.Vector{Type: f.pass.Columns[at].Type, Ints: swar.Recast[int64](parts[1]),
			Spans: swar.Recast[table.Span](parts[2]), Buf: swar.Pad(parts[3])}
		if s.Coded[i] {
			columns[i].Codes = swar.Recast[uint32](parts[0])
		}
		if s.Wide[i] {
			columns[i] = table.FromDigits(columns[i].Type, columns[i])
		}
	}
	return true, f.holder.add(columns, f.next-start, int(s.Counts.Kept))
}
