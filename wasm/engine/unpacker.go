//go:build js && wasm

package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"syscall/js"

	"hiveprep/bridge"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/work"
	"hiveprep/wasm/blob"
)

// An unpacker hands files to a worker of their own, which starts when one first
// needs it. The decoders are larger than all the rest of the page.
type unpacker struct {
	progress func(work.Progress)
	worker   js.Value
	replies  chan js.Value
	listener js.Func
}

func (u *unpacker) unpack(ctx context.Context, file source.File, encodings source.Encodings) (source.Opened, error) {
	if u.worker.IsUndefined() {
		replies := make(chan js.Value, 1024)
		u.listener = js.FuncOf(func(_ js.Value, args []js.Value) any {
			replies <- args[0]
			return nil
		})
		u.worker, u.replies = js.Global().Call("startWorker", "unpack.wasm", u.listener), replies
	}
	if _, isBlob := file.Data.(*blob.File); !isBlob { // a sample is made in memory
		made := file
		var err error
		file, err = blob.Scratch(made.Size).Write(made.Name, func(w io.Writer) error {
			_, err := io.Copy(w, made.Reader())
			return err
		})
		if err != nil {
			return source.Opened{}, err
		}
	}
	request := bridge.Unpack{Name: file.Name, Encodings: encodings}
	u.worker.Call("postMessage",
		map[string]any{"json": string(recipe.Key(request)), "blobs": file.Data.(*blob.File).Blob})
	for {
		var message js.Value
		select {
		case message = <-u.replies:
		case <-ctx.Done():
		}
		var reply bridge.Unpacked
		if message.IsUndefined() || message.Get("json").IsUndefined() ||
			json.Unmarshal([]byte(message.Get("json").String()), &reply) != nil {
			u.worker.Call("terminate")
			u.worker = js.Undefined()
			return source.Opened{}, cmp.Or(ctx.Err(), error(notice.New(notice.NoDecoder, "file", file.Name)))
		}
		if reply.Fault != nil {
			return source.Opened{}, reply.Fault
		}
		if reply.Opened == nil {
			u.progress(work.Progress{Stage: "open", Name: file.Name, Done: reply.Read, Total: file.Size})
			continue
		}
		for i, text := range reply.Opened.Texts {
			text.Data = blob.Open(text.Name, message.Get("blobs").Index(i)).Data
			text.Data.(*blob.File).Prefetch(0, source.HeadSize)
		}
		return *reply.Opened, nil
	}
}
