package xlsx

import (
	"strings"
	"testing"
)

func TestWhatIsAMeasure(t *testing.T) {
	for cells, want := range map[string]bool{
		"Amount Paid|150": true, "bid|7": true, "Shipping|$5.00": true, `Fee|"1,200"`: true, "Plan|25000000000": true,
		"Budget|1234567891": true,
		"orderId|150":       false, "Order No.|150": false, "手机|13800000001": false, "City|Oslo": false,
		"Due|2024-01-05": false,
		"Zip|00501":      false,
	} {
		header, field, _ := strings.Cut(cells, "|")
		if got := isMeasure([]byte(field), []byte(header), 2); got != want {
			t.Errorf("%s: %v", cells, got)
		}
	}
}
