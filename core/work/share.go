package work

import (
	"context"
	"slices"

	"hiveprep/core/source"
)

// A share is worth handing over from MinShare blocks. Reading, it is bound by a helper's
// memory. Writing, it is only so that progress shows: workers wait for each other after each.
const MinShare, MaxReadShare, MaxWriteShare = 24, 512, 2048

// A Sharing is how the parts of one pass over a text are dealt out.
type Sharing[P any] struct {
	BlocksEach int          // in a part, roughly
	MaxShare   int          // in blocks
	MustKeep   func(P) bool // if set, finds the parts that no helper may start at or end with
	NewTask    func([]P) (task Message, text source.File)
	Do         func([]P) error
	Join       func(Result, []P) (joined bool, err error)
}

// Share deals parts out in rounds: the first of each round to Do here, and one share
// to each helper. Whatever a helper fails at, or Join declines, is done here, so
// helpers never change a result or a message.
func Share[P any](ctx context.Context, p Pool, parts []P, s Sharing[P]) error {
	kept := func(at int) bool { return s.MustKeep != nil && s.MustKeep(parts[at]) }
	least, most := max(1, MinShare/s.BlocksEach), max(1, s.MaxShare/s.BlocksEach)
	for len(parts) > 0 {
		end := len(parts)
		for end > 0 && kept(end-1) {
			end--
		}
		workers := min(len(p.Helpers)+1, end/least)
		if workers < 2 {
			return s.Do(parts)
		}
		round := end / ((end-1)/(workers*most) + 1)
		size := max(1, round/workers)
		own := max(1, round-size*(workers-1))
		for own < end && kept(own) {
			own++
		}
		dealt := min(end, own+size*(workers-1))
		if err := s.round(ctx, p, parts[:own], slices.Collect(slices.Chunk(parts[own:dealt], size))); err != nil {
			return err
		}
		parts = parts[dealt:]
	}
	return nil
}

func (s Sharing[P]) round(ctx context.Context, p Pool, own []P, shares [][]P) error {
	ctx, stopHelpers := context.WithCancel(ctx)
	defer stopHelpers()
	waits := make([]func() (Result, error), len(shares))
	for i, some := range shares {
		task, text := s.NewTask(some)
		waits[i] = p.Helpers[i](ctx, task, text)
	}
	err := s.Do(own)
	for i := 0; i < len(shares) && err == nil; i++ {
		joined := false
		if result, failed := waits[i](); failed == nil {
			joined, err = s.Join(result, shares[i])
		}
		if !joined && err == nil {
			err = s.Do(shares[i])
		}
	}
	return err
}
