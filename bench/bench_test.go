//go:build !js

package main

import (
	"strings"
	"testing"

	"hiveprep/internal/must"
)

func TestDifference(t *testing.T) {
	rows := func(text string) (list []row) {
		must.Do(exactDecoder([]byte(text)).Decode(&list))
		return list
	}
	for _, c := range []struct {
		got, want string
		equal     bool
	}{
		{`[{"a": 1.5, "b": null}]`, `[{"a": "1.500", "b": null}]`, true},
		{`[{"a": 9007199254740993}]`, `[{"a": 9007199254740992}]`, false},
		{`[{"a": "007"}]`, `[{"a": "7"}]`, false},
		{`[{"a": 0}]`, `[{"a": null}]`, false},
		{`[{"a": 1}]`, `[{"b": 1}]`, false},
		{`[{"a": 1}, {"a": 2}]`, `[{"a": 2}, {"a": 1}]`, false},
		{`[]`, `[{"a": 1}]`, false},
		{`[{"a": 1}]`, `null`, false},
	} {
		if fault := difference(rows(c.got), rows(c.want)); (fault == "") != c.equal {
			t.Errorf("%s against %s gives %q", c.got, c.want, fault)
		}
	}
}

func TestChoose(t *testing.T) {
	for only, want := range map[string]string{
		"log":            "race/log answers/log native/log",
		"race,log,large": "race/log large/videos",
		"native,":        "native/crawl native/log native/retail",
		"gbk,visit":      "small/visit wide/gbk",
	} {
		var got []string
		for _, p := range must.Get(choose(only)) {
			for _, c := range p.cases() {
				got = append(got, p.name+"/"+c.name)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("-only %s runs %v, want %s", only, got, want)
		}
	}
	if _, err := choose("rac"); err == nil {
		t.Error("an unknown name was taken")
	}
}
