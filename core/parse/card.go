package parse

import (
	"bytes"
	"slices"
)

// IsCard reports whether a cell passes as a card number. One random number in ten of such a length does.
func IsCard(cell []byte) bool {
	sum, digits := 0, 0
	for _, b := range slices.Backward(bytes.TrimSuffix(cell, []byte(".0"))) { // as a spreadsheet may save it
		if b == ' ' || b == '-' {
			continue
		} else if b-'0' > 9 {
			return false
		}
		doubled := int(b-'0') << (digits % 2)
		sum, digits = sum+doubled/10+doubled%10, digits+1
	}
	return digits >= 12 && digits <= 19 && sum%10 == 0
}
