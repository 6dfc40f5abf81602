package job_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"hiveprep/core/answer"
	"hiveprep/core/job"
	"hiveprep/core/kit"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sample"
	"hiveprep/core/source"
	"hiveprep/core/work"
	"hiveprep/internal/must"
)

// damaged draws a sample with some of its lines harmed.
func damaged(t *rapid.T) []source.File {
	kind := rapid.SampledFrom(append([]string{"orders"}, recipe.Jobs...)).Draw(t, "kind")
	list := sample.Files(kind, rapid.IntRange(30, 150).Draw(t, "rows"), rapid.Uint64Range(1, 9).Draw(t, "seed"))
	text := content(list[0])
	for range rapid.IntRange(0, 8).Draw(t, "harms") {
		at := rapid.IntRange(len(text)/3, len(text)).Draw(t, "at")
		text = text[:at] +
			rapid.SampledFrom([]string{`"`, ",", "\t", "\n", "\n\n", "\r\n", "x", ".5", ",\"a\nb\"", "\x00", "é"}).Draw(t,
				"harm") + text[at:]
	}
	list[0] = source.FromBytes(list[0].Name, []byte(text))
	return list
}

// everything is all that a user can get from a job.
func everything(j *job.Job) string {
	all := everyDownload(j)
	for _, t := range j.Tables {
		all += string(recipe.Key([]any{t.Summary(), must.Get(t.Audit(ctx)),
			must.Get(j.Page(ctx,
				answer.PageRequest{Table: t.Name(), View: answer.View{Offset: 25, Limit: 50}, Columns: 99}))}))
	}
	return all
}

// shares counts what helpers have done.
type shares struct{ read, written int }

// withHelpers gives a host helpers in the same process.
func (s *shares) withHelpers(h *job.Host, count int) {
	for range count {
		h.Helpers = append(h.Helpers,
			func(ctx context.Context, task work.Message, file source.File) func() (work.Result, error) {
				return func() (work.Result, error) {
					result := must.Get(newHost().Perform(ctx, task, file.Data))
					if result.Files == nil {
						s.read++
					} else {
						s.written++
					}
					return result, nil
				}
			})
	}
}

func (s *shares) wantSome(t *testing.T) {
	t.Helper()
	if s.read == 0 || s.written == 0 {
		t.Errorf("helpers read %d shares and wrote %d", s.read, s.written)
	}
}

// Only a helper that has another text can show that its results are used, and not worked out again.
func TestHelpersResultsAreUsed(t *testing.T) {
	text := "name,n\n" + strings.Repeat("own,1\n", 3000)
	other := strings.NewReader(strings.ReplaceAll(text, "own,1", "far,2"))
	host := newHost()
	host.BlockSize = 64
	host.Helpers = []work.Helper{func(ctx context.Context, task work.Message, _ source.File) func() (work.Result, error) {
		return func() (work.Result, error) { return newHost().Perform(ctx, task, other) }
	}}
	r := must.Get(load(nil, files("t.csv", text)...)).Recipe
	r.Tables[0].Output.Partition = []string{"name"} // so the first pass holds that column
	j := must.Get(host.Load(ctx, job.Request{Files: files("t.csv", text), Recipe: r}, nil))
	if partitions := must.Get(j.Tables[0].Partitions(ctx)); len(partitions) != 2 {
		t.Errorf("the first pass found %d names", len(partitions))
	}
	var written strings.Builder
	must.Do(j.Tables[0].WriteText(ctx, &written))
	if !strings.Contains(written.String(), "far") || !strings.Contains(written.String(), "own") {
		t.Error("the rows were not written by both")
	}
}

