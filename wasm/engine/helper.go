//go:build js && wasm

package engine

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"sync"
	"syscall/js"

	"hiveprep/core/job"
	"hiveprep/core/source"
	"hiveprep/core/swar"
	"hiveprep/wasm/blob"
)

const (
	helperName = "helper"
	// Joining the helpers' results is not shared, so more than these gain little.
	maxHelpers = 3
)

// startHelpers starts a worker for each further core.
func startHelpers() (helpers []job.Helper) {
	cores := js.Global().Get("navigator").Get("hardwareConcurrency")
	for cores.Truthy() && len(helpers) < min(cores.Int()-1, maxHelpers) {
		h := &helper{waiting: map[string]chan js.Value{}}
		h.worker = js.Global().Call("startWorker", js.Global().Get("compiled"), js.FuncOf(h.receive), helperName)
		helpers = append(helpers, h.start)
	}
	return helpers
}

type helper struct {
	worker  js.Value
	lastID  int
	waiting map[string]chan js.Value // nil once the worker has stopped
}

var errHelper = errors.New("the helper did not finish")

func (h *helper) receive(_ js.Value, args []js.Value) any {
	stopped := args[0].Get("json").IsUndefined()
	for id, reply := range h.waiting {
		if stopped || id == args[0].Get("json").String() {
			reply <- args[0].Get("blobs")
			delete(h.waiting, id)
		}
	}
	if stopped {
		h.waiting = nil
	}
	return nil
}

// start sends a task under an id. The same id alone calls it off.
func (h *helper) start(ctx context.Context, task job.Parcel, file source.File) func() (job.HelperResult, error) {
	reply := make(chan js.Value, 1)
	if data, ok := file.Data.(*blob.File); ok && h.waiting != nil {
		h.lastID++
		id := strconv.Itoa(h.lastID)
		h.waiting[id] = reply
		h.worker.Call("postMessage", map[string]any{"json": id, "blobs": append([]any{data.Blob}, toJS(task)...)})
		context.AfterFunc(ctx, func() { h.worker.Call("postMessage", map[string]any{"json": id}) })
	} else {
		reply <- js.Undefined()
	}
	return func() (result job.HelperResult, err error) {
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case parts := <-reply:
			if !parts.Truthy() {
				return result, errHelper
			}
			if result.Parcel = fromJS(parts); parts.Index(0).Truthy() {
				result.File = blob.Open(file.Name, parts.Index(0))
			}
			return result, nil
		}
	}
}

// A message's parts are a Blob and then a parcel's buffers.
func toJS(parcel job.Parcel) (buffers []any) {
	for _, part := range parcel {
		array := js.Global().Get("Uint8Array").New(len(part))
		js.CopyBytesToJS(array, part)
		buffers = append(buffers, array.Get("buffer"))
	}
	return buffers
}

func fromJS(parts js.Value) (parcel job.Parcel) {
	for i := 1; i < parts.Length(); i++ {
		array := js.Global().Get("Uint8Array").New(parts.Index(i))
		part := make([]byte, array.Length(), array.Length()+swar.Slack)
		js.CopyBytesToGo(part, array)
		parcel = append(parcel, part)
	}
	return parcel
}

// help performs the engine's tasks, one after another.
func help() {
	var busy sync.Mutex
	used, callOff := false, map[string]context.CancelFunc{}
	js.Global().Call("serve", js.FuncOf(func(_ js.Value, args []js.Value) any {
		id, parts := args[0].String(), args[1]
		if cancel, known := callOff[id]; known {
			delete(callOff, id)
			cancel()
			return nil
		}
		ctx, cancel := context.WithCancel(context.Background())
		used, callOff[id] = true, cancel
		go func() {
			busy.Lock()
			defer busy.Unlock()
			perform(ctx, id, parts)
		}()
		return nil
	}))
	prepareMemory(helperMemory, func() bool { return !used })
	select {}
}

func perform(ctx context.Context, id string, task js.Value) {
	defer blob.Forget()
	input := blob.Open("", task.Index(0))
	host := job.Host{Scratch: blob.Scratch(input.Size), Workers: 1}
	result, err := host.Perform(ctx, fromJS(task), input.Data)
	parts := append([]any{nil}, toJS(result.Parcel)...)
	if file, wrote := result.File.Data.(*blob.File); wrote {
		parts[0] = file.Blob
		defer runtime.GC() // lets go of the Blob's parts
	}
	if err != nil {
		js.Global().Call("reply", id)
	} else {
		js.Global().Call("reply", id, parts)
	}
}
