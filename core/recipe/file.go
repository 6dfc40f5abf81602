package recipe

import (
	"bytes"
	"encoding/json"

	"hiveprep/core/notice"
)

// Version is the file format that this release writes.
const Version = 2

// MaxFileSize bounds a recipe file, in bytes.
const MaxFileSize = 8 << 20

// Save returns the recipe as a file, with every guess frozen.
func (r *Recipe) Save() []byte {
	saved := Clone(*r)
	saved.Version, saved.Saved, saved.Dismissed = Version, true, nil
	for i := range saved.Tables {
		t := &saved.Tables[i]
		t.Guessed, t.Recognised, t.Seen, t.Bare, t.Output.Lent = false, false, nil, nil, nil
		for j := range t.Columns {
			t.Columns[j].Guessed = false
		}
	}
	for i := range saved.Analyses {
		saved.Analyses[i].Suggested = false
	}
	for step := range saved.EveryStep {
		step.Lent, SealOf(step.Op).Typed = "", nil
	}
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(saved); err != nil {
		panic(err) // as in Key
	}
	return file.Bytes()
}

// Looks reports whether a file that starts with head is meant as a recipe.
func Looks(head []byte) bool {
	head = bytes.TrimLeft(head, "\ufeff \t\r\n")
	return bytes.HasPrefix(head, []byte("{")) && bytes.Contains(head, []byte(`"hiveprep"`))
}

// Load reads a recipe file of this version or an earlier one.
func Load(file []byte) (*Recipe, error) {
	file = bytes.TrimPrefix(file, []byte("\ufeff"))
	var head struct {
		Version int `json:"hiveprep"`
	}
	if err := json.Unmarshal(file, &head); err != nil {
		return nil, notice.From(err, notice.BadRecipe)
	}
	if head.Version < 1 || head.Version > Version {
		return nil, notice.New(notice.RecipeVersion, "version", head.Version, "known", Version)
	}
	decoder, r := json.NewDecoder(bytes.NewReader(file)), new(Recipe)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(r); err != nil {
		return nil, notice.From(err, notice.BadRecipe)
	}
	if r.Version == 1 {
		r.upgradeVersion1()
	}
	r.Saved = len(r.Tables) > 0 // one with only hints for reading leaves the tables to be guessed
	return r, r.Check()
}
