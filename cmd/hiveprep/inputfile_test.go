//go:build unix

package main

import (
	"os"
	"testing"

	"hiveprep/core/notice"
	"hiveprep/internal/must"
)

func TestRotatedInputIsReadAsItWasOrRefused(t *testing.T) {
	for _, c := range []struct {
		name           string
		held, replaced bool
		want           string
	}{
		{"held and replaced", true, true, "old"},
		{"not held and replaced", false, true, "file-changed"},
		{"not held and gone", false, false, "file-changed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d, run := newDesk(t), new(console)
			defer run.close()
			if !c.held {
				run.held = maxHeld()
			}
			d.write("log", "old")
			file := must.Get(run.openFile(d.path("log"), "log", must.Get(os.Stat(d.path("log")))))
			read := func() string {
				head, err := file.Head()
				if err != nil {
					return notice.From(err, "").ID
				}
				return string(head)
			}
			wantEqual(t, "old", read())
			must.Do(os.Rename(d.path("log"), d.path("log.1")))
			if c.replaced {
				d.write("log", "new")
			}
			wantEqual(t, c.want, read())
		})
	}
}
