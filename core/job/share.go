package job

import (
	"context"
	"slices"
)

// A share is worth handing over from minShare blocks. Reading, it is bound by a helper's
// memory. Writing, it is only so that progress shows: workers wait for each other after each.
const minShare, maxReadShare, maxWriteShare = 24, 512, 2048

// A sharing is how the parts of one pass over a text are dealt out.
type sharing[P any] struct {
	blocksEach int          // in a part, roughly
	maxShare   int          // in blocks
	mustKeep   func(P) bool // if set, finds the parts that no helper may start at or end with
	newTask    func([]P) task
	do         func([]P) error
	join       func(HelperResult, []P) (joined bool, err error)
}

// share deals parts out in rounds: the first of each round to do here, and one share
// to each helper. Whatever a helper fails at, or join declines, is done here, so
// helpers never change a result or a message.
func share[P any](ctx context.Context, h *Host, parts []P, s sharing[P]) error {
	kept := func(at int) bool { return s.mustKeep != nil && s.mustKeep(parts[at]) }
	least, most := max(1, minShare/s.blocksEach), max(1, s.maxShare/s.blocksEach)
	for len(parts) > 0 {
		end := len(parts)
		for end > 0 && kept(end-1) {
			end--
		}
		workers := min(len(h.Helpers)+1, end/least)
		if workers < 2 {
			return s.do(parts)
		}
		round := end / ((end-1)/(workers*most) + 1)
		size := max(1, round/workers)
		own := max(1, round-size*(workers-1))
		for own < end && kept(own) {
			own++
		}
		dealt := min(end, own+size*(workers-1))
		if err := s.round(ctx, h, parts[:own], slices.Collect(slices.Chunk(parts[own:dealt], size))); err != nil {
			return err
		}
		parts = parts[dealt:]
	}
	return nil
}

func (s sharing[P]) round(ctx context.Context, h *Host, own []P, shares [][]P) error {
	ctx, stopHelpers := context.WithCancel(ctx)
	defer stopHelpers()
	waits := make([]func() (HelperResult, error), len(shares))
	for i, some := range shares {
		k := s.newTask(some)
		waits[i] = h.Helpers[i](ctx, k.pack(), k.Inputs[k.Input].Text.File)
	}
	err := s.do(own)
	for i := 0; i < len(shares) && err == nil; i++ {
		joined := false
		if result, failed := waits[i](); failed == nil {
			joined, err = s.join(result, shares[i])
		}
		if !joined && err == nil {
			err = s.do(shares[i])
		}
	}
	return err
}
