package table

import (
	"math/bits"

	"hiveprep/core/swar"
)

// Rewrite returns the strings that f appends for each text that is not NULL. If
// f is dear and the texts repeat, it runs once for each distinct one.
func (v *Vector) Rewrite(arena *Arena, dear bool, f func(dst, text []byte) []byte) *Vector {
	if dear && v.Codes == nil {
		v = v.encodeIfRepeating(arena)
	}
	return v.Map(arena, func(flat *Vector) *Vector {
		buf, spans := arena.Bytes(2 * TextSize(flat.Spans))[:0], arena.Spans(len(flat.Spans))
		for i, s := range flat.Spans {
			start := len(buf)
			if text := flat.Buf[s.Start:s.End]; IsNullText(text) {
				buf = append(buf, NullMark)
			} else {
				buf = f(buf, text)
			}
			spans[i] = Span{uint32(start), uint32(len(buf))}
		}
		return &Vector{Buf: swar.Pad(buf), Spans: spans}
	})
}

// encodeIfRepeating gives up as soon as the first rows are nearly all distinct.
func (v *Vector) encodeIfRepeating(arena *Arena) *Vector {
	const trial = 256
	n := v.Len()
	if n < trial {
		return v
	}
	dict, codes := arena.Dict(v.Type), arena.Codes(n)
	dict.Add(v.Slice(0, trial), codes)
	if dict.values.Entries() > trial*31/32 {
		return v
	}
	dict.Add(v.Slice(trial, n), codes[trial:])
	return dict.Values().WithCodes(codes)
}

// SplitItems returns the items of a flat vector of arrays. Those of row i are
// from starts[i] up to starts[i+1].
func (v *Vector) SplitItems(arena *Arena) (items *Vector, starts []uint32) {
	spans, text := arena.Spans(len(v.Spans) + TextSize(v.Spans)/10)[:0], swar.Open(v.Buf)
	starts = make([]uint32, 1, len(v.Spans)+1)
	for _, s := range v.Spans {
		if start := uint64(s.Start); s.End > s.Start && text.Byte(start) != NullMark {
			for at := start; at < uint64(s.End); at += 8 {
				marks := swar.Equal(text.Word(at), ItemMark*swar.Ones) & swar.First(uint64(s.End)-at)
				for ; marks != 0; marks &= marks - 1 {
					end := at + uint64(bits.TrailingZeros64(marks))>>3
					spans, start = append(spans, Span{uint32(start), uint32(end)}), end+1
				}
			}
			spans = append(spans, Span{uint32(start), s.End})
		}
		starts = append(starts, uint32(len(spans)))
	}
	return &Vector{Buf: v.Buf, Spans: spans}, starts
}
