package session_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"hiveprep/bridge"
	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/parse"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
	"hiveprep/web/session"
)

// planted is in one column of every file, which the walk masks first and never unmasks.
const planted = "4000056655665556"

func salesFile(header string, rows ...string) string {
	return header + strings.ReplaceAll(strings.Join(rows, "\n"), "#", planted) + "\n"
}

const salesHeader = "Name,Card,Sold,Qty,Note\n"

var pool = [][2]string{
	{"sales-1.csv", salesFile(salesHeader, "Ann,#,2024-01-05,7,a;b", "Bob,"+master+",2024-02-06,100,c",
		"Ann,#,2024-02-07,60,", "Eve,"+visa+",2024-03-01,1,c")},
	{"sales-2.csv", salesFile("A title\n\n"+salesHeader, "Cy,#,2024-03-05,tbc,x", "Dee,"+third+",2024-03-06,9,y",
		"Al,"+visa+",2024-03-07,2,y")},
	{"sales-3.csv", salesFile("", "Fay,#,2024-04-01,3,z", "Gus,"+visa+",2024-04-02,4,z")},
	{"sales-4.csv", salesFile("Qty;Card;Name;Sold;Note\n", "5;#;Hal;2024-05-01;é", "6;"+master+";Ida;2024-05-02;q")},
	{"sales-5.csv", salesFile(salesHeader, "Jo,"+visa+",2024-06-01,1,k", "#,2024-06-02,2,k",
		"#,2024-06-03,2,k", "Kim,"+master+",2024-06-04,1,k", "Lu,"+third+",2024-06-05,1,k")},
	{"refunds.csv", salesFile("Card,Reason\n", "#,late", master+",broken", "#,late")},
	{"cities.csv", salesFile("Name,City\n", "Ann,Oslo", "Bob,Rome", "Cy,Oslo")},
}

func pick[T any](t *rapid.T, from ...T) T { return rapid.SampledFrom(from).Draw(t, "choice") }

// A walk is one person's random work, over several visits.
type walk struct {
	*tab
	passphrase string
}

// guards lists the masks that stand between the planted value and the downloads.
func (w *walk) guards(name string) (ids []string) {
	for _, step := range w.Recipe().Table(name).Steps {
		if mask, isMask := step.Op.(*recipe.Mask); isMask && mask.Method != "base64" { // the walk adds only base64
			ids = append(ids, step.ID)
		}
	}
	return ids
}

// isGuarded reports whether a column of the files has one of those masks.
func (w *walk) isGuarded(name, column string) bool {
	spec := w.Recipe().Table(name)
	mask := spec.FirmestMask(spec.Origin(column))
	return mask != nil && slices.Contains(w.guards(name), mask.ID) && !recipe.IsMade(spec.Origin(column))
}

func (w *walk) someStep(t *rapid.T, name string) string {
	ids := []string{"none"}
	for _, step := range w.Recipe().Table(name).AllSteps() {
		if !slices.Contains(w.guards(name), step.ID) {
			ids = append(ids, step.ID)
		}
	}
	return pick(t, ids...)
}

