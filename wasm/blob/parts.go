//go:build js && wasm

package blob

import "syscall/js"

const (
	// A small part travels to Chromium's store in one message.
	smallPart = 250_000
	// Chromium holds the first 5 MB of a streamed part in memory, and writes the rest to disk. For a
	// file that will outgrow its 2 GB of memory, that is quicker than having it page all out later.
	memoryPart, diskPart = 4 << 20, 16 << 20
	diskFrom             = 1 << 30
	// maxSending is how many parts may be on their way to the store.
	maxSending = 6
)

var (
	sending = make(chan struct{}, maxSending)
	// spare holds buffers that the browser has finished reading, since fresh memory is dear.
	spare []js.Value
)

// newBuffer returns one with room for at least size bytes.
func newBuffer(size int) (buffer js.Value, room int) {
	for size > smallPart && len(spare) > 0 {
		buffer, spare = spare[len(spare)-1], spare[:len(spare)-1]
		if buffer.Length() >= size {
			return buffer, buffer.Length()
		}
	}
	return uint8Array.New(size), size
}

// send takes over a buffer, and returns a promise of a Blob of its first bytes.
// Chromium takes a large part from a stream in half the time that new Blob needs.
func send(buffer js.Value, size int, failed func()) js.Value {
	sending <- struct{}{}
	promise := js.Global().Call("streamToBlob", buffer.Call("subarray", 0, size))
	go func() {
		if _, err := Await(promise); err != nil {
			failed()
		} else {
			spare = append(spare, buffer)
		}
		<-sending
	}()
	return promise
}
