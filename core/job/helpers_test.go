package job_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/store"
	"hiveprep/core/table"
	"hiveprep/core/unpack"
	"hiveprep/internal/must"
)

var ctx = context.Background()

func newHost() *job.Host {
	scratch := source.InMemory(1 << 30)
	return &job.Host{Unpack: unpack.Into(scratch, unpack.MaxWorkbook), Scratch: scratch, Workers: 2}
}

// files makes files of names and contents by turns.
func files(namesAndContents ...string) (list []source.File) {
	for i := 0; i < len(namesAndContents); i += 2 {
		list = append(list, source.FromBytes(namesAndContents[i], []byte(namesAndContents[i+1])))
	}
	return list
}

func content(f source.File) string { return string(must.Get(io.ReadAll(f.Reader()))) }

func load(r *recipe.Recipe, list ...source.File) (*job.Job, error) {
	return newHost().Load(ctx, job.Request{Files: list, Recipe: r, Passphrase: "key"}, nil)
}

// rows is a table as text: its columns, and then its rows, with | between cells.
func rows(t *job.Table) string {
	var lines []string
	for _, c := range t.Columns() {
		lines = append(lines, c.Name+":"+c.Type.String())
	}
	lines = []string{strings.Join(lines, "|")}
	must.Get(store.Export(ctx, &t.Table, func(columns []*table.Vector, _ *table.Arena) (some []string) {
		for row := range columns[0].Len() {
			cells := make([]string, len(columns))
			for i, column := range columns {
				cells[i] = "∅"
				if !column.IsNull(row) {
					cells[i] = *column.Cell(row)
				}
			}
			some = append(some, strings.Join(cells, "|"))
		}
		return some
	}, func(some []string) error {
		lines = append(lines, some...)
		return nil
	}))
	return strings.Join(lines, "\n")
}

// answerOf is an analysis's rows as text, and then the offset of its times if it names one.
func answerOf(j *job.Job, id string) string {
	var lines []string
	for _, answer := range must.Get(j.Answers(ctx)) {
		if answer.ID != id {
			continue
		}
		for _, row := range answer.Rows {
			var cells []string
			for _, cell := range row {
				cells = append(cells, *cmp.Or(cell, new("∅")))
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
		if answer.Zone != "" {
			lines = append(lines, "at "+answer.Zone)
		}
	}
	return strings.Join(lines, "\n")
}

// said lists the ids of all that a load told the user, but for headers and blank lines.
func said(j *job.Job, err error) string {
	var ids []string
	notices, _ := errors.AsType[job.NothingRead](err)
	if err != nil && notices == nil {
		return notice.From(err, err.Error()).ID
	} else if err == nil {
		notices = j.LeftOut
		for _, t := range j.Tables {
			notices = append(notices, t.Notices...)
			for _, entry := range t.Ledger.Entries() {
				if entry.ID != "header" && entry.ID != "blank" {
					ids = append(ids, fmt.Sprint(entry.ID, "×", entry.Count))
				}
			}
		}
	}
	for _, n := range notices {
		ids = append(ids, n.ID)
	}
	return strings.Join(ids, " ")
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %.700q\nwant %.700q", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func zipped(namesAndContents ...string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, f := range files(namesAndContents...) {
		must.Get(io.Copy(must.Get(w.Create(f.Name)), f.Reader()))
	}
	must.Do(w.Close())
	return packed.String()
}