func (w *walk) fillStep(t *rapid.T, f *session.StepForm) {
	some := func(takes func(table.Type) bool) string {
		if fit := session.Only(f.Seen, takes); len(fit) > 0 {
			return pick(t, fit...).Name
		}
		return ""
	}
	newName := pick(t, "x", "y", "name", "card")
	for _, field := range recipe.FieldsOf(f.Op) {
		switch field.Kind {
		case recipe.ColumnKind:
			*field.Text = some(field.Takes)
		case recipe.NameKind:
			*field.Text = pick(t, newName, "")
		case recipe.TextKind:
			*field.Text = pick(t, ";", "a", "1")
		case recipe.ColumnsKind:
			*field.List = slices.Compact([]string{some(field.Takes), some(field.Takes)})
		case recipe.NamesKind:
			*field.List = []string{pick(t, "p", "x"), "q"}
		case recipe.FormulaKind:
			*field.Formula = w.someFormula(t, f, some(recipe.IsScalar))
		}
	}
	*recipe.SealOf(f.Op) = recipe.Seal{}
	recipe.ConditionOf(f.Op).Value = pick(t, "50", "Ann", "2024-02-06")
	if w.isGuarded(f.Own, recipe.ColumnOf(f.Op)) && recipe.FormulaOf(f.Op) == nil {
		for _, value := range recipe.ValuesOf(f.Op)[:min(1, len(recipe.ValuesOf(f.Op)))] {
			*value = planted
		}
	}
	switch op := f.Op.(type) {
	case *recipe.Filter:
		op.Test = pick(t, "!=", "!=", ">", "not-null", "contains")
	case *recipe.Mask:
		op.Method = "base64"
	case *recipe.Derive:
		op.As = newName
	case *clean.Retype:
		op.Type = pick(t, table.String, table.BigInt, table.Date).Type()
	case *recipe.Dedupe:
		session.Tick(&op.Columns, nil, some(recipe.IsScalar), true)
	case *recipe.Exists:
		session.Tick(&op.Columns, &op.Keys, some(recipe.IsScalar), true)
	case *clean.Bring:
		if other := f.Other(); other != nil {
			session.Tick(&op.Bring, &op.Into, pick(t, other.Columns...).Name, true)
		}
	}
	f.Tidy()
	if f.HasTrial() {
		w.Try(f)
	}
}

// someFormula copies a column, or tests it. It has the planted value if the column is masked.
func (w *walk) someFormula(t *rapid.T, f *session.StepForm, column string) recipe.Formula {
	shapes, value := []string{"concat('', @)", "@", "CAST(@ AS bigint) + 0", "replace(CAST(@ AS string), '#', '')"}, "Ann"
	if recipe.Has[*clean.Where](f.Op) {
		shapes = []string{"CAST(@ AS string) NOT LIKE '%#%'", "@ IS NOT NULL /* # */", "CAST(@ AS string) != '#'"}
	}
	if w.isGuarded(f.Own, column) {
		value = planted
	}
	return recipe.NewFormula(strings.NewReplacer("@", recipe.Quote(column), "#", value).Replace(pick(t, shapes...)))
}

// edit starts one change that takes no decision away.
func (w *walk) edit(t *rapid.T) {
	shown := pick(t, w.Shown.Tables...)
	name, column := shown.Name, pick(t, w.Recipe().Table(shown.Name).Columns...).Name
	pick(t,
		func() {
			f := w.NewStep(name, new(recipe.Filter))
			f.SetOp(pick(t, f.Ops()...))
			f.Tidy()
			w.fillStep(t, f)
			if !recipe.Has[*session.Partition](f.Op) && !recipe.Has[*session.Drop](f.Op) || len(shown.Columns) > 3 {
				w.SubmitStep(f, nil)
			}
		},
		func() {
			if f := w.EditStep(name, w.someStep(t, name)); f != nil {
				w.fillStep(t, f)
				w.SubmitStep(f, nil)
			}
		},
		func() { w.MoveStep(name, pick(t, append(w.guards(name), w.someStep(t, name))...), pick(t, -1, 1)) },
		func() { // a step sees the planted value once the mask is below it
			for _, id := range w.guards(name) {
				w.MoveStep(name, id, 1)
			}
		},
		func() { w.SwitchStep(name, w.someStep(t, name), pick(t, "", recipe.Off)) },
		func() { w.SetType(name, column, pick(t, table.String, table.BigInt, table.Timestamp).Type()) },
		func() { w.SetMisfits(name, column, pick(t, recipe.MisfitsNull, recipe.MisfitsReject)) },
		func() { w.SetSourceFile(name, true) },
		func() {
			q := w.NewQuestion(name)
			q.Kind, q.Label = pick(t, q.Kinds()...), pick(t, q.Columns()...).Name
			q.SetWithin(pick(t, append(table.Names(q.Columns()), "", "")...))
			if spec := w.Recipe().Table(name); len(w.guards(name)) > 0 {
				q.Filters = []recipe.Filter{*recipe.NewFilter(recipe.ColumnOf(spec.Step(w.guards(name)[0]).Op), "!=", planted)}
			}
			q.Tidy()
			w.SubmitQuestion(q, nil)
		},
		func() {
			for _, answer := range w.Shown.Answers {
				w.SetLimit(answer.ID, 0, pick(t, 1, 2, 3))
				break
			}
		},
	)()
}

