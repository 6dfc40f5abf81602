package recipe

import (
	"bytes"
	"cmp"
	"slices"
)

// builtin is the built-in table that this one started as, or an empty one.
func (t *Table) builtin() *Table {
	if job := Builtin(t.Job); job != nil && len(t.Columns) > 1 {
		// A table that was set apart has another name, so its first columns tell.
		same := find(job.Tables, func(b Table) bool {
			return b.Columns[0].Name == t.Columns[0].Name && b.Columns[1].Name == t.Columns[1].Name
		})
		if same != nil {
			return same
		}
	}
	return new(Table)
}

// hasStep reports whether the table has a step that is written the same, whatever its switch.
func (t *Table) hasStep(step Step) bool { return t.sameStep(step) != nil }

func (t *Table) sameStep(step Step) *Step {
	written := func(s Step) []byte {
		s.ID, s.Choice, s.Op = "", "", CloneOp(s.Op)
		SealOf(s.Op).Typed = nil
		return Key(s)
	}
	for _, own := range t.AllSteps() {
		if bytes.Equal(written(*own), written(step)) {
			return own
		}
	}
	return nil
}

// columnSettings is what a person can set on a column.
func columnSettings(c Column) Column {
	if c.Guessed {
		return Column{Guessed: true, Misfits: c.Misfits}
	}
	return Column{Type: c.Type, Spelling: c.Spelling, Misfits: c.Misfits, Cast: c.Cast, Offset: c.Offset,
		TimeZone: c.TimeZone}
}

// IsDecided reports whether a person, or a saved recipe, has set how one of the table's columns is read.
func (t *Table) IsDecided(c Column) bool {
	start := cmp.Or(t.builtin().Column(c.Name), &Column{Guessed: true})
	return !c.Zone && columnSettings(c) != columnSettings(*start)
}

func (t *Table) hasDecisions() bool {
	settings := func(t *Table) []byte {
		return Key(Table{Steps: t.Steps, TableSteps: t.TableSteps, Output: t.Output, SourceFile: t.SourceFile, Bare: t.Bare,
			Lost: t.Lost})
	}
	return !bytes.Equal(settings(t), settings(t.builtin())) || slices.ContainsFunc(t.Columns, t.IsDecided)
}

// translate gives an earlier table's columns the names that they have in its heir, wherever they are
// mentioned. What is left as its columns is those with settings. The others that matter become lost.
func (r *Recipe) translate(t, heir *Table) {
	builtin := t.builtin()
	if t.Job != heir.Job {
		t.keepOnlyOwn(builtin)
	}
	mentioned, renamed := r.Mentioned(t), map[string]string{}
	var kept, lost []Column
	decided := map[string]bool{}
	for _, c := range slices.Concat(t.Columns, t.Lost) {
		isDecided, name := t.IsDecided(c), t.counterpart(c, heir)
		if c.Zone || name == "" && !isDecided && !mentioned[c.Name] {
			continue
		}
		if !isDecided {
			c.Guessed, c.Misfits = true, ""
		}
		was, list := c.Name, &kept
		if name == "" {
			// Under its old name, it could be taken for the column that has this name now.
			name, list = c.Name, &lost
			if heir.Column(name) != nil {
				name = Unique(name+"_before", "_", func(name string) bool {
					return heir.Column(name) != nil || t.Column(name) != nil
				})
			}
		}
		c.Name, renamed[was], decided[name] = name, name, decided[name] || isDecided
		*list = append(*list, c)
	}
	t.Seen = t.sightingsOf(lost, renamed, heir.files())
	for i, name := range t.Bare {
		t.Bare[i] = cmp.Or(renamed[name], name)
	}
	r.follow(t, renamed, func() { t.Columns, t.Lost = kept, lost })
	t.Columns = slices.DeleteFunc(t.Columns, func(c Column) bool { return !decided[c.Name] })
}

// keepOnlyOwn removes the steps and settings that came with a built-in table, but for its masks.
func (t *Table) keepOnlyOwn(builtin *Table) {
	isBuilt := func(s Step) bool { return !s.IsMask() && builtin.hasStep(s) }
	t.Steps, t.TableSteps = slices.DeleteFunc(t.Steps, isBuilt), slices.DeleteFunc(t.TableSteps, isBuilt)
	t.Output.Drop = slices.DeleteFunc(t.Output.Drop, func(name string) bool {
		return slices.Contains(builtin.Output.Drop, name)
	})
	if slices.Equal(t.Output.Partition, builtin.Output.Partition) {
		t.Output.Partition = nil
	}
	if t.Job != "" {
		t.Output.Fields, t.Output.Items, t.Output.Exploded = "", "", nil
	}
}

