// Package job runs a recipe over files. It is the one orchestration that the page,
// the command line and the endpoint share: blocking Go over what a Host supplies.
package job

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"hiveprep/core/guess"
	"hiveprep/core/notice"
	"hiveprep/core/query"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
)

// DefaultBlockSize keeps a block and its columns in the processor's second cache.
const DefaultBlockSize = 256 << 10

// A Host is what a job needs of the place where it runs.
type Host struct {
	Unpack    source.Unpacker
	Scratch   source.Scratch
	Workers   int // blocks that are cleaned at once
	Helpers   []Helper
	BlockSize int64 // 0 for the default
	Memory    int64 // for held columns; 0 for no limit
	Progress  func(Progress)
}

// Progress is how far one pass over a table has come.
type Progress struct {
	Stage string `json:"stage"`
	Name  string `json:"name"` // of the table or the file
	Done  int64  `json:"done"` // bytes
	Total int64  `json:"total"`
	Rows  int64  `json:"rows"`
}

func (h *Host) report(p Progress) {
	if h.Progress != nil {
		h.Progress(p)
	}
}

// A Request says what to load.
type Request struct {
	Files      []source.File
	Recipe     *recipe.Recipe // nil to recognise and guess
	Passphrase string
	Edit       func(*recipe.Recipe) error // changes the recipe once every file has its table, before any is read
	Raw        bool                       // every cell as the text that was read
	NoAnalyses bool                       // only the rows are wanted, so hold no columns for charts
}

// A Job is files with a settled recipe. Its methods are for one goroutine at a time.
type Job struct {
	Recipe  *recipe.Recipe
	Tables  []*Table
	LeftOut []*notice.Notice

	host    *Host
	request Request
	opened  map[source.File]opening
	engine  *query.Engine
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
	request.Files = slices.SortedStableFunc(slices.Values(request.Files), func(a, b source.File) int { return cmp.Compare(a.Name, b.Name) })
	if err := request.Recipe.Check(); err != nil {
		return nil, err
	}
	j := &Job{host: h, request: request, opened: map[source.File]opening{}, Recipe: new(recipe.Clone(*request.Recipe))}
	if previous.sameTables(request) {
		j.Tables, j.LeftOut, j.opened, j.engine = previous.Tables, previous.LeftOut, previous.opened, previous.engine
		return j, nil
	}
	if err := j.open(ctx, previous); err != nil {
		return nil, err
	}
	var err error
	for again := true; again; {
		j.Recipe = new(recipe.Clone(*request.Recipe))
		if again, err = j.loadTables(ctx, previous); err != nil {
			return nil, err
		}
		previous = &Job{Tables: slices.Concat(j.Tables, previous.Tables)}
	}
	if len(j.Tables) == 0 {
		return nil, NothingRead(j.LeftOut)
	}
	tables := make([]query.Table, len(j.Tables))
	for i, t := range j.Tables {
		if tables[i], err = t, t.patch(ctx); err != nil {
			return nil, err
		}
	}
	j.engine = query.NewEngine(tables...)
	return j, nil
}

// sameTables reports whether a request differs from this job in its analyses and kit settings at most.
func (j *Job) sameTables(r Request) bool {
	return j.Recipe != nil && slices.Equal(r.Files, j.request.Files) && r.Passphrase == j.request.Passphrase && r.Raw == j.request.Raw &&
		bytes.Equal(recipe.Key([]any{r.Recipe.Tables, r.Recipe.Reading}), recipe.Key([]any{j.Recipe.Tables, j.Recipe.Reading}))
}

func (j *Job) columnsKey() (key string) {
	for _, t := range j.Recipe.Tables {
		key += string(recipe.Key(t.Columns))
	}
	return key
}

// loadTables assigns the texts to tables and reads them. If a pass shows that a
// text must be left out or decoded another way, it asks to be called again.
func (j *Job) loadTables(ctx context.Context, previous *Job) (again bool, err error) {
	var texts []*source.Text
	j.Tables, j.LeftOut = nil, nil
	for _, file := range j.request.Files {
		texts, j.LeftOut = append(texts, j.opened[file].Texts...), append(j.LeftOut, j.opened[file].LeftOut...)
	}
	slices.SortStableFunc(texts, func(a, b *source.Text) int { return cmp.Compare(a.Name, b.Name) })
	found, leftOut, err := guess.Assign(ctx, j.Recipe, texts)
	if err != nil {
		return false, err
	}
	for i := range j.Recipe.Tables {
		j.Recipe.Tables[i].NameSteps()
	}
	j.LeftOut = append(j.LeftOut, leftOut...)
	if j.request.Edit != nil && len(found) > 0 {
		before := j.columnsKey()
		err := cmp.Or(j.request.Edit(j.Recipe), j.Recipe.Check())
		if err == nil && j.columnsKey() != before { // the spelling of a type that was just fixed is yet to be found
			found, _, err = guess.Assign(ctx, j.Recipe, texts)
		}
		if err != nil {
			return false, err
		}
	}
	for i := range j.Recipe.Tables {
		if spec := &j.Recipe.Tables[i]; found[spec.Name] != nil {
			j.Tables = append(j.Tables, &Table{Recipe: spec, job: j, found: found[spec.Name]})
		}
	}
	for _, t := range j.Tables {
		err := t.load(ctx, previous.Table(t.Name()))
		if refusal, ok := errors.AsType[*notice.Notice](err); ok && refusal.ID == "record-limit" {
			j.leaveOut(refusal)
			return true, nil
		} else if err != nil {
			return false, err
		}
		for _, text := range t.undecodable {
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

// Choose finds a table by name. With no name there must be only one.
func (j *Job) Choose(name string) (*Table, error) {
	var names []string
	for _, t := range j.Tables {
		names = append(names, t.Name())
		if t.Name() == name || name == "" && len(j.Tables) == 1 {
			return t, nil
		}
	}
	return nil, notice.New("which-table", "tables", strings.Join(names, ", "))
}

// SaveRecipe returns the recipe as a file for other data. Options that every file
// has become options for any file, and those of files that have gone are dropped.
func (j *Job) SaveRecipe() []byte {
	r := recipe.Clone(*j.Recipe)
	r.Reading = nil
	distinct := map[string]bool{}
	for _, t := range j.Tables {
		for _, in := range t.Inputs() {
			options := j.Recipe.OptionsFor(in.Text.Name)
			options.File = ""
			key := string(recipe.Key(options))
			distinct[key], options.File = true, in.Text.Name
			if key != "{}" {
				r.Reading = append(r.Reading, options)
			}
		}
	}
	if len(distinct) == 1 && len(r.Reading) > 0 {
		r.Reading, r.Reading[0].File = r.Reading[:1], ""
	}
	return r.Save()
}
