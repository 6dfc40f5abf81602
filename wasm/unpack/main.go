//go:build js && wasm

// Command unpack is the Web Worker that opens archives and spreadsheets and decodes text for the engine.
package main

import (
	"context"
	"encoding/json"
	"runtime"
	"syscall/js"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/unpack"
	"hiveprep/wasm/blob"
)

func post(reply bridge.Unpacked, blobs []any) {
	js.Global().Call("reply", string(recipe.Key(reply)), blobs)
}

func main() {
	js.Global().Call("serve", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var request bridge.Unpack
		if err := json.Unmarshal([]byte(args[0].String()), &request); err != nil {
			panic(err) // the two workers are built together
		}
		go open(request, args[1])
		return nil
	}))
	select {}
}

func open(request bridge.Unpack, data js.Value) {
	defer blob.Forget()
	file := blob.Open(request.Name, data)
	file.Data.(*blob.File).Reading = func(offset int64) { post(bridge.Unpacked{Read: offset}, nil) }
	opened, err := unpack.Into(blob.Scratch(file.Size), unpack.MaxWorkbook)(context.Background(), file, request.Encodings)
	if err != nil {
		post(bridge.Unpacked{Fault: notice.From(err, notice.Unreadable).With("file", file.Name)}, nil)
		return
	}
	var blobs []any
	for _, text := range opened.Texts {
		blobs = append(blobs, text.Data.(*blob.File).Blob)
	}
	post(bridge.Unpacked{Opened: &opened}, blobs)
	if file.Size > 1<<20 {
		runtime.GC() // lets go of the Blobs in between, such as a gzip's text before it was decoded
	}
}
