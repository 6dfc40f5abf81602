package job

import (
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// The tables run on the recipe as it was typed. The job's own copy is the one that
// is written out, so it has the values of hidden columns masked or withheld.

func (j *Job) sealTables() {
	j.Recipe = new(recipe.Clone(*j.Recipe))
	j.Recipe.TraceMasks()
	for i := range j.Recipe.Tables {
		spec := &j.Recipe.Tables[i]
		t := j.Table(spec.Name)
		if t == nil {
			spec.Steps = clean.SealedUnread(spec)
			continue
		}
		spec.Steps = t.Program.Sealed(&t.Tally)
		for at, step := range spec.Steps {
			if op := step.Active().Op; recipe.SealOf(op).IsWithheld() && !t.isBroken(step.ID) {
				t.Notices = append(t.Notices, notice.New(notice.NotSaved, "table", t.Name(), "column", hiddenColumn(spec, at)))
			}
		}
	}
}

// hiddenColumn names the first hidden column that the row step at a position reads.
func hiddenColumn(spec *recipe.Table, at int) string {
	hidingOf := spec.HidingsAt(at)
	names := recipe.ColumnsOf(spec.Steps[at].Active().Op)
	return append(slices.DeleteFunc(names, func(name string) bool { return hidingOf(name).IsNone() }), "…")[0]
}

// sealAnalyses has each test of a masked column compare masked values, or notes why it cannot.
func (j *Job) sealAnalyses() {
	j.faults = map[*recipe.Step]*notice.Notice{}
	j.Recipe.TraceMasks()
	j.Recipe.EachTest(func(step *recipe.Step, spec *recipe.Table, origin string) {
		recipe.Reveal(step.Op)
		test := recipe.ConditionOf(step.Op)
		hiding, isHidden := spec.Hidden()[origin]
		isHidden = isHidden || len(spec.Arrivals()[origin]) > 0
		var cover clean.Cover
		switch t := j.Table(spec.Name); {
		case !isHidden && spec.MadeFromMasks()[origin] && clean.Reveals(step.Op, hiding):
			cover.Seal(step.Op)
		case !isHidden && spec.Job == "":
			recipe.KeepTyped(step.Op) // so that a later mask does not take it for a masked value
		case isHidden && test.Value != "" && test.Masked == "" && (hiding.Dropped || t == nil):
			cover.Seal(step.Op)
		case t != nil:
			cover = t.Program.CoverOf(origin, len(spec.Steps))
		}
		j.faults[step] = cover.Adapt(step.Op)
	})
	for i, a := range j.Recipe.Analyses {
		for _, step := range a.Plan {
			if test := recipe.ConditionOf(step.Op); test.Masked != "" && test.Typed != nil && test.Typed[0] != "" {
				j.Recipe.Analyses[i].Title = strings.ReplaceAll(j.Recipe.Analyses[i].Title, test.Typed[0], "…")
			}
		}
	}
}

// checkJoins notes the joins whose keys masks have made unfit to be matched.
func (j *Job) checkJoins() {
	j.Recipe.EachMatch(func(step *recipe.Step, pair int, own, other recipe.Source) {
		ownCover, hasOwn := j.coverOf(own)
		otherCover, hasOther := j.coverOf(other)
		if link := recipe.LinkOf(step.Op); hasOwn && hasOther && j.faults[step] == nil {
			column := recipe.ColumnsOf(step.Op)[pair]
			j.faults[step] = clean.CheckMatch(column, ownCover, *link.Table, link.Keys[pair], otherCover)
		}
	})
}

// coverOf reports false for a column of a table that has no files, or that the table lacks.
func (j *Job) coverOf(source recipe.Source) (clean.Cover, bool) {
	if source.Table == nil {
		return clean.Cover{}, true
	}
	t := j.Table(source.Table.Name)
	if t == nil || t.Program.Find(source.Name) < 0 {
		return clean.Cover{}, false
	}
	return t.Program.CoverOf(source.Table.Origin(source.Name), len(source.Table.Steps)), true
}

// faultOf says why an analysis cannot run as it is written, or is nil.
func (j *Job) faultOf(a recipe.Analysis) error {
	for _, step := range j.Recipe.Steps(a.ID) {
		if fault := j.faults[step]; fault != nil {
			return fault
		}
		if err := step.CheckKeys(); err != nil {
			return err
		}
	}
	return nil
}

// strayKey refuses the first analysis that has a key which its operation does not read.
func (j *Job) strayKey() error {
	for _, a := range j.Recipe.Analyses {
		for _, step := range a.Active().Plan {
			if err := step.CheckKeys(); err != nil {
				return notice.From(err, "").With("analysis", a.ID)
			}
		}
	}
	return nil
}
