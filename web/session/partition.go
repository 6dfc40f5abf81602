package session

import (
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Partitioning is by a column, by a period of a column of times, or by nothing.
type Partitioning struct{ Column, Period string }

// periods are the ways to partition by a time, as the parts that each derives.
var periods = map[string][]string{"year": {"year"}, "month": {"year", "month"}, "year-month": {"year-month"},
	"day": {"date"}}

// keyStepID begins the id of a step that was added only to make a partition key.
const keyStepID = "partition"

// Partitionings lists the ways to partition a table.
func (s *Session) Partitionings(name string) (ways []Partitioning) {
	spec := s.Recipe().Table(name)
	columns := slices.DeleteFunc(slices.Clone(s.Table(name).Columns), func(c table.Column) bool {
		return slices.ContainsFunc(spec.Steps, func(step recipe.Step) bool {
			return isKeyStep(step) && recipe.Gives(step.Op, c.Name)
		})
	})
	for _, c := range columns {
		for _, period := range []string{"month", "year-month", "day", "year"} {
			if c.Type.IsTime() {
				ways = append(ways, Partitioning{c.Name, period})
			}
		}
	}
	for _, c := range columns {
		if clean.CanPartition(c.Type) && !c.Type.IsTime() {
			ways = append(ways, Partitioning{Column: c.Name})
		}
	}
	return ways
}

// Partitioning is how a table is partitioned. It reports false if that is none of the ways on offer.
func (s *Session) Partitioning(name string) (Partitioning, bool) {
	spec := s.Recipe().Table(name)
	for _, way := range append([]Partitioning{{}}, s.Partitionings(name)...) {
		if slices.EqualFunc(way.keys(spec), spec.Output.Partition, func(a, b string) bool {
			return a != "" && spec.Origin(a) == spec.Origin(b)
		}) {
			return way, true
		}
	}
	return Partitioning{}, false
}

func isKeyStep(step recipe.Step) bool {
	return recipe.Has[*recipe.Derive](step.Op) && strings.HasPrefix(step.ID, keyStepID)
}

// keys names the columns that the table has for the keys, with nothing for each that it has yet to derive.
func (p Partitioning) keys(t *recipe.Table) (keys []string) {
	if p.Column != "" && p.Period == "" {
		return []string{p.Column}
	}
	for _, part := range periods[p.Period] {
		key := ""
		for _, written := range t.Steps {
			step, isDerive := written.Active().Op.(*recipe.Derive)
			isPart := isDerive && step.Part == part && t.Origin(step.Column) == t.Origin(p.Column)
			if isPart && t.Hidden()[t.Origin(step.As)].IsNone() {
				key = t.NameOf(t.Origin(step.As))
			}
		}
		keys = append(keys, key)
	}
	return keys
}

// SetPartition partitions a table.
func (s *Session) SetPartition(name string, way Partitioning) {
	s.editTable(name, func(r *recipe.Recipe, t *recipe.Table) error {
		way.set(r, t)
		return nil
	})
}

func (p Partitioning) set(r *recipe.Recipe, t *recipe.Table) {
	// Without the old keys first, so that their names are free. Those that are needed are made again.
	t.Output.Partition = nil
	removeIdleKeys(r, t)
	keys := p.keys(t)
	for i, part := range periods[p.Period] {
		if keys[i] == "" {
			keys[i] = recipe.Unique(strings.NewReplacer("date", "day", "-", "_").Replace(part), "_", t.HasName)
			id := recipe.Unique(keyStepID+"-"+part, "-", func(id string) bool { return t.Step(id) != nil })
			t.Steps = append(t.Steps, recipe.Step{ID: id, Op: &recipe.Derive{Column: p.Column, Part: part, As: keys[i]}})
		}
	}
	t.Output.Partition = keys
}

// removeIdleKeys removes the steps that made partition keys, unless a person has put their columns to another use.
func removeIdleKeys(r *recipe.Recipe, t *recipe.Table) {
	own := &recipe.Recipe{
		Tables:   r.Tables,
		Analyses: slices.DeleteFunc(slices.Clone(r.Analyses), func(a recipe.Analysis) bool { return a.Suggested }),
	}
	used := own.Mentioned(t)
	t.Steps = slices.DeleteFunc(t.Steps, func(step recipe.Step) bool {
		return isKeyStep(step) && !used[recipe.MadeBy(step)]
	})
}
