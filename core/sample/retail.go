package sample

import (
	"fmt"
	"strings"
)

var (
	goods   = []string{"Tea", "Soup", "Bread", "Rice", "Cheese", "Noodles", "Juice", "Honey"}
	regions = []string{"East", "South", "North", "West", "Central"}
)

func storeCount(rows int) int    { return min(50, 5+rows/80_000) }
func customerCount(rows int) int { return rows/16 + 1 }

// storeOf lets reviews name the store of a transaction.
func storeOf(id, rows int) int { return 1 + int(scramble(uint64(id))%uint64(storeCount(rows))) }

func product(n int) string {
	if name := goods[n%len(goods)] + " - " + title(n); n%5 != 0 {
		return name
	}
	return fmt.Sprintf(`"%s - %s, %s"`, goods[n%len(goods)], title(n), title(n+9))
}

func (g *generator) transactions(rows int) {
	g.printf("transaction_id,customer_id,store_id,price,product,date,time\n")
	for i := range rows {
		id, hour := i+1, g.IntN(24)
		if i%100 == 99 {
			id--
		}
		time := fmt.Sprintf("%d:%02d", hour, g.IntN(60))
		if hour > 12 && g.IntN(10) == 0 {
			time = fmt.Sprintf("%d:%02d PM", hour-12, g.IntN(60))
		}
		g.printf("%d,%d,%d,%g,%s,%d-%02d-%02d,%s\n", id, 1+g.skewed(customerCount(rows)), storeOf(id, rows),
			float64(100+g.IntN(9900))/100,
			product(g.skewed(min(3000, rows/20+1))), 2017+g.seed%5, 12-min(g.IntN(12), g.IntN(30)), 1+g.IntN(28), time)
	}
}

// card is a number that passes the check digit, under a prefix that no issuer has.
func (g *generator) card() string {
	digits, sum := fmt.Sprintf("9999%011d", g.Int64N(1e11)), 0
	for i := range digits {
		doubled := int(digits[i]-'0') << (1 - i%2)
		sum += doubled/10 + doubled%10
	}
	return fmt.Sprint(digits, (10-sum%10)%10)
}

func (g *generator) customers(rows int) {
	g.printf("customer_id,first_name,last_name,email,gender,address,country,language,job,credit_type,credit_no\n")
	for i := range customerCount(rows) {
		g.printf("%d,%s,%s,%s@example.com,%s,%d %s Road,%s,%s,%s,%s,%s\n", i+1, title(i), title(i+1e6), word(i),
			[]string{"Female", "Male"}[g.IntN(2)],
			1+g.IntN(999), title(g.IntN(500)), g.pick([]string{"China", "United States", "Canada", "Brazil"}),
			g.pick([]string{"Chinese", "English", "French"}),
			g.pick([]string{"Teacher", "Nurse", `"Engineer, Civil"`}), g.pick([]string{"debit", "credit"}), g.card())
	}
}

func (g *generator) stores(rows int) {
	g.printf("store_id,store_name,employee_number\n")
	for i := range storeCount(rows) {
		g.printf("%d,%s Market,%d\n", i+1, title(i+77), 5+g.IntN(30))
	}
}

func (g *generator) reviews(rows int) {
	g.printf("transaction_id,store_id,review_score\n")
	for range rows / 8 {
		id, score := 1+g.IntN(rows*21/20), fmt.Sprint(5-g.skewed(5))
		if g.IntN(16) == 0 {
			score = ""
		}
		g.printf("%d,%d,%s\n", id, storeOf(id+g.IntN(5)/4, rows), score)
	}
}

func (g *generator) orders(rows int) {
	g.printf("%s\n", strings.Join([]string{
		"Order ID", "Order Date", "Region", "Product", "Revenue", "Quantity", "Customer", "Email", "Card", "Zip", "City",
		"Status", "Channel", "Shipped At", "Discount",
		"Tax", "Weight", "Gift", "Express", "Warehouse", "SKU", "Supplier", "Unit Cost", "Rating", "Returns", "Latitude",
		"Longitude", "Coupon", "Agent", "Note",
	}, ","))
	for i := range rows {
		month, day, item, customer := 1+i*12/rows, 1+g.IntN(28), g.skewed(400), g.skewed(rows/4+1)
		rating, note := "N/A", ""
		if g.IntN(3) > 0 {
			rating = fmt.Sprint(5 - g.skewed(5))
		}
		if luck := g.IntN(100); luck == 0 {
			note = "\"Said \"\"thanks\"\"\nat the door\""
		} else if luck < 30 {
			note = `"Leave at ` + title(g.IntN(900)) + `, by the gate"`
		}
		g.printf("%d,2023-%02d-%02d,%s,%s,%.2f,%d,\"%s, %s\",%s@example.com,%s,%05d,%s,%s,%s,2023-%02d-%02d "+
			"%02d:%02d:%02d,0.%02d,",
			100_001+i-g.IntN(50)/49, month, day, g.pick(regions), product(item), float64(g.heavyTailed(9))/7, 1+g.skewed(20),
			title(customer+1e6), title(customer),
			word(customer), g.card(), g.IntN(99_999), title(g.skewed(300)),
			g.pick([]string{"delivered", "shipped", "returned"}), g.pick([]string{"web", "app", "门店"}),
			month, day, g.IntN(24), g.IntN(60), g.IntN(60), g.skewed(50))
		g.printf("%.2f,%.3f,%t,%t,W%02d,SKU-%05d,%s,%.2f,%s,%d,%.5f,%.5f,%s,%d,%s\n", g.Float64()*30, g.Float64()*20,
			g.IntN(9) == 0, g.IntN(3) == 0, g.skewed(40), item,
			title(item%60), float64(item%97)+0.49, rating, g.skewed(4), g.Float64()*120-60, g.Float64()*360-180,
			g.pick([]string{"", "", "SPRING", "VIP"}), g.IntN(500), note)
	}
}
