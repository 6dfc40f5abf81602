package scan_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"hiveprep/core/scan"
	"hiveprep/core/source"
)

// scanAll returns each record as "line: cells", scanning a block at a time.
func scanAll(text string, d scan.Dialect, blockSize int64) (records []string, err error) {
	file, scanner, line := source.FromBytes("t", []byte(text)), new(scan.Scanner), 1
	for at := int64(0); at < file.Size; {
		b, err := scanner.Scan(file, &d, at, min(at+blockSize, file.Size), true)
		if err != nil {
			return nil, err
		}
		for i, row := range b.Rows {
			var cells []string
			for field := range int(row.Fields) {
				column, _ := b.Column(b.Rows[i:i+1], field, true, nil)
				cells = append(cells, strings.ReplaceAll(string(column.Text(0)), "\xff", "∅"))
				if trimmed, _ := b.Column(b.Rows[i:i+1], field, false,
					nil); string(trimmed.Text(0)) != string(b.Cell(row, field, false)) {
					return nil, fmt.Errorf("%q in a column is %q by itself", trimmed.Text(0), b.Cell(row, field, false))
				}
			}
			records = append(records, fmt.Sprintf("%d: %q", line+int(row.Line), cells))
		}
		at, line = b.End, line+b.Lines
	}
	return records, nil
}

var (
	opensQuote = regexp.MustCompile(`^[ \t]*("|="[^"\n]*"[ \t\r]*[,\n])`)
	quotedCell = regexp.MustCompile(`(?s)^[ \t]*=?"((?:[^"]|"")*)"[ \t\r]*([,\n])`)
	plainCell  = regexp.MustCompile(`^()([^,\n]*?)\r?([,\n])`)
)

// reference is the format as the package's comment gives it, as slowly and plainly as can be.
func reference(text string, quoting bool) (records []string) {
	if !strings.HasSuffix(text, "\n") && text != "" {
		text += "\n"
	}
	for line := 1; text != ""; {
		var cells []string
		rest, ended := text, false
		for !ended {
			pattern := plainCell
			if quoting && opensQuote.MatchString(rest) {
				pattern = quotedCell
			}
			found := pattern.FindStringSubmatch(rest)
			if found == nil {
				cells, rest = nil, text[strings.Index(text, "\n")+1:]
				break
			}
			if pattern == quotedCell {
				found[1] = strings.ReplaceAll(found[1], `""`, `"`)
			}
			cells, rest, ended = append(cells, strings.Join(found[1:len(found)-1], "")), rest[len(found[0]):],
				found[len(found)-1] == "\n"
		}
		record := text[:len(text)-len(rest)]
		if !utf8.ValidString(record) {
			cells = nil
		}
		records, line, text = append(records, fmt.Sprintf("%d: %q", line, cells)), line+strings.Count(record, "\n"), rest
	}
	return records
}

func compare(text string, quoting bool, blockSize int64) string {
	d := scan.Dialect{Delimiter: ",", Newline: '\n'}
	if quoting {
		d.Quote = '"'
	}
	got, err := scanAll(text, d, blockSize)
	if err != nil {
		return err.Error()
	}
	return cmp.Diff(reference(text, quoting), got)
}

func TestEqualsReference(t *testing.T) {
	pieces := []string{",", ",", "\n", "\r\n", `"`, `""`, `"a,b"`, `,"x",`, " ", "\t", "=", "\r", "a", "北",
		"\xe9", strings.Repeat("w", 61), strings.Repeat(",", 70)}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 80).Draw(t, "pieces"), "")
		if diff := compare(text, rapid.Bool().Draw(t, "quoting"), rapid.Int64Range(1, 500).Draw(t, "block")); diff != "" {
			t.Fatalf("%q\n%s", text, diff)
		}
	})
}

