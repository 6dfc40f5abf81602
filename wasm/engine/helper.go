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
	"hiveprep/core/work"
	"hiveprep/wasm/blob"
)

const (
	helperName = "helper"
	// Joining the helpers' results is not shared, so more than these gain little.
	maxHelpers = 3
)

// startHelpers starts a worker for each further core.
func startHelpers() (helpers []work.Helper) {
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
func (h *helper) start(ctx context.Context, task work.Message, file source.File) func() (work.Result, error) {
	reply := make(chan js.Value, 1)
	if _, ok := file.Data.(*blob.File); ok && h.waiting != nil {
		h.lastID++
		id := strconv.Itoa(h.lastID)
		h.waiting[id] = reply
		h.worker.Call("postMessage", map[string]any{"json": id, "blobs": toJS(task, file)})
		context.AfterFunc(ctx, func() { h.worker.Call("postMessage", map[string]any{"json": id}) })
	} else {
		reply <- js.Undefined()
	}
	return func() (result work.Result, err error) {
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case parts := <-reply:
			if !parts.Truthy() {
				return result, errHelper
			}
			result.Message, result.Files = fromJS(parts)
			return result, nil
		}
	}
}

// A message's parts are a list of Blobs, and then a work.Message's buffers.
func toJS(message work.Message, files ...source.File) []any {
	var blobs, buffers []any
	for _, file := range files {
		blobs = append(blobs, file.Data.(*blob.File).Blob)
	}
	for _, part := range message {
		array := js.Global().Get("Uint8Array").New(len(part))
		js.CopyBytesToJS(array, part)
		buffers = append(buffers, array.Get("buffer"))
	}
	return append([]any{blobs}, buffers...)
}

func fromJS(parts js.Value) (message work.Message, files []source.File) {
	for i := range parts.Index(0).Length() {
		files = append(files, blob.Open("", parts.Index(0).Index(i)))
	}
	for i := 1; i < parts.Length(); i++ {
		array := js.Global().Get("Uint8Array").New(parts.Index(i))
		part := make([]byte, array.Length(), array.Length()+swar.Slack)
		js.CopyBytesToGo(part, array)
		message = append(message, part)
	}
	return message, files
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
	message, inputs := fromJS(task)
	host := job.Host{Scratch: blob.Scratch(inputs[0].Size), Workers: 1}
	result, err := host.Perform(ctx, message, inputs[0].Data)
	if err != nil {
		js.Global().Call("reply", id)
	} else {
		js.Global().Call("reply", id, toJS(result.Message, result.Files...))
	}
	if result.Files != nil {
		runtime.GC() // lets go of the Blobs' parts
	}
}
