package source

import (
	"io"

	"hiveprep/core/notice"
)

// InMemory is a scratch store that holds at most limit bytes in all.
func InMemory(limit int64) Scratch {
	left := limit
	return func() (Spool, error) { return &memorySpool{left: &left, limit: limit}, nil }
}

// pageSize is small, so that many small spools are cheap; pages mean that nothing is copied to grow.
const pageSize = 16 << 10

type memorySpool struct {
	pages [][]byte
	size  int64
	left  *int64
	limit int64
}

func (m *memorySpool) Write(data []byte) (int, error) {
	if *m.left -= int64(len(data)); *m.left < 0 {
		return 0, notice.New("scratch-limit", "limit", m.limit)
	}
	for rest := data; len(rest) > 0; {
		if m.size%pageSize == 0 {
			m.pages = append(m.pages, make([]byte, pageSize))
		}
		n := copy(m.pages[len(m.pages)-1][m.size%pageSize:], rest)
		rest, m.size = rest[n:], m.size+int64(n)
	}
	return len(data), nil
}

func (m *memorySpool) Finish() (io.ReaderAt, error) { return io.NewSectionReader(m, 0, m.size), nil }

func (m *memorySpool) ReadAt(buf []byte, offset int64) (n int, err error) {
	for n < len(buf) {
		at := offset + int64(n)
		n += copy(buf[n:], m.pages[at/pageSize][at%pageSize:])
	}
	return n, nil
}

// A Counter counts the bytes that it passes on.
type Counter struct {
	io.Writer
	Count int64
}

func (c *Counter) Write(data []byte) (int, error) {
	n, err := c.Writer.Write(data)
	c.Count += int64(n)
	return n, err
}

// ReadFrom lets a writer that can take a whole file without copying it do so.
func (c *Counter) ReadFrom(r io.Reader) (int64, error) {
	n, err := io.Copy(c.Writer, r)
	c.Count += n
	return n, err
}

// Write makes a file in a scratch store. If fill fails, the file holds what it wrote until then.
func (s Scratch) Write(name string, fill func(io.Writer) error) (File, error) {
	spool, err := s()
	if err != nil {
		return File{}, err
	}
	counter := &Counter{Writer: spool}
	fillErr := fill(counter)
	data, err := spool.Finish()
	if err != nil {
		return File{}, err
	}
	return File{Name: name, Size: counter.Count, Data: data}, fillErr
}
