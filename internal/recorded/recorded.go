// Package recorded runs query tests from plain files, whose rows were recorded from Apache Hive 3.1.
//
// A file core/PACKAGE/testdata/NAME.sql has cases with a blank line between them:
//
//	-- What the case is about.
//	SELECT sex, count(*) FROM student GROUP BY sex
//	----
//	string, bigint
//	["女",4]
//	["男",4]
//
//	-- differs: Hive wraps round in silence.
//	SELECT 127Y + 1Y
//	----
//	tinyint
//	[-128]
//	---- ours
//	refused
//
// A result is a line of types and a JSON array for each row, or the word "refused" with Hive's reason as a comment.
// Rows are sorted, and compare in any order, unless the query ends with ORDER BY or SORT BY. Doubles compare to a
// relative 1e-12, and a map's entries in any order. Binary is base64. The tables are those of tables.txt.
//
// To add a case, write its comment and its query, and let Hive fill in every result that is missing:
//
//	go test ./e2e -run TestRecordedCases -v -record 'core/exec/testdata/*.sql'
//
// Read what it wrote. To record a case again, delete its result. Where hiveprep is meant to differ,
// add the line "-- differs: reason", and our result under "---- ours". A package then tests itself with [Replay].
// Without -record, that test checks a sample of the recordings against Hive, or all with HIVEPREP_ALL=true.
//
// To compare any other query with Hive, a test in e2e calls withRecordedTables, [ResultOf] and [Result.Diff].
package recorded

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"testing"

	"hiveprep/core/notice"
	"hiveprep/core/table"
)

// Replay makes a subtest, named by its file and line, of each case in the files that match a glob.
// To refuse a query, run returns a notice. Any other error, or a panic, fails the case.
func Replay(t *testing.T, glob string, run func(query string) ([]table.Column, []*table.Vector, error)) {
	t.Helper()
	paths, err := filepath.Glob(glob)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", glob, err)
	}
	for _, path := range paths {
		cases, err := Read(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			t.Run(c.Name, func(t *testing.T) {
				if err := c.Check(run); err != nil {
					t.Errorf("%s\n%s\n%v", c.Comment, c.Query, err)
				}
			})
		}
	}
}

// Check runs a case, and says how the result differs from the one that is expected of hiveprep.
func (c Case) Check(run func(query string) ([]table.Column, []*table.Vector, error)) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("panic: %v\n%s", thrown, debug.Stack())
		}
	}()
	want := cmp.Or(c.Ours, c.Hive)
	if want == nil {
		return errors.New("the case has not been recorded")
	}
	columns, vectors, err := run(c.Query)
	if refusal, isRefusal := errors.AsType[*notice.Notice](err); isRefusal {
		return Refusal(refusal.Error()).Diff(want, false)
	} else if err != nil {
		return err
	}
	return ResultOf(columns, vectors).Diff(want, IsOrdered(c.Query))
}
