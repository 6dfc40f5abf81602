// Package job runs a recipe over files. It is the one orchestration that the page,
// the command line and the endpoint share: blocking Go over what a Host supplies.
package job

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"
	"strings"

	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/guess"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/store"
	"hiveprep/core/work"
)

// A Host is what a job needs of the place where it runs.
type Host struct {
	Unpack    source.Unpacker
	Scratch   source.Scratch
	Workers   int // blocks that are cleaned at once
	Helpers   []work.Helper
	BlockSize int64 // 0 for the default
	Memory    int64 // for held columns; 0 for no limit
	Progress  func(work.Progress)
}

func (h *Host) pool() work.Pool {
	return work.Pool{Workers: h.Workers, Helpers: h.Helpers, Progress: h.Progress}
}

// Perform does a helper's task on the text that came with it.
func (h *Host) Perform(ctx context.Context, task work.Message, data io.ReaderAt) (work.Result, error) {
	return store.Perform(ctx, h.pool(), h.Scratch, h.newJob(Request{}).budget, task, data)
}

// A Request says what to load.
type Request struct {
	Files      []source.File
	Recipe     *recipe.Recipe // nil to recognise and guess
	Passphrase string
	Edit       func(*recipe.Recipe) error // changes the recipe once every file has its table, before any is read
	Raw        bool                       // every cell as the text that was read
	NoAnalyses bool                       // only the rows are wanted, so hold no columns for charts
	// A table with a broken step loads, to be looked at and mended; else it is an error.
	KeepBroken bool
}

// A Job is files with a settled recipe. Its methods are for one goroutine at a time.
type Job struct {
	Recipe  *recipe.Recipe // no text in it is a value of a hidden column
	Tables  []*Table
	LeftOut []*notice.Notice

	host    *Host
	request Request
	opened  map[source.File]opening
	asker   *answer.Asker
	budget  *store.Budget
	faults  map[*recipe.Step]*notice.Notice // of the tests and joins in analyses that a mask has made meaningless
}

type opening struct {
	source.Opened
	encodings source.Encodings
	checked   bool // the whole file has had its say on the encoding
}

// NothingRead is the error of a drop in which no file is a table. It holds the reasons.
type NothingRead []*notice.Notice

func (n NothingRead) Error() string { return "no table was found" }

// Load reads files by a recipe. It reuses whatever still holds of a previous job, which stays usable.
func (h *Host) Load(ctx context.Context, request Request, previous *Job) (*Job, error) {
	if previous == nil {
		previous = &Job{}
	}
	request.Recipe = cmp.Or(request.Recipe, &recipe.Recipe{Version: recipe.Version})
	request.Files = slices.SortedStableFunc(slices.Values(request.Files), func(a, b source.File) int {
		return cmp.Compare(a.Name, b.Name)
	})
	if err := request.Recipe.Check(); err != nil {
		return nil, err
	}
	j := h.newJob(request)
	j.Recipe = new(recipe.Clone(*request.Recipe))
	if previous.sameTables(request) {
		j.Tables, j.LeftOut, j.opened = previous.Tables, previous.LeftOut, previous.opened
		j.asker, j.budget = previous.asker, previous.budget
	} else if err := j.read(ctx, previous); err != nil {
		return nil, err
	}
	if err := j.Recipe.CheckPassphrase(request.Passphrase); err != nil {
		return nil, err
	}
	j.sealAnalyses()
	j.checkJoins()
	if request.KeepBroken {
		return j, nil
	}
	if err := cmp.Or(j.Refusal(), j.strayKey()); err != nil {
		return nil, err
	}
	return j, nil
}

func (h *Host) newJob(request Request) *Job {
	j := &Job{host: h, request: request, opened: map[source.File]opening{}}
	j.budget = &store.Budget{Limit: h.Memory, Caches: j.caches}
	return j
}

// read opens the files, and loads and patches their tables.
func (j *Job) read(ctx context.Context, previous *Job) (err error) {
	if err := j.open(ctx, previous); err != nil {
		return err
	}
	for again := true; again; {
		j.Recipe = new(recipe.Clone(*j.request.Recipe))
		if again, err = j.loadTables(ctx, previous); err != nil {
			return err
		}
		previous = &Job{Tables: slices.Concat(j.Tables, previous.Tables)}
	}
	if len(j.Tables) == 0 {
		return NothingRead(j.LeftOut)
	}
	tables := make([]answer.Table, len(j.Tables))
	for i, t := range j.Tables {
		if tables[i], err = t, t.patch(ctx); err != nil {
			return err
		}
	}
	j.asker = answer.NewAsker(tables...)
	j.orderAnalyses()
	j.sealTables()
	return nil
}

