package source

import (
	"bytes"
	"hash/crc32"
)

// Twins finds files that are byte for byte the same.
type Twins struct{ seen map[fingerprint][]File }

type fingerprint struct {
	size int64
	head uint32
}

// Add returns the name of an earlier file with the same bytes, or remembers this one.
func (t *Twins) Add(file File, head []byte) (twin string, err error) {
	if t.seen == nil {
		t.seen = map[fingerprint][]File{}
	}
	key := fingerprint{file.Size, crc32.ChecksumIEEE(head)}
	for _, earlier := range t.seen[key] {
		if same, err := sameBytes(earlier, file); same || err != nil {
			return earlier.Name, err
		}
	}
	t.seen[key] = append(t.seen[key], file)
	return "", nil
}

func sameBytes(a, b File) (bool, error) {
	step := min(a.Size, 1<<20)
	left, right := make([]byte, step), make([]byte, step)
	for at := int64(0); at < a.Size; at += step {
		n := min(step, a.Size-at)
		if err := a.ReadAt(left[:n], at); err != nil {
			return false, err
		}
		if err := b.ReadAt(right[:n], at); err != nil || !bytes.Equal(left[:n], right[:n]) {
			return false, err
		}
	}
	return true, nil
}
