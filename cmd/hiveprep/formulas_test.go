//go:build unix

package main

import "testing"

func TestFormulaFlagsRunInTheOrderGiven(t *testing.T) {
	d := newDesk(t)
	d.write("t.csv", "n,price\n1,2.50\n3,4.00\n")
	d.write("other.csv", "city,size\nOslo,1\n")
	rows := func(flags ...string) outcome {
		return d.run(append([]string{"rows", "t.csv", "other.csv", "--table", "t"}, flags...)...)
	}
	wantEqual(t, `{"n":30,"price":4.00}`+"\n", rows("--where", "-n < -2", "--derive=n = n * 10").want(0, "1 filtered"))
	wantEqual(t, `{"n":30,"price":4.00,"big":true}`+"\n",
		rows("--derive", "n=n * 10", "--where=n > 20", "--derive", "big=if(n = 30, true, false)").want(0))
	rows("--derive", "each=price / (n - 1)").want(0, "1 row got NULL in each", "(2.50, 1)")
	rows("--derive", "x=price * nn + 1").want(1, "no column nn", "At “nn +”")
	rows("--derive", "price").want(1, "NAME=EXPR")
	rows("--where", "rand() < 0.5").want(1, "cannot use rand")
	rows("--where").want(2)
}

func TestFormulasReachTheKitAndTheMapper(t *testing.T) {
	d := newDesk(t)
	d.write("t.csv", "n,price\n1,2.50\n3,4.00\n")
	d.run("clean", "t.csv", "-o", "kit", "--derive", "total=n * price").want(0)
	mapped := d.pipe(d.read("t.csv"), "map", "--recipe", "kit/recipe.json")
	wantEqual(t, d.read("kit/data/t/part-00000.txt"), mapped.want(0))
	mapped = d.pipe(d.read("t.csv"), "map", "--recipe", "kit/recipe.json", "--where", "total > 3")
	wantEqual(t, "3\x014.00\x0112.00\n", mapped.want(0, "hiveprep,filtered,1"))
}

func TestAColumnFromAMaskedOneNeedsAFlag(t *testing.T) {
	d := newDesk(t)
	d.write("t.csv", "mail,n\nann@example.org,1\n")
	d.write("key", "a passphrase")
	rows := func(more ...string) outcome {
		flags := []string{"rows", "t.csv", "--derive", "host=substring_index(mail, '@', -1)", "--mask", "mail",
			"--passphrase-file", "key"}
		return d.run(append(flags, more...)...)
	}
	wantEqual(t, "", rows().want(1, "host is made from mail", "--release host"))
	wantContains(t, rows("--release", "host").want(0), `"host":"example.org"`)
	rows("--mask", "host").want(0)
}
