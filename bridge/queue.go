package bridge

import (
	"context"
	"slices"
	"sync"
)

// A Queue runs requests one at a time. One that only fills in details gives way
// to one that a person is waiting for, and runs again afterwards.
type Queue struct {
	run func(context.Context, Request) (finish func())

	mu      sync.Mutex
	waiting []*queued
	running *queued
}

type queued struct {
	Request
	stop               context.CancelFunc
	cancelled, yielded bool
}

// NewQueue makes a queue. Run does the work, and finish sends its reply.
func NewQueue(run func(context.Context, Request) (finish func())) *Queue { return &Queue{run: run} }

func (r Request) givesWay() bool {
	return r.Profile != nil || r.Audit != "" || r.Output != "" || r.FileDDL != "" || r.WarmUp
}

// Add takes a request, or cancels one. It does not block.
func (q *Queue) Add(r Request) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, other := range append(slices.Clone(q.waiting), q.running) {
		switch {
		case other == nil:
			continue
		case r.Cancel && other.ID == r.ID, other.WarmUp && (r.Load != nil || r.Sort != nil):
			other.cancelled = true
		case !r.Cancel && !r.givesWay() && other.givesWay():
			other.yielded = true
		default:
			continue
		}
		if other == q.running {
			other.stop()
		}
	}
	if !r.Cancel {
		q.waiting = append(q.waiting, &queued{Request: r})
		q.next()
	}
}

func (q *Queue) next() {
	if q.running != nil || len(q.waiting) == 0 {
		return
	}
	at := max(0, slices.IndexFunc(q.waiting, func(r *queued) bool { return !r.givesWay() }))
	r := q.waiting[at]
	ctx, stop := context.WithCancel(context.Background())
	q.running, q.waiting, r.stop, r.yielded = r, slices.Delete(q.waiting, at, at+1), stop, false
	if r.cancelled {
		stop()
	}
	go func() {
		defer stop()
		finish := q.run(ctx, r.Request)
		q.mu.Lock()
		defer q.mu.Unlock()
		q.running = nil
		if r.yielded && !r.cancelled {
			q.waiting = append(q.waiting, r)
		} else {
			finish()
		}
		q.next()
	}()
}
