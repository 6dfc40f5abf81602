package main

import (
	"bufio"
	"io"
	"os"

	"hiveprep/core/source"
)

// A scratchFile holds all of a run's spools end to end, because an archive may have
// more entries than a process may have open files. It takes one spool at a time.
type scratchFile struct {
	file    *os.File
	buffer  *bufio.Writer
	written source.Counter
	start   int64 // of the spool being written
}

func (s *scratchFile) Write(data []byte) (int, error) { return s.written.Write(data) }

func (s *scratchFile) Finish() (io.ReaderAt, error) {
	return io.NewSectionReader(s.file, s.start, s.written.Count-s.start), s.buffer.Flush()
}

// scratch starts a spool. Where the system allows, the file is unlinked at once, so that even a kill leaves nothing.
func (c *console) scratch() (source.Spool, error) {
	if c.spools == nil {
		file, err := os.CreateTemp("", "hiveprep-")
		if err != nil {
			return nil, err
		}
		_ = os.Remove(file.Name())
		c.cleanups = append(c.cleanups, func() { _, _ = file.Close(), os.Remove(file.Name()) })
		buffer := bufio.NewWriter(file)
		c.spools = &scratchFile{file: file, buffer: buffer, written: source.Counter{Writer: buffer}}
	}
	c.spools.start = c.spools.written.Count
	return c.spools, nil
}

func (c *console) spool(name string, from io.Reader) (source.File, error) {
	return source.Scratch(c.scratch).Write(name, func(to io.Writer) error {
		_, err := io.Copy(to, from)
		return err
	})
}
