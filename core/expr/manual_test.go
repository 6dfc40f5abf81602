package expr_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"hiveprep/core/expr"
	"hiveprep/internal/must"
	"hiveprep/words"
)

var update = flag.Bool("update", false, "rewrite the manual's list of functions")

const manual = "../../docs/formulas.md"

func checkExample(t *testing.T, example, want string) {
	t.Helper()
	if got := cell(must.Get(formula(example).Eval(expr.Input{Rows: 1})), 0); got != want {
		t.Errorf("%s is %s, not %s", example, got, want)
	}
}

func TestEveryFunctionHasHelpAndATrueExample(t *testing.T) {
	for _, f := range expr.Functions() {
		checkExample(t, f.Example, f.Result)
		if !words.Has("function."+f.Name) || !words.Has("function-family."+f.Family) {
			t.Errorf("%s has no words", f.Name)
		}
	}
}

func TestManual(t *testing.T) {
	page := string(must.Get(os.ReadFile(manual)))
	casts := regexp.MustCompile("(?m)^\\| `(CAST.*)` \\| `(.*)` \\|$").FindAllStringSubmatch(page, -1)
	for _, row := range casts {
		checkExample(t, row[1], row[2])
	}
	const start, end = "<!-- functions -->\n", "<!-- end -->"
	before, rest, _ := strings.Cut(page, start)
	_, after, _ := strings.Cut(rest, end)
	want := before + start + functionTables() + end + after
	if *update {
		must.Do(os.WriteFile(manual, []byte(want), 0o666))
	} else if page != want || casts == nil {
		t.Errorf("%s is out of date: run this test with -update", manual)
	}
}

func functionTables() string {
	var out strings.Builder
	family, escape := "", strings.NewReplacer("|", `\|`).Replace
	for _, f := range expr.Functions() {
		if f.Family != family {
			family = f.Family
			fmt.Fprintf(&out, "\n### %s\n\n", words.English.Say("function-family."+family))
			out.WriteString("| Call | Gives | Example |\n|---|---|---|\n")
		}
		call, meaning, _ := strings.Cut(words.English.Say("function."+f.Name), ": ")
		if len(f.Aliases) > 0 {
			meaning += " Also `" + strings.Join(f.Aliases, "`, `") + "`."
		}
		meaning = strings.ToUpper(meaning[:1]) + meaning[1:]
		fmt.Fprintf(&out, "| `%s` | %s | `%s` is `%s` |\n", escape(call), escape(meaning), escape(f.Example), f.Result)
	}
	return out.String() + "\n"
}
