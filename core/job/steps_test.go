package job_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/kit"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sample"
	"hiveprep/core/work"
	"hiveprep/internal/must"
)

// edited loads one file, and then again with its table changed.
func edited(file string, change func(*recipe.Table)) (*job.Job, error) {
	list := files("t.csv", file)
	r := must.Get(load(nil, list...)).Recipe
	change(&r.Tables[0])
	return load(r, list...)
}

func TestSteps(t *testing.T) {
	type step = recipe.Step
	for _, c := range []struct {
		step       step
		file, want string
	}{
		{step{Op: &recipe.Mask{Column: "b", Method: "hmac"}}, "1,The quick brown fox jumps over the lazy dog\n2,\n",
			"1|f7bc83f430538424b13298e6aa6fb143ef4d59a14946175997479dbc2d1a3cd8\n2|∅"},
		{step{Op: &recipe.Mask{Column: "b", Method: "last-four"}}, "1,一二三四五六七\n2,short\n", "1|****四五六七\n2|****"},
		{step{Op: &recipe.Mask{Column: "b", Method: "base64"}}, "1,12\n", "1|MTI="},
		{step{Op: &recipe.Derive{Column: "b", Part: "clock", As: "b"}}, "1,8:18\n2,12:05 AM\n3,14:41:07\n4,25:00\n5,noon\n",
			"1|08:18\n2|00:05\n3|14:41:07\n4|25:00\n5|noon"},
		{step{Op: recipe.NewFilter("b", "!=", "1")}, "1,1\n2,\n3,5\n", "3|5"},
		{step{Op: &recipe.Dedupe{Columns: []string{"a"}, Method: "last"}}, "1,1\n,2\n1,3\n,4\n", "∅|2\n1|3\n∅|4"},
		{step{Op: &recipe.Dedupe{Columns: []string{"a"}, Method: "highest", Column: "b"}}, "1,\n1,7\n1,3\n", "1|7"},
		{step{Op: &recipe.Dedupe{Method: "first"}}, "1,1\n1,1\n1,2\n", "1|1\n1|2"},
		{step{Op: &recipe.Rekey{Column: "a"}}, "7,1\n10000,2\n7,3\n7,4\n", "7|1\n10000|2\n100007|3\n200007|4"},
		{step{Op: &recipe.Rekey{Column: "a"}}, "-9000,1\n1000,2\n-9000,3\n", "-9000|1\n1000|2\n91000|3"},
		{step{Op: &recipe.Rekey{Column: "a"}}, "9000000000000000000,1\n9000000000000000000,2\n", "rekey-overflow"},
		{step{Op: &clean.Trim{Column: "a"}}, "1,x\n", "wrong-type"},
		{step{Op: &recipe.Rename{Column: "a", As: "x`; DROP"}}, "1,x\n", "bad-name"},
	} {
		j, err := edited("a,b\n"+c.file, func(t *recipe.Table) {
			t.Steps = []step{c.step}
			if c.step.IsTableStep() {
				t.Steps, t.TableSteps = nil, t.Steps
			}
		})
		got := said(j, err)
		if err == nil {
			_, got, _ = strings.Cut(rows(j.Tables[0]), "\n")
		}
		wantEqual(t, string(recipe.Key(c.step)), got, c.want)
	}
}

func TestEqualRowsAreNoticed(t *testing.T) {
	sales := content(sample.Files("retail", 50, 1)[0])
	wantEqual(t, "none", said(load(nil, files("a", sales+"7,1,1,5,Tea,2018-01-01,8:18\n")...)), "rekeyed")
	wantEqual(t, "one", said(load(nil, files("a", sales+strings.Split(sales, "\n")[7]+"\n")...)), "rekeyed equal-rows")
}

func everyDownload(j *job.Job) string {
	var all bytes.Buffer
	must.Do(kit.Zip(ctx, j, newHost().Scratch, &all, (*notice.Notice).Error))
	must.Do(j.WriteReport(ctx, &all))
	for _, t := range j.Tables {
		must.Do(t.WriteText(ctx, &all))
		must.Do(t.WriteNotKept(ctx, &all, func(r clean.Reason) string { return r.ID + r.Detail }))
	}
	return all.String()
}

