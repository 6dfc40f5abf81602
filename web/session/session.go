// Package session is the page without its looks: the files and the recipe, their edits and
// history, the stored recipes, and the requests to the engine. It runs and is tested natively.
//
// Changes wait in line. Each is applied to the recipe as the one before it left it, and names
// what it changes by id, so a click on something that has since gone or moved does no harm.
package session

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// A Host is what a session needs of the browser.
type Host interface {
	Send(bridge.Request)
	RestartEngine()
	Stored(key string) string
	Store(key, value string)
	Save(file any, name string)
}

// A state is all that the engine needs to make what the page shows.
type state struct {
	files      []bridge.File
	recipe     *recipe.Recipe
	passphrase string // held in memory only

	layout  string // under which the recipe is stored
	lineage int    // it changes when one recipe takes the place of another
}

// A Session is one person's work in one tab. Its methods are for one goroutine.
type Session struct {
	Shown   *bridge.Reply  // nil while there is no table
	Fault   *notice.Notice // of the last thing tried
	Told    *notice.Notice // news that is no fault
	LeftOut []*notice.Notice

	host         Host
	now          state
	past, future []state
	line         []*change
	running      *change
	failed       *change // the one that Fault is about, which a remedy tries again
	waiting      *waitingRecipe
	lastID       int // of files, requests and lineages
	engine       engine
	shelf        shelf
}

// New makes a session with no files.
func New(host Host) *Session { return &Session{host: host} }

func (s *Session) newID() int {
	s.lastID++
	return s.lastID
}

// Recipe is the one that is shown, with all that was guessed. It must not be changed.
func (s *Session) Recipe() *recipe.Recipe { return s.now.recipe }

// Files lists those that are open.
func (s *Session) Files() []bridge.File { return s.now.files }

// Table finds a shown table by name, or returns nil.
func (s *Session) Table(name string) *bridge.Table {
	if s.Shown == nil {
		return nil
	}
	if at := slices.IndexFunc(s.Shown.Tables, func(t bridge.Table) bool { return t.Name == name }); at >= 0 {
		return &s.Shown.Tables[at]
	}
	return nil
}

// IsBusy reports whether a change is under way.
func (s *Session) IsBusy() bool { return s.running != nil }

// A change is one thing that waits its turn. It has one of next, sorts and then.
type change struct {
	next     func(*state) error // alters a copy of the state, to be loaded
	required bridge.Required    // which next may set
	travels  bool               // it keeps the history itself
	loaded   func(before state)
	refused  func()

	sorts  []bridge.File
	sorted func(data []bridge.File, dropped *recipe.Recipe) *change

	then func()

	done Done
}

// Done is told whether a change was made. It may be nil.
type Done func(made bool)

func (d Done) tell(made bool) {
	if d != nil {
		d(made)
	}
}

func (s *Session) enqueue(c *change) {
	if c.then == nil {
		s.Fault, s.Told, s.failed = nil, nil, nil
	}
	s.line = append(s.line, c)
	s.advance()
}

// Then runs a function once the changes asked for so far are made, unless one of them fails.
func (s *Session) Then(do func()) { s.enqueue(&change{then: do}) }

func (s *Session) advance() {
	for s.running == nil && len(s.line) > 0 {
		c := s.line[0]
		s.line = s.line[1:]
		switch {
		case c.then != nil:
			c.then()
		case c.sorts != nil:
			s.sort(c)
		default:
			s.load(c)
		}
	}
}

func (s *Session) load(c *change) {
	next := s.now
	next.files = slices.Clone(next.files)
	next.recipe = new(recipe.Clone(*cmp.Or(next.recipe, &recipe.Recipe{Version: recipe.Version})))
	if err := c.next(&next); err != nil {
		s.fail(c, notice.From(err, notice.Failed))
		return
	}
	if !c.travels && next.equals(s.now) {
		c.done.tell(true)
		return
	}
	// Tables that are read another way may no longer look alike. What was hidden in them stays so.
	if !c.travels && next.rereads(s.now) {
		for i := range next.recipe.Tables {
			next.recipe.Tables[i].KeepLoans()
		}
	}
	s.running = c
	load := &bridge.Load{Files: next.files, Recipe: next.recipe, Passphrase: next.passphrase, Required: c.required}
	s.send(bridge.Request{Load: load}, true, func(reply *bridge.Reply, _ any) {
		s.running = nil
		if reply.Fault != nil {
			if reply.Fault.ID == notice.NothingRead {
				s.LeftOut = reply.LeftOut
			}
			s.fail(c, reply.Fault)
			return
		}
		next.recipe = reply.Recipe
		s.accept(c, next, reply)
	})
}

func (a state) equals(b state) bool {
	return slices.Equal(a.files, b.files) && a.passphrase == b.passphrase &&
		bytes.Equal(recipe.Key(a.recipe), recipe.Key(b.recipe))
}

