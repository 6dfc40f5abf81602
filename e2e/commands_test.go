//go:build !js

package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"hiveprep/e2e/referee"
	"hiveprep/internal/must"
)

// readmeCommands is the block of commands under a heading of a kit's README.
func readmeCommands(k madeKit, heading string) string {
	_, section, _ := strings.Cut(read(k.dir+"/README.md"), "\n## "+heading+"\n")
	block := regexp.MustCompile(`(?m)(^    .*\n)+`).FindString(section)
	return strings.ReplaceAll("\n"+block, "\n    ", "\n")[1:]
}

// Keys that a path, a glob, a shell or a command line's own parser has garbled.
const awkwardCities = `city,n,tags,note
北京,1,a,"it's; -- ${env:HOME}"
上海,2,,😀
广州,3,b,
A+,4,c,x
A ,5,d,y
50%,6,e,z
"a;b--c",7,f,w
it's \U[,8,g,v
,9,h,u
`

// The README's commands run as they stand, through the engines' own programs.
func TestReadmeCommands(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	cities := write(filepath.Join(t.TempDir(), "cities.csv"), strings.Replace(awkwardCities, "note", "备注", 1))
	const beeline, hive = "Beeline", "Hive's command line"
	type run struct{ heading, format string }
	all := []run{{beeline, "text"}, {hive, "orc"}, {beeline, "orc"}, {hive, "text"}}
	runs := map[string][]run{
		hive2: orAll(all[1:2], all), hive3: orAll(all[2:], all), hive4: orAll(all[:1], all),
		spark: {{"Spark", "text"}, {"Spark", "orc"}},
	}
	in(t, usually(hive3, hive2, hive4), func(t *testing.T, e *referee.Engine) {
		for _, r := range runs[e.Name] {
			k := makeKit(t, r.format, newDatabase(), cities, "--partition", "city")
			out := shell(t, e, k.dir, readmeCommands(k, r.heading))
			if !regexp.MustCompile(`cities_orc\W+9\W+9\W`).MatchString(out) {
				t.Errorf("%v shows no count:\n%s", r, out)
			}
			if r.heading != beeline {
				k.load(t, e) // once more, over the partitions that are there now
			}
			k.checkTables(t, e)
		}
	})
}

// A scheduler sees a load fail by its status, and a person by its message.
func TestCommandsFailAloud(t *testing.T) {
	defer must.Contain(t)
	t.Parallel()
	headings := map[string][]string{hive2: {"Beeline", "Hive's command line"}, spark: {"Spark"}}
	headings[hive3], headings[hive4] = headings[hive2], orAll([]string{"Beeline"}, headings[hive2])
	database := newDatabase()
	first := makeKit(t, "orc", database, write(filepath.Join(t.TempDir(), "t.csv"), "a,n\nx,1\ny,2\n"))
	second := makeKit(t, "orc", database, write(filepath.Join(t.TempDir(), "t.csv"), "a,n\nx,1\nz,2\n"))
	in(t, usually(hive4), func(t *testing.T, e *referee.Engine) {
		first.load(t, e)
		for _, heading := range headings[e.Name] {
			out, err := e.Shell(second.dir, readmeCommands(second, heading))
			if err == nil ||
				!regexp.MustCompile(`t_orc +already has other rows.*--existing add.*--existing replace`).MatchString(out) {
				t.Errorf("%s: %v\n%s", heading, err, out)
			}
		}
		first.checkTables(t, e)
	})
}
