package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

type mapCommand struct {
	Recipe    string `required:"" placeholder:"NAME|FILE" help:"A built-in job (video, log, access-log, retail) or a recipe file."`
	Table     string `placeholder:"NAME" help:"Which of the recipe's tables the lines belong to. By default, the first."`
	Positions uint8  `placeholder:"N" help:"Pass this many leading tab-separated fields through, as a kit's cluster scripts need."`
	formulaFlags
	passphraseFlag
}

func (*mapCommand) Help() string {
	return `It guesses nothing and runs row steps only. Counts go to stderr as Hadoop counters.

Example:

    hiveprep map --recipe video < raw.txt > video.txt`
}

func (cmd *mapCommand) Run(c *console) error {
	r, err := readRecipe(cmd.Recipe)
	if err != nil {
		return err
	}
	m := job.Mapper{Table: r.Table(cmd.Table), Positions: int(cmd.Positions)}
	if cmd.Table == "" && len(r.Tables) > 0 {
		m.Table = &r.Tables[0]
	}
	if m.Table == nil {
		var names []string
		for _, t := range r.Tables {
			names = append(names, t.Name)
		}
		return notice.New(notice.WhichTable, "tables", strings.Join(names, ", "))
	}
	if err := cmp.Or(cmd.addSteps([]*recipe.Table{m.Table}), cmd.release(r)); err != nil {
		return err
	}
	if m.Passphrase, err = cmd.passphrase(); err != nil {
		return err
	}
	if err := r.CheckPassphrase(m.Passphrase); err != nil {
		return err
	}
	ledger, err := m.Run(c.ctx, c.stdin(), c.out)
	if err != nil {
		return err
	}
	count := func(name string, n int64) { c.tell(fmt.Sprintf("reporter:counter:hiveprep,%s,%d", name, n)) }
	counts := ledger.Counts()
	count("read", counts.Read)
	count("kept", counts.Kept)
	count("filtered", counts.Filtered)
	count("rejected", counts.Rejected)
	count("skipped", counts.Skipped)
	if counts.Added > 0 {
		count("added", counts.Added)
	}
	byReason := map[string]int64{} // not by column: Hadoop allows a job only 120 counters
	for _, entry := range ledger.Entries() {
		byReason[string(entry.Fate)+" "+entry.ID] += entry.Count
	}
	for _, name := range slices.Sorted(maps.Keys(byReason)) {
		count(name, byReason[name])
	}
	return nil
}
