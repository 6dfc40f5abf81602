package source

import (
	"cmp"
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
	*m.left -= int64(len(data))
	if *m.left < 0 {
		return 0, notice.New(notice.ScratchLimit, "limit", m.limit)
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
	files, err := s.WriteMany(1, func(outs []io.Writer) error { return fill(outs[0]) })
	if files == nil {
		return File{}, err
	}
	files[0].Name = name
	return files[0], err
}

// WriteMany is Write for files without names that are filled side by side.
func (s Scratch) WriteMany(count int, fill func([]io.Writer) error) (files []File, err error) {
	spools, counters, outs := make([]Spool, count), make([]Counter, count), make([]io.Writer, count)
	for i := range spools {
		if spools[i], err = s(); err != nil {
			return nil, err
		}
		counters[i].Writer, outs[i] = spools[i], &counters[i]
	}
	fillErr := fill(outs)
	for i, spool := range spools {
		data, finishErr := spool.Finish()
		files, err = append(files, File{Size: counters[i].Count, Data: data}), cmp.Or(err, finishErr)
	}
	if err != nil {
		return nil, err
	}
	return files, fillErr
}
