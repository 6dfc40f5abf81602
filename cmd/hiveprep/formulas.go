package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// formulaFlags add row steps, in the order in which they are given.
type formulaFlags struct {
	Derive  placedTexts `group:"Cleaning" placeholder:"NAME=EXPR" help:"Add or replace a column, in HiveQL."`
	Where   placedTexts `group:"Cleaning" placeholder:"EXPR" help:"Keep the rows for which a HiveQL condition is true."`
	Release []string    `group:"Cleaning" placeholder:"COLUMN" help:"Write it though made from a masked one."`
}

// placedTexts are the values of a repeated flag, each with its place on the command line.
type placedTexts struct {
	texts []string
	left  []int // the arguments that follow each
}

// Decode takes the next value. A formula may begin with a minus sign.
func (p *placedTexts) Decode(ctx *kong.DecodeContext) error {
	next := ctx.Scan.Peek()
	if next.IsEOL() || strings.HasPrefix(next.String(), "--") {
		_, err := ctx.Scan.PopValue("formula")
		return err
	}
	p.texts = append(p.texts, ctx.Scan.Pop().String())
	p.left = append(p.left, ctx.Scan.Len())
	return nil
}

func (f *formulaFlags) operations() ([]recipe.Operation, error) {
	var ops []recipe.Operation
	left := map[recipe.Operation]int{}
	for i, text := range f.Derive.texts {
		name, formula, isNamed := strings.Cut(text, "=")
		if !isNamed {
			return nil, notice.New(notice.BadDerive)
		}
		op := &clean.Compute{As: strings.TrimSpace(name), Formula: recipe.NewFormula(strings.TrimSpace(formula))}
		ops, left[op] = append(ops, op), f.Derive.left[i]
	}
	for i, text := range f.Where.texts {
		op := &clean.Where{Formula: recipe.NewFormula(text)}
		ops, left[op] = append(ops, op), f.Where.left[i]
	}
	slices.SortFunc(ops, func(a, b recipe.Operation) int { return left[b] - left[a] })
	return ops, nil
}

// addSteps puts each step after those of every table that has the columns which it reads.
// If none has them all, it goes to the one that lacks fewest, whose refusal names what is missing.
func (f *formulaFlags) addSteps(tables []*recipe.Table) error {
	ops, err := f.operations()
	for _, op := range ops {
		lacking := func(t *recipe.Table) int { return len(slices.DeleteFunc(recipe.ColumnsOf(op), t.HasName)) }
		nearest := slices.MinFunc(tables, func(a, b *recipe.Table) int { return cmp.Compare(lacking(a), lacking(b)) })
		for _, t := range tables {
			if t == nearest || lacking(t) == 0 {
				t.Steps = append(t.Steps, recipe.Step{Op: recipe.CloneOp(op)})
				t.NameSteps()
			}
		}
	}
	return err
}

func (f *formulaFlags) release(r *recipe.Recipe) (err error) {
	for _, name := range f.Release {
		err = cmp.Or(err, changeTables(r, name, func(t *recipe.Table) { t.Release(name) }))
	}
	return err
}

// tablesWithFiles lists those of a recipe whose files have been found.
func tablesWithFiles(r *recipe.Recipe) (tables []*recipe.Table) {
	for i, t := range r.Tables {
		if t.Seen != nil {
			tables = append(tables, &r.Tables[i])
		}
	}
	return tables
}
