package answer

import (
	"slices"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/recipe"
	"hiveprep/core/table"
)

// A Period is the step from one label of a line to the next. An analysis has no row for a period
// in which nothing happened, so its chart needs this to tell an outage from a steady rate.
type Period struct {
	Unit Unit `json:"unit"`
	Zero bool `json:"zero,omitempty"` // a period without a row has the value zero; otherwise it has none
}

// A Unit is the length of a period.
type Unit string

// The units. Whole is for a label that is a whole number, such as a year or an hour of the day.
const (
	Whole  Unit = "whole"
	Minute Unit = "minute"
	Hour   Unit = "hour"
	Day    Unit = "day"
	Month  Unit = "month"
	Year   Unit = "year"
)

// partUnits has the unit of each list of parts that can label a line.
var partUnits = map[string]Unit{
	"minute-start": Minute, "hour-start": Hour, "date": Day, "month-start": Month,
	"year": Whole, "month": Whole, "day": Whole, "hour": Whole, "clock-hour": Whole,
	"year month": Month, "year month day": Day, "year month day hour": Hour, "date hour": Hour, "date clock-hour": Hour,
}

// Period finds the period of an analysis's line, or returns nil if its labels have no step.
func (k *Asker) Period(r *recipe.Recipe, a recipe.Analysis, answer *Answer) *Period {
	if a.Chart.Kind != recipe.Line {
		return nil
	}
	a = a.Active()
	source, plan := k.unfold(r, a.From, a.Plan)
	keys, zeros := lastGroup(plan)
	grouped := true
	var labels []int
	var parts []string
	for _, name := range a.Chart.Label {
		at := table.Find(answer.Columns, name)
		if at < 0 {
			return nil
		}
		part, t := k.partOf(r, name, source, plan), answer.Columns[at].Type
		// A file may come with its dates already in parts. Only the names tell a month from a quarter.
		if part == "" && len(a.Chart.Label) > 1 && t.Kind == table.Date {
			part = "date"
		} else if part == "" && len(a.Chart.Label) > 1 && t.IsWhole() && name != "date" {
			part = name
		}
		labels, parts = append(labels, at), append(parts, part)
		grouped = grouped && keys[name]
	}
	unit := partUnits[strings.Join(parts, " ")]
	if unit == "" && grouped && len(labels) == 1 {
		unit = plainUnit(answer, labels[0])
	}
	if unit == "" {
		return nil
	}
	return &Period{Unit: unit, Zero: grouped && zeros[a.Chart.Value]}
}

// unfold follows a plan back through the analyses that it builds on, to a table. The table is nil if it has no files.
// The plan has been run, so it is not circular.
func (k *Asker) unfold(r *recipe.Recipe, from string, plan []recipe.Step) (Table, []recipe.Step) {
	t, a := k.tables[from], r.Analysis(from)
	if t != nil || a == nil {
		return t, plan
	}
	earlier := a.Active()
	return k.unfold(r, earlier.From, slices.Concat(earlier.Plan, plan))
}

// partOf is the part of a time that a column was derived as, in a plan or else in its table's steps.
func (k *Asker) partOf(r *recipe.Recipe, column string, source Table, plan []recipe.Step) string {
	for _, step := range slices.Backward(plan) {
		switch op := step.Op.(type) {
		case *recipe.Derive:
			if op.As == column {
				return op.Part
			}
		case *recipe.Group:
			if !slices.Contains(op.Columns, column) {
				return ""
			}
		}
		if link := recipe.LinkOf(step.Op); slices.Contains(link.Bring, column) {
			// A lookup in a table that has no files brings nothing.
			if other, otherPlan := k.unfold(r, *link.Table, nil); other != nil {
				return k.partOf(r, column, other, otherPlan)
			}
		}
	}
	formerly := source.Formerly()
	isColumn := func(name string) bool {
		return name == column || formerly[name] == column || formerly[column] == name
	}
	for _, step := range slices.Backward(source.Steps()) {
		switch op := step.Active().Op.(type) {
		case *recipe.Derive:
			if isColumn(op.As) {
				return op.Part
			}
		case *clean.Retype, *recipe.Mask:
			if isColumn(recipe.ColumnOf(op)) {
				return ""
			}
		case *clean.Compute:
			if isColumn(op.As) {
				return ""
			}
		}
	}
	return ""
}

// lastGroup finds the columns that are keys of a plan's last group, and those that would be zero for a key with no row.
func lastGroup(plan []recipe.Step) (keys, zeros map[string]bool) {
	keys, zeros = map[string]bool{}, map[string]bool{}
	for _, step := range plan {
		// Once groups have been dropped, a period without a row may have had any value.
		dropsGroups := false
		switch op := step.Op.(type) {
		case *recipe.Group:
			clear(keys)
			clear(zeros)
			for _, key := range op.Columns {
				keys[key] = true
			}
			for _, aggregate := range op.Aggregates {
				zeros[aggregate.As] = slices.Contains([]string{"count", "distinct", "sum"}, aggregate.Function)
			}
		case *recipe.Derive:
			keys[op.As], zeros[op.As] = keys[op.Column], false
		case *recipe.Filter:
			dropsGroups = !keys[op.Column] // a filter on a key is the same as one before the group
		case *recipe.Top:
			dropsGroups = op.N > 0
		case *recipe.Join:
			dropsGroups = !op.Left
		}
		for _, name := range recipe.LinkOf(step.Op).Bring {
			keys[name], zeros[name] = false, false
		}
		if dropsGroups {
			clear(zeros)
		}
	}
	return keys, zeros
}

// plainUnit is the unit of a label that was not derived. For a time it is the longest unit that every value starts,
// so that figures dated the first of each month are not drawn as zero on the other days.
func plainUnit(answer *Answer, label int) Unit {
	t := answer.Columns[label].Type
	if t.IsWhole() {
		return Whole
	}
	if !t.IsTime() {
		return ""
	}
	times := map[string]bool{}
	for _, row := range answer.Rows {
		if cell := row[label]; cell != nil && t.Kind == table.Date {
			times[*cell+" 00:00:00"] = true
		} else if cell != nil {
			times[*cell] = true
		}
	}
	for _, start := range []struct {
		unit   Unit
		ending string
		least  int // two firsts of a month could be chance
	}{
		{Year, "-01-01 00:00:00", 3}, {Month, "-01 00:00:00", 3},
		{Day, " 00:00:00", 1}, {Hour, ":00:00", 1}, {Minute, ":00", 1},
	} {
		fits := len(times) >= start.least
		for time := range times {
			fits = fits && strings.HasSuffix(time, start.ending)
		}
		if fits {
			return start.unit
		}
	}
	return ""
}
