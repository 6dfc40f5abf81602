package must_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"hiveprep/internal/must"
)

type failures struct{ strings.Builder }

func (f *failures) Errorf(format string, args ...any) { _, _ = fmt.Fprintf(f, format, args...) }

func TestContainReportsTheErrorAndItsPlace(t *testing.T) {
	var said failures
	parse := func(text string) int {
		defer must.Contain(&said)
		return must.Get(strconv.Atoi(text))
	}
	if got := parse("7"); got != 7 || said.Len() > 0 {
		t.Errorf("7 gives %d and %q", got, said.String())
	}
	parse("seven")
	if got := said.String(); !strings.Contains(got, "invalid syntax") || !strings.Contains(got, "must_test.go") {
		t.Errorf("seven gives %q", got)
	}
}
