package session

import (
	"cmp"
	"slices"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/work"
)

// engine is the page's end of the bridge.
type engine struct {
	ready    bool
	calls    []*call            // in the order in which they were made
	details  map[string]*detail // by request
	wanted   map[string]bool    // the details that were asked for since the last sweep
	restarts int                // since the engine last answered
	saving   []bridge.Download
}

type call struct {
	id       int
	visible  bool // a person is waiting for it, and can cancel it
	progress *work.Progress
	done     func(reply *bridge.Reply, file any)
}

// A detail is the answer to a request that a view makes as it is drawn.
type detail struct {
	call  *call
	reply *bridge.Reply
}

func (s *Session) send(r bridge.Request, visible bool, done func(*bridge.Reply, any)) *call {
	r.ID = s.newID()
	c := &call{id: r.ID, visible: visible, done: done}
	s.engine.calls = append(s.engine.calls, c)
	s.host.Send(r)
	return c
}

func (s *Session) cancel(c *call) { s.host.Send(bridge.Request{ID: c.id, Cancel: true}) }

// Start greets the engine, and has it warm up.
func (s *Session) Start() {
	s.send(bridge.Request{Load: new(bridge.Load)}, false, func(reply *bridge.Reply, _ any) {
		s.engine.ready = reply.Fault == nil
		if s.engine.ready && len(s.engine.calls) == 0 {
			s.send(bridge.Request{WarmUp: true}, false, func(*bridge.Reply, any) {})
		}
	})
}

// IsReady reports whether the engine has started.
func (s *Session) IsReady() bool { return s.engine.ready }

// Receive takes a reply of the engine, with the file that came beside it.
func (s *Session) Receive(reply *bridge.Reply, file any) {
	at := slices.IndexFunc(s.engine.calls, func(c *call) bool { return c.id == reply.ID })
	if at < 0 {
		return
	}
	c := s.engine.calls[at]
	c.progress = reply.Progress
	if reply.Progress == nil {
		s.engine.calls = slices.Delete(s.engine.calls, at, at+1)
		c.done(reply, file)
		s.advance()
	}
}

// Progress reports whether a person is waiting for the engine, and how far that has come if it has said.
func (s *Session) Progress() (progress *work.Progress, waits bool) {
	if at := slices.IndexFunc(s.engine.calls, func(c *call) bool { return c.visible }); at >= 0 {
		return s.engine.calls[at].progress, true
	}
	return nil, false
}

// Cancel stops all that a person is waiting for, and the changes that wait behind it.
func (s *Session) Cancel() {
	s.abandon(s.line)
	for _, c := range s.engine.calls {
		if c.visible {
			s.cancel(c)
		}
	}
}

func (s *Session) abandon(changes []*change) {
	s.line = nil
	for _, c := range changes {
		if c != nil {
			c.done.tell(false)
		}
	}
}

// EngineStopped fails what was under way, and starts another engine with what was shown.
func (s *Session) EngineStopped() {
	s.abandon(append(s.line, s.running))
	s.engine = engine{ready: s.engine.ready, restarts: s.engine.restarts + 1}
	s.running, s.failed, s.Shown, s.Fault = nil, nil, nil, notice.New(notice.EngineStopped)
	if !s.engine.ready {
		s.Fault = notice.New(notice.EngineFailed)
		return
	}
	s.host.RestartEngine()
	if len(s.now.files) > 0 && s.engine.restarts == 1 {
		s.Reload(func(made bool) {
			if made {
				s.Told = notice.New(notice.EngineRestarted)
			}
		})
	}
}

// Reload gives the engine the state again.
func (s *Session) Reload(done Done) {
	s.enqueue(&change{travels: true, next: func(*state) error { return nil }, done: done})
}

// Detail returns the answer to a request, or nil while it is on its way.
func (s *Session) Detail(r bridge.Request) *bridge.Reply {
	e, key := &s.engine, string(recipe.Key(r))
	if e.wanted == nil {
		e.wanted = map[string]bool{}
	}
	if e.details == nil {
		e.details = map[string]*detail{}
	}
	e.wanted[key] = true
	if e.details[key] == nil && !s.IsBusy() {
		d := new(detail)
		e.details[key] = d
		d.call = s.send(r, r.Page != nil, func(reply *bridge.Reply, _ any) { d.reply = reply })
	}
	return cmp.Or(e.details[key], new(detail)).reply
}

// Sweep cancels the details that nothing has asked for since the last sweep,
// and forgets pages of rows, previews and faults.
func (s *Session) Sweep() {
	for key, d := range s.engine.details {
		if s.engine.wanted[key] || d.reply != nil && d.reply.Page == nil && d.reply.Preview == nil && d.reply.Fault == nil {
			continue
		}
		delete(s.engine.details, key)
		if d.reply == nil {
			s.cancel(d.call)
		}
	}
	clear(s.engine.wanted)
}
