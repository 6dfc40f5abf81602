package main

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/table"
	"hiveprep/core/unpack"
)

type passphraseFlag struct {
	PassphraseFile string `group:"Cleaning" placeholder:"FILE" help:"The passphrase of keyed masks. By default, HIVEPREP_PASSPHRASE."`
}

func (f passphraseFlag) passphrase() (string, error) {
	if f.PassphraseFile == "" {
		return os.Getenv("HIVEPREP_PASSPHRASE"), nil
	}
	content, err := os.ReadFile(f.PassphraseFile)
	if err != nil {
		return "", unreadable(f.PassphraseFile, err)
	}
	return strings.TrimRight(strings.TrimPrefix(string(content), "\ufeff"), "\r\n"), nil
}

// inputFlags say what to read and how. Each overrides a guess, or edits the recipe.
type inputFlags struct {
	Paths  []string `arg:"" optional:"" name:"path" help:"Files, folders or archives. With none, or -, stdin."`
	Recipe string   `placeholder:"FILE" help:"A recipe file, a built-in job (video, log, access-log, retail), or auto to read every file as a plain table."`

	Encoding   string           `group:"Reading" placeholder:"NAME" help:"Such as utf-8, gbk, utf-16le or windows-1252."`
	Delimiter  string           `group:"Reading" placeholder:"TEXT" help:"Between fields: text, tab, \\001, space, spaces for any run of them, or none for one column."`
	Quote      string           `group:"Reading" placeholder:"CHAR" help:"\", ' or none."`
	Escape     string           `group:"Reading" placeholder:"CHAR" help:"\\ if it escapes quotes, mysql if it escapes delimiters and line breaks too, or none."`
	Header     *bool            `group:"Reading" negatable:"" help:"Whether the first row names the columns."`
	Titles     *int             `group:"Reading" placeholder:"N" help:"Lines to skip above the table."`
	Footnotes  *int             `group:"Reading" placeholder:"N" help:"Lines to skip below it."`
	FillShort  *bool            `group:"Reading" negatable:"" help:"Whether short rows are filled with NULL, or rejected."`
	KeepTotals *bool            `group:"Reading" negatable:"" help:"Whether rows that add up others are kept as data."`
	TimeZone   string           `group:"Reading" placeholder:"ZONE" help:"In which Unix times are given, such as Asia/Shanghai or +08:00 (UTC)."`
	Spelling   []parse.Spelling `group:"Reading" enum:"day-first,month-first,decimal-comma,thousands-comma,day-count,digits,unix-seconds,unix-millis,unix-micros" placeholder:"NAME" help:"How dates or numbers are written: ${enum}."`
	LogFormat  string           `group:"Reading" placeholder:"FORMAT" help:"An Nginx log_format, alone or as the whole directive."`
	Split      *bool            `group:"Reading" help:"Make each file a table of its own."`

	Type          map[string]string `group:"Cleaning" mapsep:"none" placeholder:"COLUMN=TYPE" help:"Read a column as a Hive type."`
	Misfits       map[string]string `group:"Cleaning" placeholder:"COLUMN=reject|null" help:"What a cell that does not fit its column's type does."`
	Mask          []string          `group:"Cleaning" placeholder:"COLUMN" help:"Replace a column by its keyed hash."`
	Partition     []string          `group:"Cleaning" placeholder:"COLUMN" help:"Partition by these columns, or by none."`
	SourceFile    bool              `group:"Cleaning" help:"Add a column that names each row's file."`
	Switch        map[string]string `group:"Cleaning" placeholder:"ID=CHOICE" help:"Set a step or an analysis to off, on, or one of its choices."`
	NewPassphrase bool              `group:"Cleaning" help:"Use the passphrase even if the recipe was saved with another. Every hash then changes."`
	formulaFlags
	passphraseFlag

	BlockSize int64 `hidden:""`
}

