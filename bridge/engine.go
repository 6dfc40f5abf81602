package bridge

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"hiveprep/core/answer"
	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/kit"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sample"
	"hiveprep/core/source"
)

// sampleRows is the size of the page's samples.
const sampleRows = 5000

// An Engine owns the tables and answers the page, one request at a time.
type Engine struct {
	Host job.Host
	// Files holds the bytes of the page's files by id. The host adds them; a load of no files drops them.
	Files map[int]source.File

	job        *job.Job
	generation int
}

// Answer carries out a request. A download's bytes come back as a file.
func (e *Engine) Answer(ctx context.Context, r Request) (reply Reply, download *source.File) {
	err := ctx.Err()
	switch {
	case err != nil:
	case r.Load != nil:
		err = e.load(ctx, r.Load, &reply)
	case r.Sort != nil:
		err = e.sort(r.Sort, &reply)
	case r.WarmUp:
		err = e.warmUp(ctx)
	case e.job == nil:
		err = notice.New(notice.NothingRead)
	case r.Download != nil:
		download, err = e.download(ctx, r.Download)
	default:
		err = e.inspect(ctx, r, &reply)
	}
	if reasons, ok := errors.AsType[job.NothingRead](err); ok {
		reply.LeftOut, err = reasons, notice.New(notice.NothingRead)
	}
	reply.ID = r.ID
	switch {
	case err != nil && ctx.Err() != nil:
		reply.Fault, download = notice.New(notice.Cancelled), nil
	case err != nil:
		reply.Fault, download = notice.From(err, notice.Failed), nil
	case download != nil:
		reply.Text = download.Name
	}
	return reply, download
}

// files finds the bytes of the page's files, and makes those of a sample.
func (e *Engine) files(list []File) (files []source.File) {
	for _, f := range list {
		if _, have := e.Files[f.ID]; !have {
			for _, made := range sample.Files(f.Sample, sampleRows, 1) {
				if made.Name == f.Name {
					e.Files[f.ID] = made
				}
			}
		}
		file := e.Files[f.ID]
		file.Name = f.Name
		files = append(files, file)
	}
	return files
}

func (e *Engine) sort(list []File, reply *Reply) error {
	files := e.files(list)
	data, dropped, err := job.TakeRecipe(files)
	for i, file := range files {
		if slices.Contains(data, file) {
			reply.Files = append(reply.Files, list[i])
		}
	}
	reply.Recipe = dropped
	return err
}

func (e *Engine) load(ctx context.Context, l *Load, reply *Reply) error {
	if len(l.Files) == 0 {
		e.job, e.Files, reply.Recipe = nil, map[int]source.File{}, l.Recipe
		return nil
	}
	request := job.Request{Files: e.files(l.Files), Recipe: l.Recipe, Passphrase: l.Passphrase, KeepBroken: true}
	next, err := e.Host.Load(ctx, request, e.job)
	if err == nil {
		reply.Answers, err = next.Answers(ctx)
	}
	if err == nil {
		err = l.Required.check(next, reply.Answers)
	}
	if err != nil {
		return err
	}
	if e.job == nil || next.Tables[0] != e.job.Tables[0] {
		e.generation++
	}
	e.job, reply.Recipe, reply.LeftOut, reply.Generation = next, next.Recipe, next.LeftOut, e.generation
	for _, t := range next.Tables {
		described := Table{
			Summary: t.Summary(), Before: t.Program.Before, Dropped: clean.Plain(t.Program.Columns[t.Program.Written:]),
		}
		if err := t.Refusal(); err != nil {
			described.Refusal = notice.From(err, notice.Failed)
		}
		reply.Tables = append(reply.Tables, described)
	}
	return nil
}

func (r Required) check(j *job.Job, answers []answer.Answer) error {
	for _, answer := range answers {
		if answer.ID == r.Analysis && answer.Problem != nil {
			return answer.Problem
		}
	}
	for _, broken := range cmp.Or(j.Table(r.Table), new(job.Table)).Broken {
		if broken.Step == r.Step && !clean.IsExposure(broken.Why) { // that is mended once the step is there
			return broken.Why.With("step", "")
		}
	}
	return nil
}

