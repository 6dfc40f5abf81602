package main

import "hiveprep/core/job"

type rowsCommand struct {
	Table string `placeholder:"NAME" help:"Which table, if there are several."`
	Raw   bool   `help:"Give every cell as the untrimmed text that was read, with no steps but masks."`
	inputFlags
}

func (*rowsCommand) Help() string {
	return `Examples:

    hiveprep rows export.csv --type zip=string | head
    hiveprep rows retail/ --table store_review`
}

func (cmd *rowsCommand) Run(c *console) error {
	j, _, err := cmd.load(c, job.Request{Raw: cmd.Raw, NoAnalyses: true}, nil)
	if err != nil {
		return err
	}
	t, err := j.Choose(cmd.Table)
	if err != nil {
		return err
	}
	c.tellAccount(j, t)
	return t.WriteJSON(c.ctx, c.out)
}