// readRecipe loads a built-in job by name, or a recipe file.
func readRecipe(name string) (*recipe.Recipe, error) {
	if _, err := os.Stat(name); recipe.Builtin(name) != nil && (err != nil || isFolder(name)) {
		return recipe.ForJob(name), nil
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return job.ReadRecipe(source.FromBytes(name, content))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// load reads the inputs, leaving out the files in skip where a folder holds them.
func (f *inputFlags) load(c *console, request job.Request,
	skip []fs.FileInfo) (j *job.Job, files []source.File, err error) {
	if request.Passphrase, err = f.passphrase(); err != nil {
		return nil, nil, err
	}
	if files, err = c.openPaths(f.Paths, skip); err != nil {
		return nil, nil, err
	}
	if request.Files, request.Recipe, err = job.TakeRecipe(files); err == nil && f.Recipe != "" && f.Recipe != "auto" {
		request.Recipe, err = readRecipe(f.Recipe)
	}
	if err != nil {
		return nil, nil, err
	}
	options := recipe.Options{
		Encoding: f.Encoding, Quote: f.Quote, Escape: f.Escape, LogFormat: f.LogFormat, Header: f.Header, Titles: f.Titles,
		Footnotes: f.Footnotes,
		FillShort: f.FillShort, Spellings: f.Spelling, Apart: f.Split, KeepTotals: f.KeepTotals, TimeZone: f.TimeZone,
		Delimiter: cmp.Or(map[string]string{"tab": "\t", `\t`: "\t", `\001`: "\x01", "space": " "}[f.Delimiter],
			f.Delimiter),
	}
	if f.Recipe == "auto" {
		request.Recipe, options.Plain = nil, new(true)
	}
	request.Recipe = cmp.Or(request.Recipe, &recipe.Recipe{Version: recipe.Version})
	if f.NewPassphrase {
		request.Recipe.PassphraseCheck = ""
	}
	for i := range request.Recipe.Tables {
		request.Recipe.Tables[i].Rezone(f.TimeZone)
	}
	for _, spelling := range f.Spelling {
		for i := range request.Recipe.Tables {
			request.Recipe.Tables[i].Respell(spelling)
		}
	}
	if string(recipe.Key(options)) != "{}" {
		request.Recipe.Reading = append(request.Recipe.Reading, options)
	}
	further := request.Edit
	request.Edit = func(r *recipe.Recipe) error {
		if err := f.edit(r); err != nil || further == nil {
			return err
		}
		return further(r)
	}
	host := &job.Host{Unpack: unpack.Into(c.scratch, unpack.MaxWorkbook), Scratch: c.scratch,
		Workers: min(runtime.GOMAXPROCS(0), 8), BlockSize: f.BlockSize, Progress: c.progress}
	j, err = host.Load(c.ctx, request, nil)
	return j, request.Files, err
}

// edit applies the cleaning flags. It returns the first fault.
func (f *inputFlags) edit(r *recipe.Recipe) error {
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(f.Type)) {
		var wanted table.Type
		faults = append(faults, wanted.UnmarshalText([]byte(f.Type[name])),
			changeReading(r, name, func(c *recipe.Column) { c.Fix(wanted, f.Spelling) }))
	}
	for _, name := range slices.Sorted(maps.Keys(f.Misfits)) {
		faults = append(faults, changeReading(r, name, func(c *recipe.Column) { c.Misfits = f.Misfits[name] }))
	}
	faults = append(faults, f.addSteps(tablesWithFiles(r)))
	for _, name := range f.Mask {
		faults = append(faults, changeTables(r, name, func(t *recipe.Table) { t.MaskKeyed(name) }))
	}
	for i := range r.Tables {
		t := &r.Tables[i]
		t.SourceFile = t.SourceFile || f.SourceFile
		if len(f.Partition) > 0 {
			t.Output.Partition = nil
		}
	}
	for _, name := range f.Partition {
		if name != recipe.None {
			faults = append(faults,
				changeTables(r, name, func(t *recipe.Table) { t.Output.Partition = append(t.Output.Partition, name) }))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(f.Switch)) {
		faults = append(faults, r.Switch(id, f.Switch[id]))
	}
	return cmp.Or(cmp.Or(faults...), f.release(r))
}

// changeTables changes every table that reads a column or makes it in a step.
func changeTables(r *recipe.Recipe, column string, change func(*recipe.Table)) error {
	var err error = notice.New(notice.UnknownColumn, "column", column)
	for i := range r.Tables {
		if t := &r.Tables[i]; t.Column(column) != nil ||
			slices.ContainsFunc(t.Steps, func(s recipe.Step) bool { return recipe.Gives(s.Op, column) }) {
			change(t)
			err = nil
		}
	}
	return err
}

// changeReading changes a column in every table that reads it from its files.
func changeReading(r *recipe.Recipe, column string, change func(*recipe.Column)) error {
	var unread error = notice.New(notice.MadeColumn, "column", column)
	unknown := changeTables(r, column, func(t *recipe.Table) {
		if c := t.Column(column); c != nil {
			change(c)
			unread = nil
		}
	})
	return cmp.Or(unknown, unread)
}
