package kit

import (
	_ "embed"
	"strings"
)

// A Setup is one way to run Hive, with the commands that load a kit there from its folder.
type Setup struct{ ID, Commands string }

// ownPath differs each time, because a second copy to one path lands inside the first, which then loads again.
const ownPath = "kit=/tmp/kit-$(date +%s)\n"

const beeline = "beeline -u jdbc:hive2://localhost:10000"

// Setups lists them, the commonest first.
var Setups = []Setup{
	{"beeline", ownPath + "hdfs dfs -put . $kit\n" +
		beeline + ` -n "$USER" --hivevar kit=$kit -f load-hdfs.hql` + "\n" + beeline + ` -n "$USER" -f analyses.hql`},
	{"hive", "hive -f load.hql\nhive -f analyses.hql"},
	{"docker", ownPath + "docker cp . hive4:$kit\n" +
		"docker exec hive4 " + beeline + " --hivevar kit=$kit -f $kit/load-hdfs.hql\ndocker exec hive4 " + beeline +
		" -f $kit/analyses.hql"},
	{"spark", "spark-sql -f load.hql\nspark-sql -f analyses.hql"},
}

//go:embed readme.md
var readmeText string

func readme() string {
	text := readmeText
	for _, setup := range Setups {
		text = strings.Replace(text, "{"+setup.ID+"}", "    "+strings.ReplaceAll(setup.Commands, "\n", "\n    "), 1)
	}
	return text
}