// reread starts one change of the files or of how they are read.
func (w *walk) reread(t *rapid.T) {
	name := pick(t, w.Shown.Tables...).Name
	pick(t,
		func() { w.dropOne(t) },
		func() { w.dropOne(t) },
		func() {
			if len(w.Files()) > 1 {
				w.RemoveFile(pick(t, w.Files()...).Name)
			}
		},
		func() { w.SetApart(name, pick(t, true, false)) },
		func() {
			w.SetOptions(name, pick(t, []recipe.Options{
				{Header: new(false)}, {Header: new(true)}, {Titles: new(1)}, {Titles: new(recipe.AsFound)}, {Footnotes: new(1)},
				{Encoding: "WINDOWS-1252"}, {Encoding: "UTF-8"}, {Delimiter: ";"}, {Delimiter: ","}, {FillShort: new(true)},
				{Spellings: []parse.Spelling{parse.DayFirst}},
			}...))
		},
	)()
}

func (w *walk) dropOne(t *rapid.T) {
	file := pick(t, pool...)
	if !slices.ContainsFunc(w.Files(), func(f bridge.File) bool { return f.Name == file[0] }) {
		w.startDrop(file[0], file[1])
	}
}

// decisions describes what a person has decided, in terms that no new reading changes.
func (w *walk) decisions() map[string]bool {
	all, r := map[string]bool{}, w.Recipe()
	for _, t := range r.Tables {
		for _, step := range t.AllSteps() {
			if step.Lent == "" {
				all["step "+withoutNames(step.Op)] = true
			}
		}
		all["a drop"] = all["a drop"] || len(t.Output.Drop) > len(t.Output.Lent)
		all["a partition"] = all["a partition"] || len(t.Output.Partition) > 0
		all["a column's setting"] = all["a column's setting"] ||
			slices.ContainsFunc(slices.Concat(t.Columns, t.Lost), t.IsDecided)
	}
	for _, a := range r.Analyses {
		all["analysis "+a.ID] = !a.Suggested
	}
	return all
}

// withoutNames is an operation as it was typed, without the names of columns and tables, which may change.
func withoutNames(op recipe.Operation) string {
	op = recipe.CloneOp(op)
	recipe.Reveal(op)
	*recipe.SealOf(op) = recipe.Seal{}
	link := recipe.LinkOf(op)
	names := append(recipe.Mentions(op), link.Table)
	for _, made := range recipe.MadeOf(op) {
		names = append(names, made.Name)
	}
	for _, name := range names {
		*name = "name"
	}
	clear(link.Keys)
	clear(link.Bring)
	if mask, isMask := op.(*recipe.Mask); isMask {
		mask.Method = "" // the firmer of two is kept
	}
	return op.Name() + string(recipe.Key(op))
}

// result is what the page shows and saves, without the recipe's own spelling.
func (b *tab) result() (lines []string) {
	for _, t := range b.Shown.Tables {
		if t.Refusal != nil {
			return []string{"refused"}
		}
		lines = append(lines, fmt.Sprintf("%s %v %q", t.Name, t.Columns, b.download(bridge.TableFile, t.Name)))
	}
	for _, a := range b.Shown.Answers {
		if a.Problem == nil {
			lines = append(lines, a.ID+" "+b.rowsOf(a.ID))
		}
	}
	slices.Sort(lines)
	return lines
}

