package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/work"
	"hiveprep/words"
)

// A console is one run's streams and language, with what it must clean up.
type console struct {
	words.Language
	ctx      context.Context
	in       io.Reader
	out, err io.Writer

	bar      *progressbar.ProgressBar
	barTitle string
	inputs   []fs.FileInfo // that no output may replace
	held     int           // inputs that stay open
	spools   *scratchFile
	cleanups []func()
}

func (c *console) close() {
	c.clearBar()
	for _, cleanup := range c.cleanups {
		cleanup()
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress draws a bar on a terminal. Its errors, like those of all that goes to stderr, have nowhere to go.
func (c *console) progress(p work.Progress) {
	if p.Total < 8<<20 || !isTerminal(c.err) {
		return
	}
	if title := words.Visible(c.Say("stage."+p.Stage, "name", p.Name)); c.bar == nil || title != c.barTitle {
		c.clearBar()
		c.barTitle, c.bar = title, progressbar.NewOptions64(p.Total, progressbar.OptionSetWriter(c.err),
			progressbar.OptionSetDescription(title),
			progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
	}
	_ = c.bar.Set64(p.Done)
	if p.Done >= p.Total {
		c.clearBar()
	}
}

func (c *console) clearBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}

// tell writes a line to stderr.
func (c *console) tell(line string) {
	c.clearBar()
	_, _ = fmt.Fprintln(c.err, words.Visible(line))
}

// withFlag words a notice, with the flag that remedies it.
func (c *console) withFlag(n *notice.Notice) string {
	if flag := "flag." + strings.TrimSuffix(n.ID, "-file"); words.Has(flag) &&
		(n.ID != notice.MissingTable || n.Args["table"] == "user") {
		return c.Refusal(n) + " " + c.Notice(&notice.Notice{ID: flag, Args: n.Args})
	}
	if n.Args["near"] != "" {
		return c.Refusal(n) + " " + c.Say("formula-place", "text", n.Args["near"])
	}
	return c.Refusal(n)
}

func (c *console) tellLeftOut(reasons []*notice.Notice) {
	for _, why := range reasons {
		c.tell(c.Say("left-out", "why", c.withFlag(why)))
	}
}

// tellAccount says what became of every file and row.
func (c *console) tellAccount(j *job.Job, tables ...*job.Table) {
	c.tellLeftOut(j.LeftOut)
	for _, t := range tables {
		s := t.Shareable()
		c.tell(s.Name + ": " + c.Counts(s.Counts))
		if t.Recipe.Job != "" && !j.Recipe.Saved {
			c.tell("  " + c.Say("recognised", "job", t.Recipe.Job) + " (" + c.Say("flag.recognised") + ")")
		}
		if len(s.Files) > 1 {
			c.tell("  " + c.Say("joined", "count", len(s.Files), "files", someNames(s.Files)))
		}
		for _, entry := range s.NotKept {
			c.tellEntry(t.Recipe, entry)
		}
		for _, n := range s.Notices {
			c.tell("  " + c.withFlag(n))
		}
	}
}

// someNames lists the first files and the last. The JSON report has them all.
func someNames(files []answer.FileSummary) string {
	const shown = 5
	var names []string
	for _, f := range files {
		names = append(names, f.Name)
	}
	if len(names) > shown+1 {
		names = slices.Replace(names, shown-1, len(names)-1, "…")
	}
	return strings.Join(names, ", ")
}

// tellUnanswered names the analyses that a kit or a JSON report lacks.
func (c *console) tellUnanswered(j *job.Job) error {
	results, err := j.Results(c.ctx)
	for _, r := range results {
		if r.Problem != nil && r.Problem.ID != notice.MissingTable {
			c.tell(c.withFlag(r.Problem.With("analysis", r.Analysis.ID)))
		}
	}
	return err
}

func (c *console) tellEntry(t *recipe.Table, entry clean.Entry) {
	if entry.ID == "blank" || entry.ID == "header" {
		return
	}
	line, shown := fmt.Sprintf("  %s %s: %s", words.Number(entry.Count), c.Say("fate."+string(entry.Fate)),
		c.Reason(entry.Reason)), 3
	if step := t.Step(entry.Switch); step != nil {
		line, shown = line+" ("+c.Say("flag.switch", "switch", step.ID, "choices", "on"+strings.Join(step.Options(), "|"))+
			")", 0
	}
	c.tell(line)
	if entry.Fate == clean.Skipped {
		shown = len(entry.Examples)
	}
	for _, p := range entry.Examples[:min(shown, len(entry.Examples))] {
		c.tell(strings.TrimSuffix("    "+c.Say("at-line", "file", p.File, "line", p.Line)+": "+clean.Shorten(p.Text, 80),
			": "))
	}
}
