package recipe

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"hiveprep/core/notice"
)

// commonKeys are those that any step may have.
var commonKeys = []string{"op", "id", "choice", "choices", "lent", "typed"}

// ownKeys lists the keys that each operation reads.
var ownKeys = map[string][]string{
	Rename:  {"column", "as"},
	Retype:  {"column", "type", "spelling", "misfits"},
	Trim:    {"column"},
	Replace: {"column", "find", "with", "masked"},
	Split:   {"column", "separator"},
	Gather:  {"column", "separator"},
	Filter:  {"column", "test", "value", "asText", "masked", "pick"},
	Derive:  {"column", "as", "first", "part", "test", "value", "asText", "masked"},
	Mask:    {"column", "method"},
	Dedupe:  {"columns", "method", "column"},
	Rekey:   {"column"},
	Exists:  {"columns", "table", "keys"},
	Explode: {"column"},
	Join:    {"table", "columns", "keys", "bring", "left"},
	Lookup:  {"table", "columns", "keys", "bring"},
	Group:   {"columns", "totals"},
	Top:     {"column", "columns", "within", "n", "ties", "lowest"},
	Sort:    {"columns"},
}

// uses reports whether the step reads a key. Some are read only beside others.
func (s Step) uses(key string) bool {
	switch {
	case s.Op == Dedupe && key == "column":
		return s.Method == "highest"
	case s.Op == Derive && key == "part":
		return s.Test == ""
	case key == "value" && (s.Test == "" || strings.HasSuffix(s.Test, "null")):
		return false
	}
	return slices.Contains(commonKeys, key) || slices.Contains(ownKeys[s.Op], key)
}

func (s Step) byKey() (values map[string]json.RawMessage) {
	if err := json.Unmarshal(Key(s), &values); err != nil {
		panic(err) // a step is an object
	}
	return values
}

// StrayKeys lists the keys that are set and that the step's operation does not read.
func (s Step) StrayKeys() []string {
	if ownKeys[s.Op] == nil {
		return nil // its fault is its op
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.byKey())), s.uses)
}

// CheckKeys refuses a step that has a stray key.
func (s Step) CheckKeys() error {
	if stray := s.StrayKeys(); len(stray) > 0 {
		return notice.New("stray-key", "op", s.Op, "key", strings.Join(stray, ", "))
	}
	return nil
}

// DropStrayKeys clears what a form left behind as its other fields changed.
func (s *Step) DropStrayKeys() { s.dropKeys(s.StrayKeys()) }

func (s *Step) dropKeys(keys []string) {
	if len(keys) == 0 {
		return
	}
	values := s.byKey()
	for _, key := range keys {
		delete(values, key)
	}
	*s = Step{}
	if err := json.Unmarshal(Key(values), s); err != nil {
		panic(err) // they came from a step
	}
}
