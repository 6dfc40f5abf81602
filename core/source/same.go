package source

import (
	"crypto/sha256"
	"hash/crc32"
	"io"
)

// Twins finds files that are byte for byte the same. It reads a file whole only if another has its size and its start.
type Twins struct {
	unread map[fingerprint]*Text // nil once it has been read
	names  map[[sha256.Size]byte]string
}

type fingerprint struct {
	size int64
	head uint32
}

// Add returns the name of an earlier text with the same bytes, or remembers this one.
func (t *Twins) Add(text *Text, head []byte) (twin string, err error) {
	if t.unread == nil {
		t.unread, t.names = map[fingerprint]*Text{}, map[[sha256.Size]byte]string{}
	}
	key := fingerprint{text.Size, crc32.ChecksumIEEE(head)}
	first, isAlike := t.unread[key]
	if !isAlike {
		t.unread[key] = text
		return "", nil
	}
	if first != nil {
		t.unread[key] = nil
		if _, err := t.read(first); err != nil {
			return "", err
		}
	}
	return t.read(text)
}

func (t *Twins) read(text *Text) (twin string, err error) {
	digest, err := Remember(text, "digest", func() (digest [sha256.Size]byte, err error) {
		hash := sha256.New()
		_, err = io.CopyBuffer(hash, text.Reader(), make([]byte, min(text.Size+1, 1<<20)))
		return [sha256.Size]byte(hash.Sum(nil)), err
	})
	twin, isKnown := t.names[digest]
	if !isKnown {
		t.names[digest] = text.Name
	}
	return twin, err
}
