//go:build !js

package main

import (
	"fmt"
	"strings"

	"hiveprep/core/sample"
)

// A workload is one job, for both sides.
//
// DuckDB's SQL here is written for speed, and does less than hiveprep wherever that is quicker: it
// breaks no ties, averages doubles, keeps no account of dropped rows, and leaves "&amp;" and
// "2:42 PM" as they are. The SQL that gives the exact answers is in answers/.
type workload struct {
	input
	chartsFloor float64

	// The page's controls to change: a card, a category if it has any, and a
	// column that the first charts hold and one that they do not.
	card, category, heldColumn, otherColumn string

	tables    []peerTable
	repairs   []string // run once the tables are loaded
	questions []string
}

type peerTable struct{ name, query string }

var workloads = []workload{
	{
		input: sampled("crawl", 750_000, sample.Kinds["video"]...), chartsFloor: 3,
		card: "top-per-category", category: "Comedy", heldColumn: "category", otherColumn: "length",
		tables: []peerTable{
			{"video",
				`SELECT videoid, uploader, age, replace(category, ' ', '') AS category, length, views, rate, ratings, comments,
				concat_ws('&', ` + numbered("link%d", 20) + `) AS relatedid FROM ` +
					readTabs("video.txt", true,
						`videoid: 'TEXT', uploader: 'TEXT', age: 'INT', category: 'TEXT', length: 'INT', views: 'BIGINT',
					rate: 'DOUBLE', ratings: 'INT', comments: 'INT', `+numbered("link%d: 'TEXT'", 20)) +
					` WHERE comments IS NOT NULL`},
			{"account", "FROM " + readTabs("user.txt", false, "uploader: 'TEXT', videos: 'INT', friends: 'INT'")},
		},
		questions: []string{
			"CREATE TABLE tagged AS SELECT unnest(split(category, '&')) AS tag, videoid, views, ratings FROM video",
			top(10, "videoid, views FROM video"),
			top(10, "tag, count() FROM tagged GROUP BY 1"),
			"SELECT tag, count() FROM (SELECT unnest(split(category, '&')) AS tag FROM (" +
				top(20, "category, views FROM video") + ")) GROUP BY 1 ORDER BY 2 DESC",
			"SELECT tag, count() FROM tagged WHERE videoid IN (SELECT unnest(split(relatedid, '&')) FROM (" +
				top(50, "relatedid, views FROM video") + ")) GROUP BY 1 ORDER BY 2 DESC",
			top(10, "videoid, views FROM tagged WHERE tag = 'Music'"),
			top(10, "videoid, ratings FROM tagged WHERE tag = 'Music'"),
			topWithin(20, "uploader", "views",
				"videoid FROM ("+top(10, "uploader, videos FROM account")+") LEFT JOIN video USING (uploader)"),
			topWithin(10, "tag", "views", "videoid FROM tagged"),
		},
	},
	{
		input: sampled("log", 2_000_000, mainFile("log")), chartsFloor: 3,
		card: "top-urls-per-domain", heldColumn: "url", otherColumn: "server_ip",
		tables: []peerTable{{"log",
			"FROM " + readTabs("nginx_log.txt", true, `time: 'TIMESTAMP', version: 'TEXT', client_ip: 'TEXT', url: 'TEXT',
			status: 'INT', domain: 'TEXT', server_ip: 'TEXT', size: 'BIGINT', response_time: 'DOUBLE'`) +
				" WHERE status < 400"}},
		questions: []string{
			top(10, "url, count() FROM log GROUP BY 1"),
			top(10, "client_ip, count() FROM log GROUP BY 1"),
			"SELECT status, count() FROM log GROUP BY 1 ORDER BY 2 DESC",
			"SELECT date_trunc('hour', time), count() FROM log GROUP BY 1 ORDER BY 1",
			top(10, "url, avg(response_time) FROM log GROUP BY 1"),
			topWithin(10, "domain", "count()", "url FROM log GROUP BY 1, 2"),
		},
	},
	{
		input: sampled("retail", 4_000_000, mainFile("retail")), chartsFloor: 3,
		card: "top-products-per-store", heldColumn: "product", otherColumn: "time",
		tables: []peerTable{{"purchase",
			`FROM read_csv('transaction_details.csv', auto_detect = false, header = true, columns = {transaction_id: 'BIGINT',
			customer_id: 'INT', store_id: 'INT', price: 'DECIMAL(9,2)', product: 'TEXT', date: 'DATE', time: 'TEXT'})`}},
		// Numbering only the repeated ids is much quicker than a window over every row.
		repairs: []string{
			`CREATE TABLE twin AS SELECT rowid AS place,
			row_number() OVER (PARTITION BY transaction_id ORDER BY rowid) AS nth FROM purchase
				SEMI JOIN (SELECT transaction_id FROM purchase GROUP BY 1 HAVING count() > 1) USING (transaction_id)`,
			"UPDATE purchase SET transaction_id = (nth - 1) * 10000000 + transaction_id FROM twin WHERE nth > 1 AND " +
				"place = purchase.rowid",
		},
		questions: []string{
			"SELECT year(date), month(date), sum(price) FROM purchase GROUP BY 1, 2 ORDER BY 1, 2",
			top(10, "product, sum(price) FROM purchase GROUP BY 1"),
			top(10, "customer_id, sum(price) FROM purchase GROUP BY 1"),
			top(10, "store_id, sum(price) FROM purchase GROUP BY 1"),
			topWithin(5, "store_id", "count()", "product FROM purchase GROUP BY 1, 2"),
		},
	},
	{
		input: sampled("orders", 800_000, mainFile("orders")), chartsFloor: 2,
		card: "top-revenue-per-region", heldColumn: "city", otherColumn: "supplier",
		tables: []peerTable{{"orders", "FROM read_csv('orders.csv')"}}, // both sides guess the layout and the types
		questions: []string{
			top(10, "region, sum(revenue) FROM orders GROUP BY 1"),
			`SELECT "Order Date", sum(revenue) FROM orders GROUP BY 1 ORDER BY 1`,
			top(10, "customer, revenue FROM orders"),
			top(10, "region, count() FROM orders GROUP BY 1"),
			top(10, "city, count() FROM orders GROUP BY 1"),
			topWithin(5, "region", "revenue", "customer FROM orders"),
		},
	},
}

func perWorkload(list []workload, measure func(*bench, workload)) func() []benchCase {
	return func() (cases []benchCase) {
		for _, w := range list {
			cases = append(cases, benchCase{w.name, []input{w.input}, func(b *bench) { measure(b, w) }})
		}
		return cases
	}
}

// loading is the SQL that reads and cleans the files.
func (w workload) loading() (statements []string) {
	for _, t := range w.tables {
		statements = append(statements, "CREATE TABLE "+t.name+" AS "+t.query)
	}
	return append(statements, w.repairs...)
}

func readTabs(file string, shortRows bool, columns string) string {
	return fmt.Sprintf(`read_csv('%s', auto_detect = false, header = false, sep = '\t', quote = '', escape = '', `+
		`null_padding = %t, columns = {%s})`, file, shortRows, columns)
}

// top ranks a selection by its second column.
func top(n int, selection string) string {
	return fmt.Sprintf("SELECT %s ORDER BY 2 DESC LIMIT %d", selection, n)
}

func topWithin(n int, group, measure, selection string) string {
	return fmt.Sprintf("SELECT %s, %s QUALIFY rank() OVER (PARTITION BY %[1]s ORDER BY %[3]s DESC) <= %d", group,
		selection, measure, n)
}

func numbered(format string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ", ")
}
