package sample

import "fmt"

var (
	statuses = []string{"200", "200", "200", "200", "304", "404", "302", "500"}
	agents   = []string{"Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/128.0",
		"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X)", "curl/8.5.0", "-"}
)

func (g *generator) client(rows int) string {
	x := scramble(uint64(g.skewed(rows/10+1)) + g.seed)
	return fmt.Sprintf("10.%d.%d.%d", x&255, x>>8&255, x>>16&255)
}

func (g *generator) path(rows int) string {
	page := g.skewed(rows/20 + 1)
	return "/" + word(page%40) + "/" + word(page+40) + ".html"
}

func (g *generator) log(rows int) {
	for i := range rows {
		day, hour, minute, second := clock(i, rows)
		g.printf("2020-08-%02d %02d:%02d:%02d\tHTTP/1.1", 10+day, hour, minute, second)
		if g.IntN(200) == 0 {
			g.printf("\n") // cut short
			continue
		}
		g.printf("\t%s\t%s\t%s\t%s.example.com\t192.0.2.%d\t%d\t%.3f\n", g.client(rows), g.path(rows), g.pick(statuses),
			word(g.skewed(12)), 1+g.IntN(8), g.skewed(90_000), float64(g.skewed(3000))/1000)
	}
}

func (g *generator) accessLog(rows int) {
	for i := range rows {
		day, hour, minute, second := clock(i, rows)
		request, status := "GET "+g.path(rows)+" HTTP/1.1", g.pick(statuses)
		switch luck := g.IntN(100); {
		case luck == 0:
			request, status = "-", "400"
		case luck < 20:
			request = fmt.Sprintf("POST %s?page=%d HTTP/2.0", g.path(rows), g.IntN(50))
		case luck < 60 && day == 3 && hour == 14: // an outage
			status = "502"
		}
		g.printf("%s - - [%02d/Aug/2020:%02d:%02d:%02d +0800] \"%s\" %s %d \"-\" \"%s\"\n",
			g.client(rows), 10+day, hour, minute, second, request, status, g.skewed(90_000), g.pick(agents))
	}
}
