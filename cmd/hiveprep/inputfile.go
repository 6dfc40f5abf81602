package main

import (
	"errors"
	"io/fs"
	"os"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/source"
)

// An inputFile is a file as it was when the run first opened it. One that is held open can be
// read even after it is renamed, as a rotated log is. Any other is opened for each read.
type inputFile struct {
	path, name string
	was        fs.FileInfo
	held       *os.File
}

// maxHeld is how many inputs stay open. It leaves room for a file for each partition, and for the run's own.
func maxHeld() int {
	const own, least = 32, 4
	return max(least, openFileLimit()-job.MaxPartitions-own)
}

func (c *console) openFile(path, name string, info fs.FileInfo) (source.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return source.File{}, unreadable(path, err)
	}
	closeFile := func() { _ = file.Close() }
	if !info.Mode().IsRegular() {
		defer closeFile()
		return c.spool(name, c.interruptible(file))
	}
	input := &inputFile{path: path, name: name, was: info}
	if c.held < maxHeld() {
		input.held = file
		c.held++
		c.cleanups = append(c.cleanups, closeFile)
	} else {
		closeFile()
	}
	c.inputs = append(c.inputs, info)
	return source.File{Name: name, Size: info.Size(), Data: input}, nil
}

func (f *inputFile) changed() error { return notice.New(notice.FileChanged, "file", f.name) }

func (f *inputFile) ReadAt(buf []byte, offset int64) (int, error) {
	if f.held != nil {
		return f.held.ReadAt(buf, offset)
	}
	file, err := os.Open(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, f.changed()
	} else if err != nil {
		return 0, unreadable(f.path, err)
	}
	defer func() { _ = file.Close() }()
	if now, err := file.Stat(); err != nil || !os.SameFile(now, f.was) {
		return 0, f.changed()
	}
	return file.ReadAt(buf, offset)
}

func (f *inputFile) stat() (fs.FileInfo, error) {
	if f.held != nil {
		return f.held.Stat()
	}
	return os.Stat(f.path)
}

// checkUnchanged refuses an input that was rewritten between two passes. One
// that only grew, as a log does, was read as it stood.
func checkUnchanged(files []source.File) error {
	for _, file := range files {
		if f, ok := file.Data.(*inputFile); ok {
			if now, err := f.stat(); err != nil || now.Size() <= f.was.Size() && !now.ModTime().Equal(f.was.ModTime()) {
				return f.changed()
			}
		}
	}
	return nil
}