func FuzzDelimited(f *testing.F) {
	f.Add("a,\"b\n\"\"c\",d\r\n\"broken,1\n2,5\" disk", true, uint8(7))
	f.Fuzz(func(t *testing.T, text string, quoting bool, block uint8) {
		if diff := compare(text, quoting, int64(block)+1); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestDialects(t *testing.T) {
	for _, c := range []struct {
		text    string
		dialect scan.Dialect
		want    []string
	}{
		{`"a\"b\\",c\d`, scan.Dialect{Delimiter: ",", Quote: '"', Backslash: true, Newline: '\n'},
			[]string{`1: ["a\"b\\" "c\\d"]`}},
		{"a||b|c||\n", scan.Dialect{Delimiter: "||", Newline: '\n'}, []string{`1: ["a" "b|c" ""]`}},
		{`a, "b, c",  d`, scan.Dialect{Delimiter: ", ", Quote: '"', Newline: '\n'}, []string{`1: ["a" "b, c" " d"]`}},
		{"a;b\r\"c\nd\";e\r", scan.Dialect{Delimiter: ";", Quote: '"', Newline: '\r'},
			[]string{`1: ["a" "b"]`, `2: ["c\nd" "e"]`}},
		{"1,\"a\n2,b\",3,4\n", scan.Dialect{Delimiter: ",", Quote: '"', Newline: '\n', MaxFields: 3},
			[]string{`1: []`, `2: ["2" "b\"" "3" "4"]`}},
	} {
		if got, err := scanAll(c.text, c.dialect, 100); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%q: %v, %v", c.text, got, err)
		}
	}
}

const logFormat = `$remote_addr [$time_local] "$request" $status "$http_user_agent"`

func TestLogLines(t *testing.T) {
	for _, c := range [][3]string{
		{logFormat, `::1 [t z] "GET /a b HTTP/1.1" 200 "say \"hi\""`,
			`["::1" "t z" "GET" "/a b" "HTTP/1.1" "∅" "200" "say \"hi\""]`},
		{logFormat, `a, b [t] "GET /\xE5\x8C\x97 HTTP/1.1" 200 "\x22\x5C"`,
			`["a, b" "t" "GET" "/北" "HTTP/1.1" "∅" "200" "\"\\"]`},
		{"# ours\nlog_format main '$status ' # it's short\n '$x'; # end", "200 y", `["200" "y"]`},
		{logFormat, `- [t] "-" 400 "-"` + "\r", `["∅" "t" "∅" "∅" "∅" "∅" "400" "∅"]`},
		{logFormat, `a [t] "\x16\x03" 400`, `["a" "t" "∅" "∅" "∅" "\\x16\\x03" "400"]`},
		{logFormat, `a [t] "GET /old" 200 ""`, `["a" "t" "GET" "/old" "∅" "∅" "200" ""]`},
		{logFormat, `a [t] "GET / HTTP/1.1" 200 "cut`, `[]`},
		{logFormat, `a [t] "GET / HTTP/1.1" 200 "x" more`, `[]`},
		{`log_format main escape=default '$time_local\t'` + "\n" + `  "${upstream_addr} $status";`, "t z\ta, b : c 200",
			`["t z" "a, b : c" "200"]`},
		{`{"ip":"$remote_addr","n":$status}`, `{"ip":"a","n":200}`, `["a" "200"]`},
	} {
		format, err := scan.ParseLogFormat(c[0])
		if err != nil {
			t.Fatal(err)
		}
		if got, err := scanAll(c[1], scan.Dialect{Log: format, Newline: '\n'}, 100); err != nil ||
			!slices.Equal(got, []string{"1: " + c[2]}) {
			t.Errorf("%s: %v, %v", c[1], got, err)
		}
	}
}

// checkLog holds for any format and text: a record a line, at any block size, with no more fields than the format.
func checkLog(t *testing.T, spelled, text string) {
	format, err := scan.ParseLogFormat(spelled)
	if err != nil {
		return
	}
	d := scan.Dialect{Log: format, Newline: '\n'}
	whole, wholeErr := scanAll(text, d, 1<<20)
	parts, err := scanAll(text, d, 5)
	if wholeErr != nil || err != nil || !slices.Equal(whole, parts) ||
		len(whole) != len(slices.Collect(strings.Lines(text))) {
		t.Fatalf("%q\n%q\n%v %v", whole, parts, wholeErr, err)
	}
}

func FuzzAccessLog(f *testing.F) {
	f.Add("a [t] \"GET / HTTP/1.1\" 200 \"x\\\"\"\n\n- [")
	f.Fuzz(func(t *testing.T, text string) { checkLog(t, logFormat, text) })
}

func FuzzLogFormat(f *testing.F) {
	f.Add("log_format a '$request|' \"$upstream_x ${y}\";", "GET / HTTP/1.1|1, 2 z")
	f.Fuzz(checkLog)
}
