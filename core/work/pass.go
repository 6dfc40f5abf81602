package work

import (
	"cmp"
	"context"
	"sync"

	"hiveprep/core/clean"
)

// Run cleans ranges on the pool's workers. Each worker takes every nth range,
// prepares it, and waits for its turn to visit; so the visits are in order, and
// nothing is copied or queued between the two. A lone worker has visited the last
// range before it starts the next, so locate, if given, can tell it where to.
func Run[T any](ctx context.Context, p Pool, pass *clean.Pass, ranges []clean.Range,
	locate func(clean.Range) clean.Range,
	prepare func(index int, w *clean.Worker, b *clean.Batch, err error) (T, error),
	visit func(index int, w *clean.Worker, prepared T) error,
) error {
	workers := max(1, min(p.Workers, len(ranges)))
	if locate != nil && pass.Carries() {
		workers = 1
	}
	turns := make([]chan error, workers) // each holds the first error so far
	for k := range turns {
		turns[k] = make(chan error, 1)
	}
	turns[0] <- nil
	var failure error
	var group sync.WaitGroup
	for k := range workers {
		group.Go(func() {
			w := workerPool.Get().(*clean.Worker)
			defer workerPool.Put(w)
			for i := k; i < len(ranges); i += workers {
				r := ranges[i]
				if workers == 1 && locate != nil {
					r = locate(r)
				}
				b, err := w.Clean(pass, r)
				prepared, err := prepare(i, w, b, err)
				if err = cmp.Or(<-turns[k], err, ctx.Err()); err == nil {
					err = visit(i, w, prepared)
				}
				failure = err
				turns[(k+1)%workers] <- err
				if err != nil {
					return
				}
			}
		})
	}
	group.Wait()
	return failure
}

var workerPool = sync.Pool{New: func() any { return new(clean.Worker) }}

// AsIs prepares nothing.
func AsIs(_ int, _ *clean.Worker, b *clean.Batch, err error) (*clean.Batch, error) { return b, err }
