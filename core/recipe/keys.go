package recipe

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hiveprep/core/notice"
)

// In a file, a step is one flat object: the keys of stepHead, of its operation and of stepTail.

type stepHead struct {
	Op string `json:"op"`
	ID string `json:"id,omitempty"`
}

type stepTail struct {
	Lent    string `json:"lent,omitempty"`
	Choice  string `json:"choice,omitempty"`
	Choices []Step `json:"choices,omitempty"`
}

type stepFrame struct {
	stepHead
	stepTail
}

// settings are the values of an object, by key.
type settings map[string]json.RawMessage

// MarshalJSON writes the step as one flat object.
func (s Step) MarshalJSON() ([]byte, error) {
	parts := []any{stepHead{s.Name(), s.ID}, s.Op}
	if s.stray != nil || s.Lent != "" || s.Choice != "" || s.Choices != nil {
		parts = append(parts, s.stray, stepTail{s.Lent, s.Choice, s.Choices})
	}
	var flat []byte
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false) // the caller's encoder decides
	for _, part := range parts {
		object.Reset()
		if err := encoder.Encode(part); err != nil {
			return nil, err
		}
		if text := bytes.TrimSpace(object.Bytes()); text[0] == '{' && len(text) > len("{}") {
			flat = append(append(flat, ','), text[1:len(text)-1]...)
		}
	}
	flat[0] = '{'
	return append(flat, '}'), nil
}

// UnmarshalJSON reads a step. It keeps the keys of other operations as stray, and refuses a key that none has.
func (s *Step) UnmarshalJSON(object []byte) error {
	var frame stepFrame
	var all settings
	if err := errors.Join(json.Unmarshal(object, &frame), json.Unmarshal(object, &all)); err != nil {
		return err
	}
	*s = Step{Op: New(frame.Op), ID: frame.ID, Lent: frame.Lent, Choice: frame.Choice, Choices: frame.Choices}
	own, stray := settings{}, settings{}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		isKnown := func(op Operation) bool { return hasKey(op, key) }
		switch {
		case hasKey(&frame, key):
		case s.Op != nil && hasKey(s.Op, key):
			own[key] = all[key]
		case s.Op != nil && !slices.ContainsFunc(known, isKnown):
			return errors.New("json: unknown field " + strconv.Quote(key))
		case !slices.Contains([]string{`""`, "0", "false", "null", "[]"}, string(all[key])):
			stray[key] = all[key]
		}
	}
	if len(stray) > 0 {
		s.stray = stray
	}
	if s.Op == nil {
		s.Op = Unknown(frame.Op)
		return nil
	}
	if bytes.Count(object, []byte("{")) == 1 { // it has no inner object whose keys need checking
		return json.Unmarshal(object, s.Op)
	}
	decoder := json.NewDecoder(bytes.NewReader(Key(own)))
	decoder.DisallowUnknownFields()
	return decoder.Decode(s.Op)
}

// keysByType has the keys of each struct that has been asked about. Listing its fields is dear.
var keysByType sync.Map

// hasKey reports whether the struct behind a pointer has a field for a key.
func hasKey(pointer any, key string) bool {
	t := reflect.TypeOf(pointer).Elem()
	keys, isKnown := keysByType.Load(t)
	if !isKnown {
		var names []string
		for _, field := range reflect.VisibleFields(t) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				names = append(names, name)
			}
		}
		keys, _ = keysByType.LoadOrStore(t, names)
	}
	return slices.ContainsFunc(keys.([]string), func(name string) bool { return strings.EqualFold(name, key) })
}

func settingsOf(value any) (all settings) {
	mustDecode(Key(value), &all)
	return all
}

// Texts has every setting of an operation that is a text or a list of texts, by key. Messages take them as arguments.
func Texts(op Operation) map[string]string {
	texts := map[string]string{}
	if Has[Unknown](op) {
		return texts
	}
	for key, value := range settingsOf(op) {
		list := make([]string, 1)
		if json.Unmarshal(value, &list[0]) == nil || json.Unmarshal(value, &list) == nil {
			texts[key] = strings.Join(list, ", ")
		}
	}
	return texts
}

// StrayKeys lists the keys that are set and that the step's operation does not read.
func (s Step) StrayKeys() []string {
	if Has[Unknown](s.Op) {
		return nil // its fault is its op
	}
	keys := slices.Collect(maps.Keys(s.stray))
	if op, idles := s.Op.(idler); idles {
		keys = append(keys, op.idleKeys()...)
	}
	slices.Sort(keys)
	return keys
}

// CheckKeys refuses a step that has a stray key.
func (s Step) CheckKeys() error {
	if stray := s.StrayKeys(); len(stray) > 0 {
		return notice.New(notice.StrayKey, "op", s.Name(), "key", strings.Join(stray, ", "))
	}
	return nil
}

// DropStrayKeys clears what a form left behind as its other fields changed.
func (s *Step) DropStrayKeys() { s.dropKeys(s.StrayKeys()) }

func (s *Step) dropKeys(keys []string) {
	if len(keys) == 0 {
		return
	}
	own, stray := settingsOf(s.Op), maps.Clone(s.stray)
	for _, key := range keys {
		delete(own, key)
		delete(stray, key)
	}
	s.Op, s.stray = emptyLike(s.Op), stray
	mustDecode(Key(own), s.Op)
}
