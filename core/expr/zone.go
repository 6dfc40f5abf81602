package expr

import (
	"cmp"
	"strings"
	"time"
	_ "time/tzdata" // a browser has none to lend

	"hiveprep/core/table"
)

func zoneFunctions() []function {
	return []function{
		{"from_utc_timestamp", "from_utc_timestamp('2024-03-15 20:00:00', 'Asia/Shanghai') → 2024-03-16 04:00:00",
			inZone(func(z *zone, micros int64) int64 { return micros + z.offsetAt(micros) })},
		{"to_utc_timestamp", "to_utc_timestamp('2024-03-16 04:00:00', 'GMT+08:00') → 2024-03-15 20:00:00",
			inZone((*zone).toUTC)},
	}
}

//go:noinline
func inZone(shift func(z *zone, micros int64) int64) binder {
	return compiling(1, compileZone, func(e *Expr) (*Expr, error) {
		if len(e.Args) > 0 && e.Args[0].Type.IsNumber() {
			if err := e.castArgs(table.Timestamp.Type(), 0); err != nil {
				return nil, err
			}
		}
		return simple("timestamp any → timestamp", func(c *call) {
			c.putTime(shift(c.prepared(1).(*zone), c.int(0)))
		})(e)
	})
}

// A zone is a place, or else a fixed offset in microseconds.
type zone struct {
	place  *time.Location
	offset int64
}

// compileZone takes a name that it does not know as UTC, as Java does.
func compileZone(name string) (any, error) {
	if offset, isFixed := fixedOffset(name); isFixed {
		return &zone{offset: offset}, nil
	}
	return &zone{place: placeNamed(name)}, nil
}

// javaZones are the places of the three-letter names that only Java has.
const javaZones = " ACT=Australia/Darwin AET=Australia/Sydney AGT=America/Argentina/Buenos_Aires ART=Africa/Cairo" +
	" AST=America/Anchorage BET=America/Sao_Paulo BST=Asia/Dhaka CAT=Africa/Harare CNT=America/St_Johns" +
	" CST=America/Chicago CTT=Asia/Shanghai EAT=Africa/Addis_Ababa ECT=Europe/Paris" + //nolint:misspell // a zone
	" IET=America/Indiana/Indianapolis" +
	" IST=Asia/Kolkata JST=Asia/Tokyo MIT=Pacific/Apia NET=Asia/Yerevan NST=Pacific/Auckland PLT=Asia/Karachi" +
	" PNT=America/Phoenix PRT=America/Puerto_Rico PST=America/Los_Angeles SST=Pacific/Guadalcanal VST=Asia/Ho_Chi_Minh"

func placeNamed(name string) *time.Location {
	_, rest, _ := strings.Cut(javaZones, " "+name+"=")
	long, _, _ := strings.Cut(rest, " ")
	// Every zone starts with a capital. The system's folder of them has other files too.
	if name == "" || name[0] < 'A' || name[0] > 'Z' || name == "Local" {
		return nil
	}
	place, _ := time.LoadLocation(cmp.Or(long, name))
	return place
}

// fixedOffset reads GMT+8, GMT+0800 or GMT+08:00.
func fixedOffset(name string) (micros int64, ok bool) {
	rest, isGMT := strings.CutPrefix(name, "GMT")
	digits, isNegative := cutSign([]byte(rest))
	s := scanner{rest: digits}
	hours, minutes := s.number(4), int64(0)
	if len(s.rest) == len(":00") {
		minutes = s.after(':')
	} else if len(digits) > 2 {
		hours, minutes = hours/100, hours%100
	}
	micros = hours*hour + minutes*minute
	if isNegative {
		micros = -micros
	}
	return micros, isGMT && len(digits) < len(rest) && !s.isBroken && len(s.rest) == 0 && hours < 24 && minutes < 60
}

// isZone reports whether a cast to timestamp passes over a text that follows the time.
func isZone(name string) bool {
	for _, prefix := range []string{"UTC", "GMT", "UT"} {
		name = strings.TrimPrefix(name, prefix)
	}
	_, isOffset := fixedOffset("GMT" + name)
	return name == "" || name == "Z" || isOffset && strings.Contains(name, ":") || placeNamed(name) != nil
}

func (z *zone) offsetAt(utc int64) int64 {
	if z.place == nil {
		return z.offset
	}
	_, seconds := time.UnixMicro(utc).In(z.place).Zone()
	return int64(seconds) * table.Second
}

// toUTC takes a time that the clocks skipped, or showed twice, at the offset before they changed.
func (z *zone) toUTC(local int64) int64 {
	before, after := z.offsetAt(local-table.Day), z.offsetAt(local+table.Day)
	if before != after && z.offsetAt(local-before) != before && z.offsetAt(local-after) == after {
		return local - after
	}
	return local - before
}
