package recipe

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/parse"
)

// The mask methods that the code treats apart.
const (
	Keyed    = "hmac"
	LastFour = "last-four"
	Base64   = "base64"
)

var methodsByFirmness = []string{Base64, "md5", LastFour, Keyed}

// A Hiding is what keeps one column's values out of the downloads.
type Hiding struct {
	Masks   []int // positions in Steps
	Dropped bool
	Arrives bool // it is among the table's Arrivals; only HidingsAt says so
}

// IsMasked reports whether the column has a mask, in its table or before.
func (h Hiding) IsMasked() bool { return len(h.Masks) > 0 || h.Arrives }

// IsNone reports whether the column is not hidden.
func (h Hiding) IsNone() bool { return !h.IsMasked() && !h.Dropped }

// Hidden finds the masked and the dropped columns, by their origins.
func (t *Table) Hidden() map[string]Hiding {
	hidden := map[string]Hiding{}
	if !t.HidesText() {
		return hidden
	}
	last := t.walk(func(at int, before scope) {
		if mask, isMask := t.Steps[at].Active().Op.(*Mask); isMask {
			origin := before.origin(mask.Column)
			hidden[origin] = Hiding{Masks: append(hidden[origin].Masks, at)}
		}
	})
	for _, name := range t.Output.Drop {
		hidden[last.origin(name)] = Hiding{Masks: hidden[last.origin(name)].Masks, Dropped: true}
	}
	for _, pair := range slices.Backward(t.absorptions()) {
		if own, heir := hidden[pair[0]], hidden[pair[1]]; !heir.IsNone() {
			hidden[pair[0]] = Hiding{Masks: slices.Concat(own.Masks, heir.Masks), Dropped: own.Dropped || heir.Dropped}
		}
	}
	return hidden
}

// absorptions pairs the origins of columns with those of the ones that take their values, in the steps' order.
func (t *Table) absorptions() (pairs [][2]string) {
	t.walk(func(at int, before scope) {
		op := t.Steps[at].Active().Op
		if made := find(MadeOf(op), func(m Made) bool { return m.Absorbs }); made != nil {
			for _, name := range ColumnsOf(op) {
				pairs = append(pairs, [2]string{before.origin(name), before.originOf(t.Steps[at], *made)})
			}
		}
	})
	return pairs
}

// Heir is the origin of the column in which the values of one end up. That is its own, unless a step absorbs it.
func (t *Table) Heir(origin string) string {
	for _, pair := range t.absorptions() {
		if pair[0] == origin {
			origin = pair[1]
		}
	}
	return origin
}

// Masks lists the positions of the steps that mask a column, given its origin.
func (t *Table) Masks(origin string) []int { return t.Hidden()[origin].Masks }

// FirmestMask is the first of a column's masks that cannot be turned back, or else its first, or nil.
func (t *Table) FirmestMask(origin string) (firmest *Step) {
	for _, at := range slices.Backward(t.Masks(origin)) {
		if firmest == nil || t.Steps[at].MaskMethod() != Base64 {
			firmest = &t.Steps[at]
		}
	}
	return firmest
}

// DropsAsBuilt reports whether a column is dropped by the built-in job, for being of no use, and not by a person.
func (t *Table) DropsAsBuilt(name string) bool { return slices.Contains(t.builtin().Output.Drop, name) }

// HidesText reports whether raw lines must stay out of downloads, because they hold masked or dropped values.
func (t *Table) HidesText() bool {
	return len(t.Output.Drop) > 0 || slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Active().IsMask() })
}

func (r *Recipe) hiddenColumns() (columns []Column) {
	for i := range r.Tables {
		t := &r.Tables[i]
		hidden := t.Hidden()
		for _, c := range slices.Concat(t.Columns, t.Lost) {
			if _, is := hidden[c.Name]; is {
				columns = append(columns, c)
			}
		}
	}
	return columns
}

// HiddenLabels lists what the files call the columns that the recipe hides.
func (r *Recipe) HiddenLabels() (labels []string) {
	for _, c := range r.hiddenColumns() {
		labels = append(labels, c.Label()+"/"+c.Name)
	}
	return labels
}

// HidesAHeader reports whether some hidden column is headed by what looks like one of its values.
func (r *Recipe) HidesAHeader() bool {
	return slices.ContainsFunc(r.hiddenColumns(), func(c Column) bool {
		return parse.IsIdentifierAmong([]byte(c.Header), parse.Identifying)
	})
}

// NeedsPassphrase reports whether a step uses the keyed hash.
func (t *Table) NeedsPassphrase() bool {
	return slices.ContainsFunc(t.Steps, func(s Step) bool {
		return s.MaskMethod() == Keyed || SealOf(s.Active().Op).MaskedBy() == Keyed
	})
}

// NeedsPassphrase reports whether any table does.
func (r *Recipe) NeedsPassphrase() bool {
	return slices.ContainsFunc(r.Tables, func(t Table) bool { return t.NeedsPassphrase() })
}

// CheckOf is a value that tells a mistyped passphrase, and is too short to tell the right one.
func CheckOf(passphrase string) string {
	keyed := hmac.New(sha256.New, []byte(passphrase))
	keyed.Write([]byte("hiveprep passphrase check"))
	return hex.EncodeToString(keyed.Sum(nil)[:3])
}

// CheckPassphrase refuses a passphrase other than the one that the recipe was saved with.
func (r *Recipe) CheckPassphrase(passphrase string) error {
	if r.PassphraseCheck != "" && passphrase != "" && r.NeedsPassphrase() && CheckOf(passphrase) != r.PassphraseCheck {
		return notice.New(notice.WrongPassphrase)
	}
	return nil
}

// KeepHiding adds the masks and drops of a recipe that this one replaces. They go
// to the tables of the same files, and are lent to tables with the same columns.
func (r *Recipe) KeepHiding(replaced *Recipe) {
	for _, t := range replaced.Tables {
		t = Clone(t)
		t.forgetLoans()
		builtin, hidden := t.builtin(), t.Hidden()
		kept := Table{Recognised: true, Layout: t.Layout, Seen: t.Seen, Columns: t.Columns, Lost: t.Lost}
		for _, list := range [][]Column{kept.Columns, kept.Lost} {
			for i, c := range list {
				list[i].Guessed, list[i].Misfits = !c.Zone, ""
				for _, at := range hidden[c.Name].Masks {
					if !builtin.hasStep(t.Steps[at]) || t.Steps[at].Choice != "" {
						kept.Steps = append(kept.Steps, Step{Op: &Mask{Column: c.Name, Method: t.Steps[at].MaskMethod()}})
					}
				}
				if hidden[c.Name].Dropped && !t.DropsAsBuilt(c.Name) {
					kept.Output.Drop = append(kept.Output.Drop, c.Name)
				}
			}
		}
		if kept.HidesText() {
			kept.Name = Unique(t.Name, "_", r.isTaken)
			r.Tables = append(r.Tables, kept)
		}
	}
}
