package main

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"fmt"

	"hiveprep/core/notice"
	"hiveprep/site"
)

// packedSite is empty in the checkout. A release is built with the site in its place.
//
//go:embed site.zip
var packedSite []byte

type serveCommand struct {
	Port int `default:"8765" help:"On 127.0.0.1. The browser keeps its settings by port; 0 takes any free one."`
}

func (cmd *serveCommand) Run(c *console) error {
	files, err := zip.NewReader(bytes.NewReader(packedSite), int64(len(packedSite)))
	if err != nil {
		return notice.New(notice.NoSite)
	}
	return site.Serve(c.ctx, files, cmd.Port, func(address string) {
		_, _ = fmt.Fprintln(c.out, c.Say("serving", "address", address))
	})
}
