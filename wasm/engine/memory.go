//go:build js && wasm

package engine

import (
	"runtime"
	"syscall/js"
	"time"
)

// What the engine and a helper need for files of a few hundred megabytes.
const engineMemory, helperMemory = 176 << 20, 80 << 20

// prepareMemory touches memory while the person reaches for a file. The first touch
// of each page traps into the system, which is a fifth of the time of a large load.
// It stops as soon as there is work, and leaves a small device alone.
func prepareMemory(size int, idle func() bool) {
	const step, page = 4 << 20, 4 << 10
	if gigabytes := js.Global().Get("navigator").Get("deviceMemory"); !gigabytes.Truthy() || gigabytes.Float() < 8 {
		return
	}
	var held [][]byte
	for len(held) < size/step && idle() {
		chunk := make([]byte, step)
		for at := 0; at < step; at += page {
			chunk[at] = 1
		}
		held = append(held, chunk)
		time.Sleep(time.Microsecond) // lets a request in
	}
	runtime.KeepAlive(held)
	runtime.GC()
}