// rereads reports whether a state lacks files of an earlier one, or reads them another way.
func (a state) rereads(earlier state) bool {
	if earlier.recipe == nil {
		return false
	}
	return len(a.files) < len(earlier.files) ||
		!bytes.Equal(recipe.Key(a.recipe.Reading), recipe.Key(earlier.recipe.Reading))
}

const maxUndo = 100

func (s *Session) accept(c *change, next state, reply *bridge.Reply) {
	if s.Shown == nil || s.Shown.Generation != reply.Generation {
		s.engine.details = nil
	}
	before := s.now
	s.now, s.Shown, s.LeftOut, s.engine.restarts = next, reply, reply.LeftOut, 0
	if len(reply.Tables) == 0 {
		s.Shown = nil
	}
	if !c.travels {
		s.past, s.future = append(s.past[max(0, len(s.past)-maxUndo+1):], before), nil
	}
	if c.loaded != nil {
		c.loaded(before)
	}
	c.done.tell(true)
}

// fail leaves what is shown as it is. Later changes still go ahead, but nothing is saved on the strength of this one.
func (s *Session) fail(c *change, fault *notice.Notice) {
	s.line = slices.DeleteFunc(s.line, func(later *change) bool { return later.then != nil })
	if s.report(fault) {
		s.failed = c
	}
	if c.refused != nil {
		c.refused()
	}
	c.done.tell(false)
}

// report shows a fault, and reports false if it is only that the person cancelled.
func (s *Session) report(fault *notice.Notice) bool {
	if fault.ID == notice.Cancelled {
		s.Told = fault
		return false
	}
	s.Fault = fault
	return true
}

// mend makes a change on top of the one that has just failed, if one has.
func (s *Session) mend(alter func(*state) error, done Done) {
	c := s.failed
	if c == nil || c.next == nil {
		s.enqueue(&change{next: alter, loaded: s.afterEdit, done: done})
		return
	}
	first, firstDone := c.next, c.done
	c.next = func(next *state) error { return cmp.Or(first(next), alter(next)) }
	c.done = func(made bool) {
		firstDone.tell(made)
		done.tell(made)
	}
	s.enqueue(c)
}

// NeedsPassphrase reports whether the last change failed for want of the right passphrase.
func (s *Session) NeedsPassphrase() bool {
	return s.failed != nil && s.Fault != nil &&
		(s.Fault.ID == notice.NeedsPassphrase || s.Fault.ID == notice.WrongPassphrase)
}

// GivePassphrase tries that change again.
func (s *Session) GivePassphrase(passphrase string, done Done) {
	s.mend(func(next *state) error {
		next.passphrase = passphrase
		return nil
	}, done)
}

// AcceptNewPassphrase tries it again, though the recipe was saved with another passphrase.
func (s *Session) AcceptNewPassphrase() {
	s.mend(func(next *state) error {
		next.recipe.PassphraseCheck = ""
		return nil
	}, nil)
}

// Dismiss clears the messages.
func (s *Session) Dismiss() {
	s.Fault, s.Told = nil, nil
	if s.Shown == nil {
		s.LeftOut = nil
	} else {
		s.failed = nil
	}
}

// CanUndo reports whether there is a change to take back.
func (s *Session) CanUndo() bool { return len(s.past) > 0 }

// CanRedo reports whether one has been taken back.
func (s *Session) CanRedo() bool { return len(s.future) > 0 }

// Undo takes back the last drop or edit.
func (s *Session) Undo() { s.travel(&s.past, &s.future) }

// Redo makes it again.
func (s *Session) Redo() { s.travel(&s.future, &s.past) }

func (s *Session) travel(from, to *[]state) {
	s.Fault, s.Told, s.failed = nil, nil, nil
	s.Then(func() {
		if len(*from) == 0 {
			return
		}
		s.load(&change{travels: true,
			next: func(next *state) error {
				*next = (*from)[len(*from)-1]
				return nil
			},
			loaded: func(before state) {
				*from, *to = (*from)[:len(*from)-1], append(*to, before)
				s.afterTravel(before)
			},
			refused: func() { s.failed = nil }})
	})
}

// StartOver closes everything. It also ends the engine, which is the only way to give WebAssembly's memory back.
func (s *Session) StartOver() {
	*s = Session{host: s.host, lastID: s.lastID}
	s.host.RestartEngine()
	s.Start()
}

// Guard runs a part of the page, and turns a panic in it into a message.
// The state only changes whole, once the engine has loaded it, so no work is lost.
func (s *Session) Guard(do func()) {
	defer func() {
		if failure := recover(); failure != nil {
			s.Fault, s.failed = PageFault(failure), nil
			s.Guard(s.advance)
		}
	}()
	do()
}

// PageFault is the message for a panic.
func PageFault(failure any) *notice.Notice {
	return notice.New(notice.PageFault, "cause", fmt.Sprint(failure))
}
