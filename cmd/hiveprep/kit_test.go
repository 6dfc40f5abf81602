//go:build unix

package main

import (
	"regexp"
	"testing"
)

func TestKitSettingsAreSaved(t *testing.T) {
	d := newDesk(t)
	d.write("sales.csv", "shop,n\nNorth,1\n")
	d.run("clean", "sales.csv", "-o", "kit", "--existing", "add", "--exact-names", "--location",
		"sales=/data/sales").want(0)
	wantContains(t, d.read("kit/load.hql"), "CREATE EXTERNAL TABLE IF NOT EXISTS `sales` (", "LOCATION '/data/sales'",
		"INSERT INTO TABLE `sales`")
	wantContains(t, d.read("kit/analyses.hql"), "FROM `sales`")
	d.run("clean", "sales.csv", "-o", "again", "--recipe", "kit/recipe.json").want(0)
	wantEqual(t, d.read("kit/load.hql"), d.read("again/load.hql"))
	d.run("clean", "sales.csv", "-o", "other", "--recipe", "kit/recipe.json", "--existing", "stop").want(0)
	wantContains(t, d.read("other/load.hql"), "no_other_rows")
}

func TestKitRefusals(t *testing.T) {
	d := newDesk(t)
	d.write("t.csv", "shop,n\nNorth,1\n\"North \",2\n")
	d.write("t_ori.csv", "a,b\nx,1\n")
	before := d.snapshot(".")
	d.run("clean", "t.csv", "-o", "kit", "--partition", "shop").want(1, "“North” with and without spaces")
	d.run("clean", "t.csv", "t_ori.csv", "-o", "kit", "--exact-names").want(1, "t_ori")
	d.run("clean", "t.csv", "t_ori.csv", "-o", "kit", "--location", "t=/x", "--location", "t_ori=/x/inner").want(1,
		"overlaps")
	for _, location := range []string{"/", "data", "/a/../b", "/a'b", "/${env:HOME}"} {
		d.run("clean", "t.csv", "-o", "kit", "--location", "t="+location).want(1, "no folder for a table")
	}
	d.wantUntouched(before)
}

func TestKeysBeyondLatin(t *testing.T) {
	d := newDesk(t)
	d.write("t.csv", "城市,n\n北京,1\nA+,2\n")
	d.run("clean", "t.csv", "-o", "kit", "--partition", "cheng_shi").want(0, "“北京” needs a metastore in UTF-8")
	wantContains(t, d.read("kit/load.hql"), "-- cheng_shi: 城市\n", "cheng_shi=%E5%8C%97%E4%BA%AC/", "cheng_shi=A%2B/")
}

func TestChineseNamesGiveTablesOfTheirOwn(t *testing.T) {
	d := newDesk(t)
	tables := map[string]bool{}
	for _, name := range []string{"员工", "库存", "склад", "отдел"} {
		d.write(name+".csv", "a,n\nx,1\n")
		d.run("clean", name+".csv", "-o", name).want(0)
		tables[regexp.MustCompile(`\w+_orc`).FindString(d.read(name+"/load.hql"))] = true
	}
	wantEqual(t, 4, len(tables))
}
