//go:build js && wasm

// Package blob gives the core the browser's Blobs as files to read and as a scratch store.
package blob

import (
	"errors"
	"syscall/js"
)

// Await blocks until a promise settles.
func Await(promise js.Value) (js.Value, error) {
	type outcome struct {
		value js.Value
		err   error
	}
	settled := make(chan outcome, 1)
	fulfil := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- outcome{value: args[0]}
		return nil
	})
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- outcome{err: errors.New(js.Global().Call("String", args[0]).String())}
		return nil
	})
	defer fulfil.Release()
	defer reject.Release()
	promise.Call("then", fulfil, reject)
	o := <-settled
	return o.value, o.err
}

var uint8Array = js.Global().Get("Uint8Array")
