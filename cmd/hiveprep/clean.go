package main

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"hiveprep/core/job"
	"hiveprep/core/kit"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

type cleanCommand struct {
	Output      string            `short:"o" required:"" placeholder:"DIR" help:"The folder for the kit."`
	Format      string            `enum:",text,orc" default:"" placeholder:"text|orc" help:"Of the data files. By default the recipe's, else text."`
	Force       bool              `help:"Use a folder that is not empty. An earlier kit in it is replaced, and nothing else is touched."`
	MaxRejected string            `default:"10%" placeholder:"PERCENT" help:"Exit with status 3 if more of a table than this is rejected (${default})."`
	Database    string            `placeholder:"NAME" help:"That the scripts use (hiveprep)."`
	TableName   map[string]string `placeholder:"TABLE=NAME" help:"Give a table another name in Hive."`
	ExactNames  bool              `help:"Name the tables in Hive without _orc."`
	Location    map[string]string `placeholder:"TABLE=PATH" help:"Make a table EXTERNAL, with its files in this folder."`
	Existing    string            `enum:",stop,add,replace" default:"" placeholder:"stop|add|replace" help:"What the load does about rows that are already in Hive. By default the recipe's, else stop."`
	NotKept     string            `placeholder:"DIR" help:"Also write each table's rows that were not kept, as CSV, into this folder."`
	inputFlags
	rankFlags
}

func (*cleanCommand) Help() string {
	return `Examples:

    hiveprep clean crawl/ user.txt -o kit
    hiveprep clean access.log* -o kit --format orc
    hiveprep clean march.csv --recipe kit/recipe.json -o kit-march`
}

func (cmd *cleanCommand) Run(c *console) error {
	allowed, err := strconv.ParseFloat(strings.TrimSuffix(cmd.MaxRejected, "%"), 64)
	if err != nil || !(allowed >= 0 && allowed <= 100) { // so written, it refuses NaN
		return notice.New(notice.BadSetting, "setting", "--max-rejected", "value", cmd.MaxRejected, "allowed", "0% … 100%")
	}
	folder, err := c.newKitFolder(cmd.Output, cmd.Force)
	if err != nil {
		return err
	}
	j, files, err := cmd.load(c, job.Request{Edit: cmd.editOutput}, cmd.earlierOutput(folder))
	if err != nil {
		return err
	}
	c.tellAccount(j, j.Tables...)
	if err := cmd.apply(c, j); err != nil {
		return err
	}
	if err := c.tellUnanswered(j); err != nil {
		return err
	}
	defer folder.discard()
	if err := kit.Write(c.ctx, j, folder.create, c.Notice); err != nil {
		return unwritable(cmd.Output, err)
	}
	if err := cmp.Or(checkUnchanged(files), c.ctx.Err()); err != nil {
		return err
	}
	if err := folder.commit(); err != nil {
		return err
	}
	c.tell(c.Say("kit-written", "folder", cmd.Output))
	for _, t := range j.Tables {
		partitions, _ := t.Partitions(c.ctx) // the kit has met any fault
		if warning := job.KeyWarning(partitions); warning != nil {
			c.tell(c.Notice(warning))
		}
		counts := t.Ledger.Counts()
		if cmd.NotKept != "" {
			if err := cmp.Or(os.MkdirAll(cmd.NotKept, 0o777), c.createOutput(filepath.Join(cmd.NotKept, kit.NotKeptName(t)),
				func(w io.Writer) error { return t.WriteNotKept(c.ctx, w, c.Reason) })); err != nil {
				return err
			}
		}
		if share := 100 * float64(counts.Rejected) / float64(max(1, counts.Read-counts.Skipped)); share > allowed {
			c.tell(c.Say("too-many-rejected", "table", t.Name(), "percent", fmt.Sprintf("%.3g", share)))
			err = exitStatus(incomplete)
		}
	}
	if unread := j.Unread(); len(unread) > 0 {
		c.tell(c.Say("files-unread", "count", len(unread), "file", unread[0].Args["file"]))
		err = exitStatus(incomplete)
	}
	return err
}

// earlierOutput is what the same command wrote before, which must not come back as input.
func (cmd *cleanCommand) earlierOutput(folder *kitFolder) []fs.FileInfo {
	var paths []string
	for _, name := range folder.earlier {
		paths = append(paths, filepath.Join(folder.path, name))
	}
	notKept, _ := os.ReadDir(cmd.NotKept) // there may be no such folder
	for _, entry := range notKept {
		if strings.HasSuffix(entry.Name(), job.NotKeptSuffix) {
			paths = append(paths, filepath.Join(cmd.NotKept, entry.Name()))
		}
	}
	return statAll(paths...)
}

func (cmd *cleanCommand) editOutput(r *recipe.Recipe) error {
	r.Format, r.Database = cmp.Or(cmd.Format, r.Format), cmp.Or(cmd.Database, r.Database)
	r.Existing = cmp.Or(cmd.Existing, r.Existing)
	for i := range r.Tables {
		r.Tables[i].Output.Exact = r.Tables[i].Output.Exact || cmd.ExactNames
	}
	return cmp.Or(
		setOutputs(r, cmd.TableName, func(o *recipe.Output, name string) { o.Name = name }),
		setOutputs(r, cmd.Location, func(o *recipe.Output, path string) { o.Location = path }))
}

func setOutputs(r *recipe.Recipe, byTable map[string]string, set func(*recipe.Output, string)) error {
	for name, value := range byTable {
		if r.Table(name) == nil {
			return notice.New(notice.MissingTable, "table", name)
		}
		set(&r.Table(name).Output, value)
	}
	return nil
}
