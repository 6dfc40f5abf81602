package job_test

import (
	"fmt"
	"strings"
	"testing"

	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/internal/everytype"
	"hiveprep/internal/must"
)

// typedAs is the recipe of a file, with its first columns given types.
func typedAs(text string, types ...string) *recipe.Recipe {
	r := must.Get(recipe.Load(must.Get(load(nil, files("t.csv", text)...)).SaveRecipe()))
	for i, spelled := range types {
		r.Tables[0].Columns[i].Fix(everytype.Type(spelled), nil)
	}
	return r
}

func TestCellsThatDoNotFitTheirTypesAreRejected(t *testing.T) {
	const text = "tiny,small,single,fixed,bounded,bytes,wide\n" +
		"-128,32767,0.1,ab,名字,AP8=,1234567890123456789012345678.0123456789\n" +
		"1,1,1,,NA,,1\n" +
		"128,1,1,a,a,AP8=,1\n1,32768,1,a,a,AP8=,1\n1,1,1e39,a,a,AP8=,1\n1,1,1,abc,a,AP8=,1\n" +
		"1,1,1,a,abc,AP8=,1\n1,1,1,a,a,A,1\n1,1,1,a,a,AP8=,0.00000000001\n"
	r := typedAs(text, "tinyint", "smallint", "float", "char(2)", "varchar(2)", "binary", "decimal(38,10)")
	j := must.Get(load(r, files("t.csv", text)...))
	var written strings.Builder
	must.Do(j.Tables[0].WriteText(ctx, &written))
	wantEqual(t, "text", strings.ReplaceAll(written.String(), "\x01", "|"),
		"-128|32767|0.1|ab|名字|AP8=|1234567890123456789012345678.0123456789\n1|1|1||NA||1.0000000000\n")
	wantEqual(t, "rejected", j.Tables[0].Ledger.Counts().Rejected, 7)
}

func TestHelpersSendWideDecimals(t *testing.T) {
	text := "id,n\n"
	for row := range 1000 { // each value comes twice, in different shares
		text += fmt.Sprintf("%d%s,1\n", 1+row%500, strings.Repeat("0", 25*(row%2)))
	}
	r := typedAs(text, "decimal(38,0)")
	r.Tables[0].TableSteps = []recipe.Step{{Op: &recipe.Dedupe{Columns: []string{"id"}, Method: "first"}}}
	var done shares
	host := newHost()
	host.BlockSize = 64
	done.withHelpers(host, 2)
	helped := must.Get(host.Load(ctx, job.Request{Files: files("t.csv", text), Recipe: r}, nil)).Tables[0]
	wantEqual(t, "rows", helped.Rows(), 500)
	wantEqual(t, "cells", rows(helped), rows(must.Get(load(r, files("t.csv", text)...)).Tables[0]))
	if done.read == 0 {
		t.Error("no helper read a share")
	}
}
