//go:build js && wasm

// Package engine is the page's Web Worker: it owns the tables and answers the page.
package engine

import (
	"context"
	"encoding/json"
	"runtime"
	"runtime/debug"
	"syscall/js"
	"time"

	"hiveprep/bridge"
	"hiveprep/core/job"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/work"
	"hiveprep/wasm/blob"
)

const (
	// WebAssembly's memory ends at 4 GB, never shrinks, and is left with holes as columns come and go.
	columnMemory = 2800 << 20
	collectAt    = 1500 << 20
	// Progress is sent, and Cancel heard, this often.
	progressEvery = 150 * time.Millisecond
)

func post(reply bridge.Reply, file js.Value) {
	js.Global().Call("reply", string(recipe.Key(reply)), file)
}

// Run answers the page, or helps the engine that does, for as long as the worker lives.
func Run() {
	// Columns have no pointers, so collecting is cheap, while memory touched for the first time is dear.
	debug.SetGCPercent(100)
	debug.SetMemoryLimit(collectAt)

	if js.Global().Get("name").String() == helperName {
		help()
	}

	var running int
	var warming bool // a file may come at any moment
	var reported time.Time
	progress := func(p work.Progress) {
		if time.Since(reported) >= progressEvery && !warming {
			post(bridge.Reply{ID: running, Progress: &p}, js.Undefined())
		} else if !warming || time.Since(reported) < progressEvery/20 {
			return
		}
		time.Sleep(time.Microsecond) // returns to the event loop
		reported = time.Now()
	}
	engine := &bridge.Engine{Files: map[int]source.File{}}
	engine.Host = job.Host{Unpack: (&unpacker{progress: progress}).unpack, Workers: 1, Helpers: startHelpers(),
		Memory: columnMemory, Progress: progress}

	arrived := map[int]js.Value{} // the Blobs beside each waiting load
	queue := bridge.NewQueue(func(ctx context.Context, r bridge.Request) func() {
		running, warming, reported = r.ID, r.WarmUp, time.Now()
		if r.Load != nil || r.Sort != nil {
			take(engine, r.Carried(), arrived[r.ID])
			delete(arrived, r.ID)
		}
		if r.Load != nil {
			engine.Host.Scratch = blob.Scratch(sizeOf(engine, r.Load.Files))
		}
		reply, download := engine.Answer(ctx, r)
		blob.Forget()
		if r.WarmUp {
			prepareMemory(engineMemory, func() bool { return ctx.Err() == nil })
		}
		return func() {
			if download == nil {
				post(reply, js.Undefined())
				return
			}
			post(reply, download.Data.(*blob.File).Blob)
			go runtime.GC() // lets go of the Blob's parts
		}
	})
	js.Global().Call("serve", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var r bridge.Request
		if err := json.Unmarshal([]byte(args[0].String()), &r); err != nil {
			panic(err) // the page and the engine are built together
		}
		if r.Load != nil || r.Sort != nil {
			arrived[r.ID] = args[1]
		}
		queue.Add(r)
		return nil
	}))
	select {}
}

// take gives the engine the files that it has not seen, and starts reading each one's head.
func take(engine *bridge.Engine, files []bridge.File, blobs js.Value) {
	for i, f := range files {
		if _, known := engine.Files[f.ID]; !known && f.Sample == "" {
			engine.Files[f.ID] = blob.Open(f.Name, blobs.Index(i))
			engine.Files[f.ID].Data.(*blob.File).Prefetch(0, source.HeadSize)
		}
	}
}

func sizeOf(engine *bridge.Engine, files []bridge.File) (size int64) {
	for _, f := range files {
		size += engine.Files[f.ID].Size
	}
	return size
}
