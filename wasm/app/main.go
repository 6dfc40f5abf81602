//go:build js && wasm

// Command app is both the page and, run in a Web Worker, its engine. As one
// program they share the runtime and the libraries, which saves 1.3 MB of download.
package main

import (
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"hiveprep/wasm/engine"
	"hiveprep/web"
)

func main() {
	if js.Global().Get("document").IsUndefined() {
		engine.Run()
	}
	web.Route()
	app.RunWhenOnBrowser()
}