func (e *Engine) inspect(ctx context.Context, r Request, reply *Reply) (err error) {
	switch {
	case r.Save:
		if e.job.Recipe.HidesAHeader() && e.job.Refusal() != nil { // a row taken for a header must not be stored
			return e.job.Refusal()
		}
		reply.Text = string(e.job.SaveRecipe())
		return nil
	case r.Page != nil:
		reply.Page, err = e.job.Page(ctx, *r.Page)
		return err
	}
	t, err := e.job.Choose(r.table())
	switch {
	case err != nil:
	case r.Profile != nil:
		reply.Profiles, err = t.Profiles(ctx, r.Profile.FirstColumn, r.Profile.Columns)
	case r.Trial != nil:
		reply.Preview, err = t.Preview(ctx, r.Trial.Step.ID, r.Trial.Step.Op)
	case r.Audit != "":
		reply.Audit, err = t.Audit(ctx)
	case t.Refusal() != nil:
		err = t.Refusal()
	case r.FileDDL != "":
		reply.Text, err = kit.FileDDL(ctx, t)
	default:
		reply.Text = kit.DDL(t)
		reply.Partitions, err = t.Partitions(ctx)
	}
	return err
}

// table names the one that a request for details is about.
func (r Request) table() string {
	return cmp.Or(r.Audit, r.Output, r.FileDDL, cmp.Or(r.Profile, new(answer.PageRequest)).Table,
		cmp.Or(r.Trial, new(Trial)).Table)
}

func (e *Engine) download(ctx context.Context, d *Download) (*source.File, error) {
	name, write := kit.ZipName,
		func(w io.Writer) error { return kit.Zip(ctx, e.job, e.Host.Scratch, w, d.Language.Notice) }
	switch t := e.job.Table(d.Name); {
	case d.Kind == Kit:
	case d.Kind == Recipe:
		name, write = "recipe.json", func(w io.Writer) error {
			_, err := w.Write(e.job.SaveRecipe())
			return cmp.Or(e.job.Refusal(), err)
		}
	case d.Kind == CSV:
		name, write = d.Name+".csv", func(w io.Writer) error { return e.job.WriteCSV(ctx, d.Name, w) }
	case t == nil:
		return nil, notice.New(notice.MissingTable, "table", d.Name)
	case d.Kind == NotKept:
		name, write = kit.NotKeptName(t), func(w io.Writer) error { return t.WriteNotKept(ctx, w, d.Language.Reason) }
	default:
		name, write = kit.FileName(t), func(w io.Writer) error { return t.WriteText(ctx, w) }
	}
	file, err := e.Host.Scratch.Write(name, write)
	return &file, err
}

// warmUp runs the samples while the person reaches for a file. A browser compiles
// a function when it is first called, and well only once it has run for a while.
func (e *Engine) warmUp(ctx context.Context) error {
	const rows, copies = 1000, 64
	host := job.Host{Workers: 1, Progress: e.Host.Progress}
	var tables []*job.Table
	for _, kind := range []string{"video", "log", "retail", "orders", "access-log"} {
		files := sample.Files(kind, rows, 1)
		once, err := io.ReadAll(files[0].Reader())
		if err != nil {
			return err
		}
		files[0] = source.FromBytes(files[0].Name, bytes.Repeat(once, min(copies, 6<<20/len(once))))
		j, err := host.Load(ctx, job.Request{Files: files}, nil)
		if err != nil {
			return err
		}
		answers, err := j.Answers(ctx)
		if err = cmp.Or(err,
			json.Unmarshal(recipe.Key(Reply{
				Recipe: j.Recipe, Answers: answers, Tables: []Table{{Summary: j.Tables[0].Summary()}},
			}), new(Reply))); err != nil {
			return err
		}
		tables = append(tables, j.Tables[0])
	}
	for _, t := range tables {
		if err := t.WriteText(ctx, io.Discard); err != nil {
			return err
		}
	}
	return nil
}
