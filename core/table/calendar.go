package table

// Days returns the days from 1970-01-01 to a Gregorian date in the years 1 to 9999.
// The year is taken to start in March, which puts the leap day at its end.
func Days(year, month, day int64) int64 {
	y, m := uint64(year), uint64(month+9)
	if month > 2 {
		m -= 12
	} else {
		y--
	}
	century := y * 5243 >> 19
	return int64(y*365+y>>2-century+century>>2+(m*979+15)>>5) + day - 719469
}

// Civil is the inverse of Days.
func Civil(days int64) (year, month, day int64) {
	n := uint64(days+719468)*4 + 3
	century := n / 146097
	n = (n - century*146097) | 3
	yearOfCentury := n * 2939745 >> 32
	dayOfYear := (n - yearOfCentury*1461) >> 2
	m := (dayOfYear*535 + 331) >> 14
	year, month, day = int64(century*100+yearOfCentury), int64(m+3), int64(dayOfYear-(m*979+15)>>5+1)
	if month > 12 {
		year, month = year+1, month-12
	}
	return year, month, day
}

// FloorDiv divides, rounding down, so that times before 1970 fall in the right day.
func FloorDiv(a, b int64) int64 {
	q := a / b
	return q + (a-q*b)>>63
}
