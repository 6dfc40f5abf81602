package session

import (
	"slices"

	"hiveprep/bridge"
	"hiveprep/core/answer"
)

// Download saves a file of the engine's, once the changes asked for so far are made.
// Asking again for one that is on its way does nothing.
func (s *Session) Download(d bridge.Download) {
	s.Fault, s.Told, s.failed = nil, nil, nil
	s.Then(func() {
		if slices.Contains(s.engine.saving, d) {
			return
		}
		s.engine.saving = append(s.engine.saving, d)
		s.send(bridge.Request{Download: &d}, true, func(reply *bridge.Reply, file any) {
			s.engine.saving = slices.DeleteFunc(s.engine.saving, func(other bridge.Download) bool { return other == d })
			if reply.Fault != nil {
				s.report(reply.Fault)
			} else {
				s.host.Save(file, reply.Text)
			}
		})
	})
}

// SaveAnswer is Download for a picture of one answer, which the page makes itself.
func (s *Session) SaveAnswer(id string, save func(*answer.Answer)) {
	s.Then(func() {
		if s.Shown == nil {
			return
		}
		at := slices.IndexFunc(s.Shown.Answers, func(a answer.Answer) bool { return a.ID == id && a.Problem == nil })
		if at >= 0 && s.maySave(s.Recipe().TablesOf(*s.Recipe().Analysis(id))) {
			save(&s.Shown.Answers[at])
		}
	})
}

// SaveAll is the same for a report of every answer.
func (s *Session) SaveAll(save func(tables []answer.Summary, answers []answer.Answer)) {
	s.Then(func() {
		if s.Shown == nil {
			return
		}
		var tables []answer.Summary
		var names []string
		for _, t := range s.Shown.Tables {
			tables, names = append(tables, t.Summary), append(names, t.Name)
		}
		if s.maySave(names) {
			save(tables, s.Shown.Answers)
		}
	})
}

func (s *Session) maySave(tables []string) bool {
	for _, name := range tables {
		if t := s.Table(name); t != nil && t.Refusal != nil {
			s.Fault, s.failed = t.Refusal, nil
			return false
		}
	}
	return true
}