func TestHiddenValuesReachNoDownload(t *testing.T) {
	file := "n,secret\n" + strings.Repeat("1,hunter2\n2,hunter2\n", 9) + "3,hunter2,long\nTotal,hunter2\n"
	if !strings.Contains(everyDownload(must.Get(load(nil, files("t.csv", file)...))), "hunter2") {
		t.Fatal("the search cannot find the value")
	}
	for about, hide := range map[string]func(*recipe.Table){
		"masked":  func(t *recipe.Table) { t.MaskKeyed("secret") },
		"dropped": func(t *recipe.Table) { t.Output.Drop = []string{"secret"} },
	} {
		if all := everyDownload(must.Get(edited(file, hide))); strings.Contains(all, "hunter2") ||
			!strings.Contains(all, "t.csv,20,rejected,long") {
			t.Errorf("%s: %q", about, all[max(0, strings.Index(all, "hunter2")-100):][:200])
		}
	}
}

func TestPartitionLimit(t *testing.T) {
	for count, want := range map[int]string{1000: "", 1001: "partition-limit"} {
		file := "a,b\n"
		for i := range count {
			file += fmt.Sprintf("x,%d\n", i)
		}
		j := must.Get(edited(file, func(t *recipe.Table) { t.Output.Partition = []string{"b"} }))
		partitions, err := j.Tables[0].Partitions(ctx)
		wantEqual(t, "refusal", said(j, err), want)
		if err == nil && len(partitions) != count {
			t.Errorf("%d partitions", len(partitions))
		}
	}
}

func TestExplodedTableReplacesNoLoadedOne(t *testing.T) {
	for column, want := range map[string]string{"tags": "", "orc": "repeated-name"} {
		wantEqual(t, column, said(edited("n,"+column+"\n1,a b\n", func(t *recipe.Table) {
			t.Steps = []recipe.Step{{Op: &clean.Split{Column: column, Separator: " "}}}
			t.Output.Exploded = &recipe.Exploded{Column: column, As: "item"}
		})), want)
	}
}

func TestTooLargeIsRefusedEarly(t *testing.T) {
	host, read := newHost(), int64(0)
	host.Memory, host.Progress = 1<<20, func(p work.Progress) { read = p.Done }
	log := sample.Files("log", 40_000, 1)
	if got := said(host.Load(ctx, job.Request{Files: log}, nil)); got != "too-large" || read > log[0].Size/4 {
		t.Errorf("%q after %d of %d bytes", got, read, log[0].Size)
	}
}

func TestUnsplittable(t *testing.T) {
	for file, want := range map[string]string{
		"a,b\n1,\"x\ny\"\n": "unsplittable-breaks", "A title,\n\na,b\n1,2\n": "unsplittable-titles",
	} {
		if all := everyDownload(must.Get(load(nil, files("t.csv", file)...))); !strings.Contains(all, want) ||
			strings.Contains(all, "SELECT TRANSFORM") {
			t.Errorf("%q does not give %s", file, want)
		}
	}
}

func TestChangedHeaderStops(t *testing.T) {
	saved := must.Get(recipe.Load(must.Get(load(nil, files("t.csv", "编号,Price,n\n1,2.5,3\n")...)).SaveRecipe()))
	j := must.Get(load(saved, files("next.csv", "n;PRICE;编号\n3;1,5;1\n4;1,25;2\n")...))
	wantEqual(t, "the same names", rows(j.Tables[0])+" "+said(j, nil),
		"bian_hao:bigint|price:decimal(18,1)|n:bigint\n1|1.5|3 misfit×1")
	for file, want := range map[string]string{"编号,Cost,n\n1,2,3\n": "Price Cost", "编号,Price,n,m\n1,2,3,4\n": "— m",
		"编号,n\n1,3\n": "Price —"} {
		_, err := load(saved, files("next.csv", file)...)
		n := notice.From(err, "")
		wantEqual(t, file, n.ID+" "+n.Args["missing"]+" "+n.Args["added"], "header-changed "+want)
	}
}

func TestRecipeOfHintsAlone(t *testing.T) {
	hints := must.Get(job.ReadRecipe(files("recipe.json", `{"hiveprep": 1, "reading": [{"header": false}]}`)[0]))
	j := must.Get(load(hints, files("t.csv", "a,b\nx,1\n")...))
	wantEqual(t, "rows", rows(j.Tables[0]), "col_1:string|col_2:string\na|b\nx|1")
}

func TestSavedTableTakesNoStranger(t *testing.T) {
	notes := files("notes.csv", "key,n,m\na,1,2\nb,3,4\n")
	saved := must.Get(load(nil, notes...)).SaveRecipe()
	for _, stranger := range []string{"a.txt", "z.txt"} {
		j := must.Get(load(must.Get(recipe.Load(saved)), append(files(stranger, "x\t5\t6\ny\t7\t8\n"), notes...)...))
		wantEqual(t, "beside "+stranger, rows(j.Table("notes")), "key:string|n:bigint|m:bigint\na|1|2\nb|3|4")
	}
}
