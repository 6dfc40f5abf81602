package clean

import (
	"hiveprep/core/parse"
	"hiveprep/core/swar"
	"hiveprep/core/table"
)

// clocks respells each time of day as HH:mm, with the seconds if it has any. Other text stays.
func clocks(v *table.Vector, arena *table.Arena) *table.Vector {
	return v.Map(arena, func(flat *table.Vector) *table.Vector { return flatClocks(flat, arena) })
}

func flatClocks(v *table.Vector, arena *table.Arena) *table.Vector {
	const pattern, colon = swar.Zeros&(1<<40-1) ^ ('0'^':')<<16, 0xff << 16
	out := &table.Vector{Buf: arena.Bytes(7 * len(v.Spans))[:5*len(v.Spans)], Spans: arena.Spans(len(v.Spans))}
	from, to, others, n := swar.Open(v.Buf), swar.Open(out.Buf), arena.Codes(len(v.Spans)), 0
	// H:mm and HH:mm need at most a zero in front.
	for i, s := range v.Spans {
		word, length := from.Word(uint64(s.Start)), uint64(s.End-s.Start)
		if length == 4 {
			word = word<<8 | '0'
		}
		digits := word&(1<<40-1) ^ pattern
		to.SetWord(5*uint64(i), word)
		out.Spans[i], others[n] = table.Span{Start: 5 * uint32(i), End: 5*uint32(i) + 5}, uint32(i)
		n += int(
			swar.Bit(
				(length-4)>>1|swar.Over9(digits)|digits&colon|((23-digits&0xff*10-digits>>8&0xff)|(5-digits>>24&0xff))>>63 !=
					0))
	}
	for _, row := range others[:n] {
		text, start := v.Text(int(row)), len(out.Buf)
		if micros, ok := parse.Clock(text); ok {
			text = table.AppendClock(make([]byte, 0, 16), micros)
			if micros%(60*table.Second) == 0 {
				text = text[:len("00:00")]
			}
		}
		out.Buf = append(out.Buf, text...)
		out.Spans[row] = table.Span{Start: uint32(start), End: uint32(len(out.Buf))}
	}
	out.Buf = swar.Pad(out.Buf)
	return out
}