// sameTables reports whether a request differs from this job in its analyses and kit settings at most.
func (j *Job) sameTables(r Request) bool {
	return j.Recipe != nil && slices.Equal(r.Files, j.request.Files) && r.Passphrase == j.request.Passphrase &&
		r.Raw == j.request.Raw &&
		bytes.Equal(recipe.Key([]any{r.Recipe.Tables, r.Recipe.Reading}),
			recipe.Key([]any{j.Recipe.Tables, j.Recipe.Reading}))
}

// assign gives the texts their tables, and has the request edit those.
func (j *Job) assign(ctx context.Context) (map[string]*guess.Found, error) {
	var texts []*source.Text
	j.LeftOut = nil
	for _, file := range j.request.Files {
		texts, j.LeftOut = append(texts, j.opened[file].Texts...), append(j.LeftOut, j.opened[file].LeftOut...)
	}
	texts, j.LeftOut = withoutEarlierOutput(texts, j.LeftOut)
	slices.SortStableFunc(texts, func(a, b *source.Text) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Size, b.Size))
	})
	found, leftOut, err := guess.Assign(ctx, j.Recipe, texts)
	if err == nil && j.shareOptions(found) {
		found, leftOut, err = guess.Assign(ctx, j.Recipe, texts)
	}
	if err == nil && j.request.Edit != nil && len(found) > 0 {
		before := recipe.Key(j.Recipe.Tables)
		err = cmp.Or(j.request.Edit(j.Recipe), j.Recipe.Check())
		// A fixed type has a spelling to find, and a mask may be lent.
		if err == nil && !bytes.Equal(before, recipe.Key(j.Recipe.Tables)) {
			found, leftOut, err = guess.Assign(ctx, j.Recipe, texts)
		}
	}
	j.LeftOut = append(j.LeftOut, leftOut...)
	return found, cmp.Or(err, j.Recipe.Check(), j.Recipe.CheckPassphrase(j.request.Passphrase))
}

// shareOptions lets files that have joined a table follow what was set for it. It reports whether any now does.
func (j *Job) shareOptions(found map[string]*guess.Found) (changed bool) {
	for _, t := range j.Recipe.Tables {
		if found[t.Name] != nil {
			changed = j.Recipe.ShareOptions(found[t.Name].Files()) || changed
		}
	}
	return changed
}

// loadTables assigns the texts to tables and reads them. If a pass shows that a
// text must be left out or decoded another way, it asks to be called again.
func (j *Job) loadTables(ctx context.Context, previous *Job) (again bool, err error) {
	j.Tables = nil
	found, err := j.assign(ctx)
	if err != nil {
		return j.leaveOut(err)
	}
	j.Recipe.TraceMasks()
	for i := range j.Recipe.Tables {
		if spec := &j.Recipe.Tables[i]; found[spec.Name] != nil {
			j.Tables = append(j.Tables, j.newTable(spec, found[spec.Name]))
		}
	}
	for _, t := range j.readingOrder() {
		if err := t.load(ctx, previous.tableOf(t.Inputs[0].Text)); err != nil {
			return j.leaveOut(err)
		}
		for _, text := range t.Undecodable {
			if again, err = j.decodeAgain(ctx, text); again || err != nil {
				return again, err
			}
		}
	}
	return false, nil
}

// Table finds a loaded table by name, or returns nil.
func (j *Job) Table(name string) *Table {
	if at := slices.IndexFunc(j.Tables, func(t *Table) bool { return t.Name() == name }); at >= 0 {
		return j.Tables[at]
	}
	return nil
}

// tableOf finds the table that has a text, or returns nil.
func (j *Job) tableOf(text *source.Text) *Table {
	for _, t := range j.Tables {
		if slices.ContainsFunc(t.Inputs, func(in *clean.Input) bool { return in.Text == text }) {
			return t
		}
	}
	return nil
}

// Choose finds a table by name. With no name there must be only one.
func (j *Job) Choose(name string) (*Table, error) {
	var names []string
	for _, t := range j.Tables {
		names = append(names, t.Name())
		if t.Name() == name || name == "" && len(j.Tables) == 1 {
			return t, nil
		}
	}
	return nil, notice.New(notice.WhichTable, "tables", strings.Join(names, ", "))
}

// caches lists those that share the job's memory.
func (j *Job) caches() (caches []*store.Cache) {
	if j.asker != nil {
		caches = append(caches, j.asker.Remembered())
	}
	for _, t := range j.Tables {
		if t.Contents != nil {
			caches = append(caches, &t.Held)
		}
	}
	return caches
}
