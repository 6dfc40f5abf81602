package exec

import (
	"slices"

	"hiveprep/core/aggregate"
	"hiveprep/core/plan"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A place is where a row stands among the sorted rows, all of whose positions these are.
type place struct {
	at               int
	partition, peers table.Span
	group            int // of peers, from 0 in each partition
}

func (p place) size() int     { return int(p.partition.End - p.partition.Start) }
func (p place) position() int { return p.at - int(p.partition.Start) }
func (p place) before() int   { return int(p.peers.Start - p.partition.Start) }

// A window is rows, sorted within their partitions.
type window struct {
	rows, starts []uint32
	order        order
}

func (w *window) places(yield func(place) bool) {
	for i := range len(w.starts) - 1 {
		p := place{partition: table.Span{Start: w.starts[i], End: w.starts[i+1]}}
		for p.peers.End = p.partition.Start; p.peers.End < p.partition.End; p.group++ {
			p.peers = table.Span{Start: p.peers.End, End: p.peers.End + 1}
			for p.peers.End < p.partition.End && w.order.compare(w.rows[p.peers.Start], w.rows[p.peers.End]) == 0 {
				p.peers.End++
			}
			for p.at = int(p.peers.Start); p.at < int(p.peers.End); p.at++ {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// placings are the functions of a row's place alone. Only ntile has an argument.
var placings = map[string]func(p place, tiles int) int64{
	plan.RowNumber: func(p place, _ int) int64 { return int64(p.position() + 1) },
	plan.Rank:      func(p place, _ int) int64 { return int64(p.before() + 1) },
	plan.DenseRank: func(p place, _ int) int64 { return int64(p.group + 1) },
	"percent_rank": func(p place, _ int) int64 {
		return table.FromFloat(float64(p.before()) / float64(max(p.size()-1, 1)))
	},
	"cume_dist": func(p place, _ int) int64 {
		return table.FromFloat(float64(p.peers.End-p.partition.Start) / float64(p.size()))
	},
	"ntile": func(p place, tiles int) int64 {
		each, longer := p.size()/tiles, p.size()%tiles
		if p.position() < longer*(each+1) {
			return int64(p.position()/(each+1) + 1)
		}
		return int64((p.position()-longer)/each + 1)
	},
}

func (r *run) window(in *relation, op plan.Window, result table.Type) (*relation, error) {
	within, err := r.keys(in, op.Partition)
	if err != nil {
		return nil, err
	}
	w := new(window)
	if w.order, err = r.order(in, op.Order); err != nil {
		return nil, err
	}
	args, err := r.values(in, op.Args...)
	if err != nil {
		return nil, err
	}
	w.rows, w.starts = partitions(in.count, within)
	for i := range len(w.starts) - 1 {
		w.order.sorted(w.rows[w.starts[i]:w.starts[i+1]])
	}
	var v *table.Vector
	switch op.Function {
	case "":
		spans, ids := w.frames(op.Frame)
		if v, err = r.call(in, op.Aggregate, aggregate.NewFrames(r.ctx, w.rows, spans)); err != nil {
			return nil, err
		}
		v = v.Take(ids, nil)
	case "lag":
		v = w.neighbours(args[0], args[2], -int(op.Args[1].Value.Int(0)))
	case "lead":
		v = w.neighbours(args[0], args[2], int(op.Args[1].Value.Int(0)))
	case "first_value", "last_value":
		v = w.ends(args[0], op.Frame, op.Function == "last_value", op.Args[1].Value.Int(0) == 1)
	default:
		v = w.placed(op, result)
	}
	return in.same().beside(held(in.count, v)), nil
}

func (w *window) placed(op plan.Window, result table.Type) *table.Vector {
	v, placing, tiles := &table.Vector{Type: result, Ints: make([]int64, len(w.rows))}, placings[op.Function], 0
	if op.Args != nil {
		tiles = int(op.Args[0].Value.Int(0))
	}
	for p := range w.places {
		v.Ints[w.rows[p.at]] = placing(p, tiles)
	}
	return v
}

// neighbours is the value so many rows on in the partition, or else the row's own other value.
func (w *window) neighbours(values, otherwise *table.Vector, distance int) *table.Vector {
	sources := make([]uint32, len(w.rows))
	for p := range w.places {
		row := w.rows[p.at]
		sources[row] = uint32(len(w.rows)) + row
		if position := p.position() + distance; position >= 0 && position < p.size() {
			sources[row] = w.rows[p.at+distance]
		}
	}
	return table.Concat(values.Type, values, otherwise).Take(sources, nil)
}

// ends is the first or the last value of each frame.
func (w *window) ends(values *table.Vector, frame sql.Frame, last, skipsNulls bool) *table.Vector {
	eligible := table.Sequence(len(w.rows))
	if skipsNulls {
		eligible = slices.DeleteFunc(eligible, func(at uint32) bool { return values.IsNull(int(w.rows[at])) })
	}
	spans, ids := w.frames(frame)
	sources := make([]uint32, len(spans))
	for id, s := range spans {
		from, _ := slices.BinarySearch(eligible, s.Start)
		to, _ := slices.BinarySearch(eligible, s.End)
		switch {
		case from == to:
			sources[id] = table.Absent
		case last:
			sources[id] = w.rows[eligible[to-1]]
		default:
			sources[id] = w.rows[eligible[from]]
		}
	}
	return values.TakeOrNull(sources).Take(ids, nil)
}