// fresh loads the files into a new engine, by the recipe that the session has.
func (w *walk) fresh(t *rapid.T) {
	shown := w.Shown
	w.RestartEngine()
	w.Reload(nil)
	if fault := w.fault(); fault != "" {
		t.Fatalf("a fresh load: %v", w.Fault)
	}
	// Some notices tell of the last change.
	options := gocmp.Options{
		cmpopts.IgnoreFields(bridge.Reply{}, "ID", "Generation", "Recipe"),
		cmpopts.IgnoreFields(answer.Summary{}, "Notices"),
		cmpopts.EquateComparable(table.Type{}),
	}
	for step := range w.Recipe().EveryStep {
		if recipe.Has[*recipe.Gather](step.Op) { // no pass proves the types of the columns that it takes in
			options = append(options, cmpopts.IgnoreFields(bridge.Table{}, "Before"))
		}
	}
	if diff := gocmp.Diff(shown, w.Shown, options); diff != "" {
		t.Fatalf("a fresh load differs:\n%s\n%s", diff, recipe.Key(shown.Recipe))
	}
}

// reload saves the recipe, and goes on in a new tab with that and the same files.
func (w *walk) reload(t *rapid.T) {
	saved, before := w.download(bridge.Recipe, ""), w.result()
	w.Dismiss()
	// Without a header, files are known by values that fit.
	isUnknowable := func(t bridge.Table) bool {
		return t.Rejected > 0 && slices.ContainsFunc(t.Files, func(f answer.FileSummary) bool { return !f.Header })
	}
	if !strings.HasPrefix(saved, "{") || strings.Contains(saved, recipe.Withheld) ||
		slices.ContainsFunc(w.Shown.Tables, isUnknowable) {
		return // it is broken, or has left a value out
	}
	drop := []string{"recipe.json", saved}
	for _, f := range w.Files() {
		drop = append(drop, f.Name, w.blobs[f.ID])
	}
	w.tab = openTab(w.storage).drop(drop...)
	if w.NeedsPassphrase() {
		w.GivePassphrase(w.passphrase, nil)
	}
	if w.fault() != "" {
		t.Fatalf("the saved recipe: %v\n%s", w.Fault, strings.Join(strings.Fields(saved), ""))
	}
	if after := w.result(); !slices.Equal(before, after) {
		t.Fatalf("the reload differs:\n%s\n%s", gocmp.Diff(before, after), strings.Join(strings.Fields(saved), ""))
	}
}

func TestRandomWork(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := &walk{newTab().drop(pool[0][0], pool[0][1]), "key"}
		w.add(recipe.Step{Op: &recipe.Mask{Column: "card", Method: pick(t, recipe.Keyed, recipe.LastFour, "md5")}})
		floor := w.tab
		depth := 0 // changes that can be undone without taking the mask back
		for range 25 {
			if w.tab != floor {
				floor, depth = w.tab, 0
			}
			before, shown := w.decisions(), w.Shown
			switch kind := pick(t, "edit", "edit", "edit", "reread", "reread", "quick", "undo", "remove", "reload"); kind {
			case "edit":
				w.edit(t)
			case "reread":
				isNamedBySecret := w.Recipe().HidesAHeader() // such a table cannot be kept for later
				w.reread(t)
				w.settle()
				for decision, was := range before {
					if was && !isNamedBySecret && !w.decisions()[decision] {
						t.Fatalf("%s has vanished from\n%s", decision, recipe.Key(w.Recipe()))
					}
				}
			case "quick": // before the engine has answered
				w.edit(t)
				pick(t, w.edit, w.reread, func(*rapid.T) { w.Cancel() })(t)
			case "remove":
				name := pick(t, w.Shown.Tables...).Name
				w.RemoveStep(name, w.someStep(t, name))
			case "reload":
				w.reload(t)
			case "undo":
				if depth > 0 {
					w.Undo()
					w.settle()
					depth, shown = depth-1, w.Shown
				}
			}
			w.settle()
			if w.Shown != shown && w.tab == floor {
				depth++
			}
			if fault := cmp.Or(w.fault(), "none"); fault == "failed" || fault == "page-fault" {
				t.Fatal(w.Fault)
			}
			if outputs := w.outputs(); strings.Contains(outputs, planted) {
				at := strings.Index(outputs, planted)
				t.Fatalf("the secret is in %q\n%s", outputs[max(0, at-200):min(len(outputs), at+60)], recipe.Key(w.Recipe()))
			}
			w.fresh(t)
		}
	})
}
