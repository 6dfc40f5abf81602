package recorded

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"hiveprep/core/sql"
)

// The lines that stand before Hive's result and before ours.
const hiveMark, oursMark = "\n----\n", "\n---- ours\n"

// A Case is a query with what it gives.
type Case struct {
	Name           string // FILE:LINE
	Comment, Query string
	Hive           *Result // nil until it is recorded
	Ours           *Result // nil unless hiveprep is meant to differ
}

// Read reads the cases of a file.
func Read(path string) (cases []Case, err error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for line, block := range blocks(string(file)) {
		c, err := parseCase(block)
		c.Name = fmt.Sprint(filepath.Base(path), ":", line)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// blocks yields what stands between blank lines, with the number of its first line.
func blocks(text string) func(yield func(int, string) bool) {
	return func(yield func(int, string) bool) {
		line := 1
		for block := range strings.SplitSeq(text, "\n\n") {
			blanks := len(block) - len(strings.TrimLeft(block, "\n"))
			if blanks < len(block) && !yield(line+blanks, strings.Trim(block, "\n")) {
				return
			}
			line += strings.Count(block, "\n") + 2
		}
	}
}

// cutComment parts the comment lines at the start of a block from the rest.
func cutComment(block string) (comment, rest string) {
	for rest = block; strings.HasPrefix(rest, "--"); {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return strings.TrimSpace(block[:len(block)-len(rest)]), strings.TrimSpace(rest)
}

func parseCase(block string) (c Case, err error) {
	block, ours, _ := strings.Cut(block+"\n", oursMark)
	block, hive, _ := strings.Cut(block+"\n", hiveMark)
	c.Comment, c.Query = cutComment(block)
	if c.Hive, err = parseResult(hive); err != nil {
		return c, err
	}
	if c.Ours, err = parseResult(ours); err != nil {
		return c, err
	}
	switch {
	case c.Query == "":
		return c, errors.New("a comment has no query under it")
	case strings.Contains(c.Comment, "-- differs: ") != (c.Ours != nil):
		return c, errors.New(`"-- differs: reason" and a result under "---- ours" go together`)
	}
	return c, nil
}

// Write replaces a file with some cases.
func Write(path string, cases []Case) error {
	var texts []string
	for _, c := range cases {
		text := strings.TrimSpace(c.Comment + "\n" + c.Query)
		if c.Hive != nil {
			text += hiveMark + c.Hive.String()
		}
		if c.Ours != nil {
			text += oursMark + c.Ours.String()
		}
		texts = append(texts, text+"\n")
	}
	return os.WriteFile(path, []byte(strings.Join(texts, "\n")), 0o666)
}

// IsOrdered reports whether a query says in which order its rows come.
func IsOrdered(query string) bool {
	q, err := sql.ParseQuery(query)
	return err == nil && len(q.OrderBy)+len(q.SortBy) > 0
}
