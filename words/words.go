// Package words puts messages into English and Simplified Chinese.
//
// The catalogues map an id to its two wordings. In a wording, {name} is an
// argument, {name:n} a number, {name:b} a size in bytes, {name:one|many} a word
// that agrees with a number, and {name:w:prefix.} the message with that prefix and the argument for its id.
package words

import (
	"embed"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
)

// A Language is one that messages can be put in.
type Language int

// The languages, in the order of a catalogue's wordings.
const (
	English Language = iota
	Chinese
)

// ByTag picks the language for a tag such as zh-CN or a locale such as zh_CN.UTF-8.
func ByTag(tag string) Language {
	if strings.HasPrefix(strings.ToLower(tag), "zh") {
		return Chinese
	}
	return English
}

// Tag is the language's BCP 47 tag.
func (l Language) Tag() string { return []string{"en", "zh-CN"}[l] }

//go:embed *.json
var files embed.FS

// Catalogue returns every message. It must not be changed.
var Catalogue = sync.OnceValue(func() map[string][2]string {
	all := map[string][2]string{}
	entries, _ := files.ReadDir(".") // it is embedded
	for _, entry := range entries {
		file, err := files.ReadFile(entry.Name())
		if err == nil {
			err = json.Unmarshal(file, &all)
		}
		if err != nil {
			panic(err)
		}
	}
	return all
})

// Has reports whether a message exists.
func Has(id string) bool {
	_, has := Catalogue()[id]
	return has
}

// Say words a message, given alternating argument names and values.
func (l Language) Say(id string, args ...any) string {
	if len(args) == 0 {
		return l.Notice(&notice.Notice{ID: id})
	}
	return l.Notice(notice.New(id, args...))
}

// Notice words a notice. An unknown id comes back as it is.
func (l Language) Notice(n *notice.Notice) string {
	wordings, known := Catalogue()[n.ID]
	if !known {
		return n.ID
	}
	var out strings.Builder
	for rest := wordings[l]; ; {
		before, after, found := strings.Cut(rest, "{")
		if !found && out.Len() == 0 {
			return rest
		}
		out.WriteString(before)
		if !found {
			return out.String()
		}
		var field string
		field, rest, _ = strings.Cut(after, "}")
		name, style, _ := strings.Cut(field, ":")
		out.WriteString(l.argument(n.Args[name], style))
	}
}

func (l Language) argument(value, style string) string {
	one, many, isPlural := strings.Cut(style, "|")
	prefix, isID := strings.CutPrefix(style, "w:")
	switch {
	case style == "n":
		return Number(value)
	case style == "b":
		size, _ := strconv.ParseInt(value, 10, 64) // the core gives whole numbers
		return Bytes(size)
	case isPlural && value == "1":
		return one
	case isPlural:
		return many
	case isID && Has(prefix+value):
		return l.Say(prefix + value)
	}
	return value
}

// Refusal words a notice, and first names the step or the analysis that it is about, if any.
func (l Language) Refusal(n *notice.Notice) string {
	for _, about := range []string{"step", "analysis"} {
		if n.Args[about] != "" {
			return l.Say("broken-"+about, about, n.Args[about], "table", n.Args["table"], "why", l.Notice(n))
		}
	}
	return l.Notice(n)
}

// Reason words why rows were not kept.
func (l Language) Reason(r clean.Reason) string {
	return l.Say("reason."+r.ID, "column", r.Column, "detail", r.Detail)
}

// Number puts commas between the thousands of a number.
func Number[T string | int | int64](value T) string {
	text := fmt.Sprint(value)
	end := strings.IndexFunc(strings.TrimPrefix(text, "-")+".", func(r rune) bool { return r < '0' || r > '9' })
	sign := len(text) - len(strings.TrimPrefix(text, "-"))
	for at := sign + end - 3; at > sign; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Bytes is a size as people read it. A whole number of binary units, as limits are, is given in those.
func Bytes(size int64) string {
	switch {
	case size > 0 && size%(1<<30) == 0:
		return fmt.Sprintf("%d GiB", size>>30)
	case size > 0 && size%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", size>>20)
	case size >= 1e9:
		return fmt.Sprintf("%.1f GB", float64(size)/1e9)
	case size >= 1e6:
		return fmt.Sprintf("%.1f MB", float64(size)/1e6)
	case size >= 1e3:
		return fmt.Sprintf("%.0f kB", float64(size)/1e3)
	}
	return fmt.Sprintf("%d B", size)
}

// Visible shows control characters as their pictures, so that a file's text cannot steer a terminal or break XML.
func Visible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r < ' ':
			return '␀' + r
		case r >= 0x7f && r < 0xa0, r == 0xfffe, r == 0xffff, r >= 0x202a && r <= 0x202e:
			return '\ufffd'
		}
		return r
	}, text)
}

// Counts words a table's ledger.
func (l Language) Counts(c clean.Counts) string {
	id := "counts"
	if c.Added > 0 {
		id = "counts-added"
	}
	return l.Say(id, "read", c.Read, "added", c.Added,
		"kept", c.Kept, "filtered", c.Filtered, "rejected", c.Rejected, "skipped", c.Skipped)
}
