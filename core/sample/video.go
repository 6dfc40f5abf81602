package sample

import "strconv"

var categories = []string{
	"Music", "Entertainment", "Comedy", "Film & Animation", "Sports", "People & Blogs", "News & Politics",
	"Autos &amp; Vehicles", "Pets & Animals", "Education", " UNA ",
}

func (g *generator) videoID(n int) []byte {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	id := make([]byte, 11)
	for i, x := 0, scramble(uint64(n)+g.seed<<32); i < len(id); i, x = i+1, x>>6 {
		id[i] = letters[x&63]
	}
	return id
}

func uploader(n int) string { return word(n) + strconv.FormatInt(int64(n), 10) }

func (g *generator) videos(rows int) {
	for i := range rows {
		if g.IntN(125) == 0 { // the crawler found the id but could not fetch the page
			g.printf("%s\r\n", g.videoID(i))
			continue
		}
		views, related := g.heavyTailed(13), 20
		views += g.IntN(views)
		g.printf("%s\t%s\t%d\t%s\t%d\t%d\t%g\t%d\t%d", g.videoID(i), uploader(g.skewed(rows/2+1)), 400+g.IntN(700),
			g.pick(categories),
			5+g.IntN(600), views, float64(g.IntN(501))/100, g.IntN(views/200+2), g.IntN(views/400+2))
		if g.IntN(16) == 0 {
			related = g.IntN(20)
		}
		for range related {
			_, _ = g.out.Write(append([]byte{'\t'}, g.videoID(g.IntN(2*rows))...)) // Flush reports the error
		}
		g.printf("\r\n")
	}
}

func (g *generator) users(rows int) {
	for i := range rows * 285 / 100 {
		videos := g.skewed(300)
		if i < 40 {
			videos += g.heavyTailed(5) * 9
		}
		g.printf("%s\t%d\t%d\r\n", uploader(i), videos, g.skewed(300))
	}
}
