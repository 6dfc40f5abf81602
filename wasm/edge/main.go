//go:build js && wasm

// Command edge is the endpoint as a Cloudflare Worker.
package main

import (
	"net/http"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall/js"

	"github.com/syumai/workers"
	"github.com/syumai/workers/cloudflare"

	"hiveprep/endpoint"
)

// A whole gathers a response and hands it over in one piece. Streaming it through
// the library leaks memory, and ends the program, which serves many requests.
type whole struct {
	http.ResponseWriter
	body js.Value
	used int
}

func (w *whole) Write(data []byte) (int, error) {
	if w.body.IsUndefined() {
		size, _ := strconv.Atoi(w.Header().Get("Content-Length")) // a refusal has none, and is one write
		w.body = js.Global().Get("Uint8Array").New(max(size, len(data)))
	}
	w.used += js.CopyBytesToJS(w.body.Call("subarray", w.used), data)
	return len(data), nil
}

func main() {
	debug.SetGCPercent(25)
	debug.SetMemoryLimit(40 << 20)
	handler := endpoint.Handler{Token: cloudflare.Getenv("HIVEPREP_TOKEN")}
	workers.ServeNonBlock(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		response := &whole{ResponseWriter: w}
		handler.ServeHTTP(response, r)
		w.Header().Del("Content-Length") // the runtime sets it
		w.(interface{ WriteRawJSBody(js.Value) }).WriteRawJSBody(response.body)
		runtime.GC()
	}))
	workers.Ready()
	select {}
}