// sightingsOf is the table's sightings of some columns in some files, under the columns' new names.
func (t *Table) sightingsOf(columns []Column, renamed map[string]string, files map[string]bool) (kept []Sighting) {
	for _, s := range t.Seen {
		s.Files = slices.DeleteFunc(s.Files, func(file string) bool { return !files[file] })
		for i, name := range s.Fields {
			s.Fields[i] = ""
			if slices.ContainsFunc(columns, func(c Column) bool { return c.Name == renamed[name] }) {
				s.Fields[i] = renamed[name]
			}
		}
		if len(s.Files) > 0 && cmp.Or(s.Fields...) != "" {
			kept = append(kept, s)
		}
	}
	return kept
}

// inherit takes the decisions of an earlier table that has been translated for this one.
// Where several tables become one, it lists the settings in which this one's win.
func (t *Table) inherit(from *Table, isFirst bool) (differing []string) {
	for _, c := range from.Columns {
		own, set := t.Column(c.Name), columnSettings(c)
		if !t.IsOpen() || !isFirst && t.IsDecided(*own) {
			if columnSettings(*own) != set {
				differing = append(differing, c.Name)
			}
			continue
		}
		own.Type, own.Spelling, own.Misfits, own.Guessed = set.Type, set.Spelling, set.Misfits, set.Guessed
		own.Cast, own.Offset, own.TimeZone = set.Cast, set.Offset, set.TimeZone
	}
	for _, c := range from.Lost {
		if !slices.ContainsFunc(t.Lost, func(own Column) bool { return own.Name == c.Name }) {
			t.Lost = append(t.Lost, c)
		}
	}
	t.Seen, t.Bare, t.SourceFile = append(t.Seen, from.Seen...), union(t.Bare, from.Bare), t.SourceFile || from.SourceFile
	if isFirst && t.IsOpen() && t.Job == from.Job {
		t.Steps, t.TableSteps, t.Output = from.Steps, from.TableSteps, from.Output
		return differing
	}
	for _, step := range from.AllSteps() {
		if !t.addStep(*step) {
			differing = append(differing, MaskSetting)
		}
	}
	return append(differing, t.Output.merge(from.Output, t.builtin().Output)...)
}

// MaskSetting stands for a column that had two masks, among the settings that differ.
const MaskSetting = "mask"

// addStep adds another table's step, unless it would do again what one of this table's does.
// Of two masks on a column it keeps the firmer, and then reports false.
func (t *Table) addStep(step Step) (agrees bool) {
	if same := t.sameStep(step); same != nil {
		if same.Choice == "" && !step.IsMask() || step.Choice != Off && step.IsMask() {
			same.Choice = step.Choice
		}
		return true
	}
	if own := t.FirmestMask(t.Origin(ColumnOf(step.Op))); step.Active().IsMask() && own != nil {
		ours, theirs := own.MaskMethod(), step.MaskMethod()
		if slices.Index(methodsByFirmness, theirs) > slices.Index(methodsByFirmness, ours) {
			own.Op, own.Choice = &Mask{Column: ColumnOf(own.Op), Method: theirs}, ""
		}
		return ours == theirs
	}
	if t.Step(step.ID) != nil {
		step.ID = ""
	}
	list := t.ListOf(step)
	*list = append(*list, step)
	t.NameSteps()
	return true
}

// ListOf is the list in which a step goes.
func (t *Table) ListOf(step Step) *[]Step {
	if step.IsTableStep() {
		return &t.TableSteps
	}
	return &t.Steps
}

// merge takes the settings of another table where this one has only those that it started with.
func (o *Output) merge(other, start Output) (differing []string) {
	o.Drop = union(o.Drop, other.Drop)
	if len(other.Partition) > 0 && slices.Equal(o.Partition, start.Partition) {
		o.Partition = other.Partition
	}
	if len(other.Partition) > 0 && !slices.Equal(o.Partition, other.Partition) {
		differing = append(differing, "partition")
	}
	o.Name, o.Exact, o.Location = cmp.Or(o.Name, other.Name), o.Exact || other.Exact, cmp.Or(o.Location, other.Location)
	if other.Name != "" && o.Name != other.Name {
		differing = append(differing, "hive-name")
	}
	return differing
}

func union(list, more []string) []string {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