func TestBlocksAndWorkersChangeNothing(t *testing.T) {
	var done shares
	defer done.wantSome(t)
	rapid.Check(t, func(t *rapid.T) {
		list, host := damaged(t), newHost()
		host.BlockSize, host.Workers = rapid.Int64Range(64, 400).Draw(t, "block"), rapid.IntRange(1, 4).Draw(t, "workers")
		done.withHelpers(host, rapid.IntRange(0, 3).Draw(t, "helpers"))
		if diff := cmp.Diff(everything(must.Get(load(nil, list...))),
			everything(must.Get(host.Load(ctx, job.Request{Files: list}, nil)))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestHelpersChangeNoKit(t *testing.T) {
	var done shares
	defer done.wantSome(t)
	rapid.Check(t, func(t *rapid.T) {
		list, blockSize := damaged(t), rapid.Int64Range(64, 128).Draw(t, "block")
		r := must.Get(load(nil, list...)).Recipe
		r.Format = rapid.SampledFrom([]string{recipe.Text, recipe.ORC}).Draw(t, "format")
		zipWith := func(helpers int) []byte {
			var out bytes.Buffer
			host := newHost()
			host.BlockSize = blockSize
			done.withHelpers(host, helpers)
			must.Do(kit.Zip(ctx, must.Get(host.Load(ctx, job.Request{Files: list, Recipe: r}, nil)), host.Scratch, &out,
				(*notice.Notice).Error))
			return out.Bytes()
		}
		if alone, helped := zipWith(0), zipWith(rapid.IntRange(1, 3).Draw(t, "helpers")); !bytes.Equal(alone, helped) {
			t.Fatalf("kits of %d and %d bytes differ", len(alone), len(helped))
		}
	})
}

func TestLedgerBalances(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, table := range must.Get(load(nil, damaged(t)...)).Tables {
			var text bytes.Buffer
			must.Do(table.WriteText(ctx, &text))
			c, written := table.Ledger.Counts(), int64(bytes.Count(text.Bytes(), []byte("\n")))
			lines := int64(len(slices.Collect(strings.Lines(content(table.Inputs[0].Text.File)))))
			// Every line is a record of its own, or a break inside one.
			if c.Read != c.Kept+c.Filtered+c.Rejected+c.Skipped || c.Kept != written || c.Read > lines ||
				c.Read < lines && table.Unsplittable() == nil {
				t.Fatalf("%s: %+v, with %d lines read and %d written", table.Name(), c, lines, written)
			}
		}
	})
}

func TestRecipeSurvivesSaving(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		list := damaged(t)
		first := must.Get(load(nil, list...))
		again := must.Get(load(must.Get(recipe.Load(first.SaveRecipe())), list...))
		if diff := cmp.Diff(string(first.SaveRecipe()), string(again.SaveRecipe())); diff != "" {
			t.Fatal(diff)
		}
		for _, table := range first.Tables {
			if diff := cmp.Diff(rows(table), rows(again.Table(table.Name()))); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

// runAll takes a job as far as it goes. It must end in a result or in a message.
func runAll(t *testing.T, r *recipe.Recipe, list []source.File) {
	j, err := load(r, list...)
	if err == nil {
		_, err = j.Answers(ctx)
	}
	if err == nil {
		err = kit.Zip(ctx, j, newHost().Scratch, new(bytes.Buffer), (*notice.Notice).Error)
	}
	if err != nil && !errors.As(err, new(*notice.Notice)) && !errors.As(err, new(job.NothingRead)) {
		t.Fatal(err)
	}
}

func FuzzRecipe(f *testing.F) {
	list := slices.Concat(sample.Files("video", 12, 1), sample.Files("retail", 12, 1), sample.Files("access-log", 5, 1),
		files("sales.csv", "Id,Day,Shop,Amount,Card\n1,31/01/2024,a;b,\"1,5\",42\n1,31/01/2024,c,9,42\n"))
	f.Add(must.Get(os.ReadFile("testdata/format-1/first/recipe.json")))
	for _, name := range recipe.Jobs {
		f.Add(recipe.Key(recipe.ForJob(name)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if r, err := recipe.Load(file); err == nil {
			runAll(t, r, list)
		}
	})
}

func FuzzGuess(f *testing.F) {
	for _, seed := range []string{"T,,\n\na,b,\n1,\"x\ny\",\n2,3.5,\nNote: z\n", "a;b\n01.02.20;1.234\n",
		"a - - [10/Aug/2020:00:00:00 +0800] \"GET / HTTP/1.1\" 200 5\n", "store_id,store_name,employee_number\n1,a,2\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) { runAll(t, nil, files("t", file)) })
}
