package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"strings"

	"hiveprep/chart"
	"hiveprep/core/answer"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/words"
)

type reportCommand struct {
	JSON bool   `help:"Print the counts and every row of every analysis as JSON."`
	HTML string `placeholder:"FILE" help:"Write the charts as one HTML file."`
	inputFlags
	rankFlags
}

func (*reportCommand) Help() string {
	return `Examples:

    hiveprep report crawl/ -n 5 --category Comedy --ties rank
    hiveprep report access.log.gz --html report.html
    zcat old.log.gz | hiveprep report --json`
}

func (cmd *reportCommand) Run(c *console) error {
	c.inputs = statAll(cmd.Recipe, cmd.PassphraseFile)
	j, _, err := cmd.load(c, job.Request{}, nil)
	if err != nil {
		return err
	}
	c.tellAccount(j, j.Tables...)
	if err := cmd.apply(c, j); err != nil {
		return err
	}
	if cmd.JSON {
		if err := cmp.Or(c.tellUnanswered(j), j.WriteReport(c.ctx, c.out)); err != nil || cmd.HTML == "" {
			return err
		}
	}
	answers, err := j.Answers(c.ctx)
	if err != nil {
		return err
	}
	var tables []answer.Summary
	for _, t := range j.Tables {
		tables = append(tables, t.Summary())
	}
	if cmd.HTML != "" {
		return c.createOutput(cmd.HTML, func(w io.Writer) error {
			_, err := io.WriteString(w, chart.Report(c.Language, j.Recipe, tables, answers))
			return err
		})
	}
	out := bufio.NewWriter(c.out)
	justShown := isTerminal(c.out) && isTerminal(c.err)
	for i := 0; i < len(tables) && !justShown; i++ {
		printLine(out, tables[i].Name+": "+c.Counts(tables[i].Counts))
	}
	for i := range answers {
		printAnswer(out, c, j.Recipe, &answers[i])
	}
	return out.Flush()
}

// printLine leaves its error for Flush.
func printLine(out *bufio.Writer, line string) {
	_, _ = out.WriteString(strings.TrimRight(words.Visible(line), " ") + "\n")
}

func printAnswer(out *bufio.Writer, c *console, r *recipe.Recipe, answer *answer.Answer) {
	const barWidth, labelWidth, maxRows = 28, 40, 400
	a := *r.Analysis(answer.ID)
	printLine(out, "")
	printLine(out, c.Title(r, a, answer)+"  ["+a.ID+"]")
	if answer.Problem != nil {
		printLine(out, "  "+c.withFlag(answer.Problem))
		return
	}
	answer.Rows = answer.Rows[:min(len(answer.Rows), maxRows)]
	for _, panel := range chart.Panels(c.Language, a.Chart, answer) {
		if panel.Title != "" {
			printLine(out, "  "+panel.Title)
		}
		low, high := panel.Extent()
		labels, amounts := 0, 0
		for _, p := range panel.Points {
			labels, amounts = max(labels, min(chart.Width(p.Label), labelWidth)), max(amounts, len(p.Amount))
		}
		for _, p := range panel.Points {
			label, eighths := chart.Fit(p.Label, labelWidth), int(math.Ceil(8*barWidth*math.Abs(p.Value)/max(high, -low)))
			bar := strings.Repeat("█", eighths/8) + strings.Split(" ▏▎▍▌▋▊▉", "")[eighths%8]
			printLine(out, fmt.Sprintf("  %4s  %s%*s  %*s  %s", p.Rank, label, max(0, labels-chart.Width(label)), "", amounts,
				p.Amount, bar))
		}
	}
	if len(answer.Rows) < answer.Total {
		printLine(out, "  "+c.Say("more-rows", "shown", len(answer.Rows), "total", answer.Total))
	}
	for _, remark := range chart.Remarks(c.Language, r, answer) {
		printLine(out, "  "+remark)
	}
}
