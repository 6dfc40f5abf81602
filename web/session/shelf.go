package session

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// RecipesKey is where the browser keeps recipes. It never keeps data or a passphrase.
const RecipesKey = "hiveprep.recipes"

const maxRecipes = 20

// A remembered recipe was made for a layout of columns.
type remembered struct {
	Layout string          `json:"layout"`
	Recipe json.RawMessage `json:"recipe"`
}

// text is the same however the recipe was indented.
func (r remembered) text() string { return string(recipe.Key(r.Recipe)) }

// shelf is the session's dealings with the stored recipes. It writes over those that
// it wrote or took, and over another only once that is declined and hides nothing more.
type shelf struct {
	offers  []string // texts, the oldest first
	own     string
	layouts []string // under which own is stored
}

func (s *Session) storedRecipes() (list []remembered) {
	_ = json.Unmarshal([]byte(s.host.Stored(RecipesKey)), &list) // nothing stored is an empty list
	return list
}

// layout is a hash of the shown tables' headers.
func (s *Session) layout() string {
	var tables []string
	for _, t := range s.Shown.Tables {
		spec := s.Recipe().Table(t.Name)
		columns := spec.Job + " " + t.Name
		if spec.Job == "" {
			columns = ""
			for _, c := range spec.Columns {
				columns += cmp.Or(c.Header, c.Name) + "\n"
			}
		}
		tables = append(tables, columns)
	}
	slices.Sort(tables)
	hash := fnv.New64a()
	_, _ = fmt.Fprintf(hash, "%q", tables) // a hash takes everything
	return fmt.Sprintf("%x", hash.Sum64())
}

func (s *Session) afterDrop(before state, given *waitingRecipe) {
	if s.now.lineage != before.lineage {
		s.shelf = shelf{}
	}
	if given != nil && given.stored != "" && s.Recipe().Saved {
		s.shelf = shelf{own: given.stored, layouts: []string{s.now.layout}}
		return
	}
	if s.Shown != nil {
		s.now.layout = s.layout()
	}
	s.findOffers()
}

func (s *Session) afterTravel(before state) {
	switch {
	case s.now.lineage != before.lineage:
		s.shelf = shelf{}
		s.findOffers()
	case s.now.layout != before.layout:
		s.findOffers()
	default:
		s.afterEdit(before)
	}
}

func (s *Session) findOffers() {
	s.shelf.offers = nil
	for _, r := range s.storedRecipes() {
		if s.Shown != nil && r.Layout == s.now.layout && !s.Recipe().Saved && r.text() != s.shelf.own {
			s.shelf.offers = append(s.shelf.offers, r.text())
		}
	}
}

// afterEdit stores the recipe.
func (s *Session) afterEdit(state) {
	if s.Shown == nil || s.now.files[0].Sample != "" {
		return
	}
	if s.now.layout == "" {
		s.now.layout = s.layout()
	}
	layout, lineage, hidden := s.now.layout, s.now.lineage, s.Recipe().HiddenLabels()
	s.send(bridge.Request{Save: true}, false, func(reply *bridge.Reply, _ any) {
		if reply.Fault == nil && lineage == s.now.lineage {
			s.store(remembered{layout, []byte(reply.Text)}, hidden)
		}
	})
}

func (s *Session) store(fresh remembered, hidden []string) {
	if !slices.Contains(s.shelf.layouts, fresh.Layout) {
		s.shelf.layouts = append(s.shelf.layouts, fresh.Layout)
	}
	keptOne := false
	list := slices.DeleteFunc(s.storedRecipes(), func(r remembered) bool {
		if r.text() == s.shelf.own || r.text() == fresh.text() {
			return slices.Contains(s.shelf.layouts, r.Layout)
		}
		if r.Layout != fresh.Layout {
			return false
		}
		keeps := hidesMore(r, hidden) || !keptOne && slices.Contains(s.shelf.offers, r.text())
		keptOne = keptOne || keeps
		return !keeps
	})
	for _, layout := range s.shelf.layouts {
		list = append(list, remembered{layout, fresh.Recipe})
	}
	s.shelf.own = fresh.text()
	s.host.Store(RecipesKey, string(recipe.Key(list[max(0, len(list)-maxRecipes):])))
}

// hidesMore reports whether a stored recipe hides a column that is not among some.
func hidesMore(r remembered, hidden []string) bool {
	stored, err := recipe.Load(r.Recipe)
	return err == nil && slices.ContainsFunc(stored.HiddenLabels(), func(label string) bool {
		return !slices.Contains(hidden, label)
	})
}

// Offers counts the stored recipes for the open files.
func (s *Session) Offers() int { return len(s.shelf.offers) }

// DeclineOffers puts them away.
func (s *Session) DeclineOffers() { s.shelf.offers = nil }

// TakeOffer uses the oldest of them, or the newest.
func (s *Session) TakeOffer(newest bool) {
	if s.Offers() == 0 {
		return
	}
	text := s.shelf.offers[0]
	if newest {
		text = s.shelf.offers[s.Offers()-1]
	}
	stored, err := recipe.Load([]byte(text))
	if err != nil {
		s.Refuse(notice.From(err, notice.BadRecipe))
		return
	}
	c := s.opening(nil, &waitingRecipe{Recipe: stored, stored: text}, false)
	c.refused = nil // it is still on offer
	s.enqueue(c)
}
