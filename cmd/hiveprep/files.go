package main

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

// An opened input is a file as it was when it was opened.
type opened struct {
	*os.File
	name string
	was  fs.FileInfo
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return notice.New("unreadable", "file", name, "cause", err)
}

// openPaths opens files, and every file in folders but for the folder skip. A file
// in a folder is named from that folder down, as a browser names it.
func (c *console) openPaths(paths []string, skip string) (files []source.File, err error) {
	if len(paths) == 0 && isTerminal(c.in) {
		return nil, notice.New("no-input")
	} else if len(paths) == 0 {
		paths = []string{"-"}
	}
	skipped, _ := os.Stat(skip) // nil if it is not there
	for _, root := range paths {
		if root == "-" {
			file, err := c.spool("stdin", c.in)
			if err != nil {
				return nil, err
			}
			files = append(files, file)
			continue
		}
		absolute, err := filepath.Abs(root)
		if err != nil {
			return nil, unreadable(root, err)
		}
		if files, err = c.walk(files, root, filepath.Base(absolute), skipped, nil); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (c *console) walk(files []source.File, path, name string, skip fs.FileInfo, above []fs.FileInfo) ([]source.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if !info.IsDir() {
		if len(above) > 0 && !info.Mode().IsRegular() { // a pipe in a folder would wait for ever
			return files, nil
		}
		file, err := c.openFile(path, strings.ToValidUTF8(name, "\ufffd"), info)
		return append(files, file), err
	}
	same := func(other fs.FileInfo) bool { return os.SameFile(info, other) }
	if len(above) > 0 && (same(skip) || info.Name() == ".git" || strings.HasPrefix(info.Name(), stagingPrefix) || slices.ContainsFunc(above, same)) {
		return files, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	for _, entry := range entries {
		if files, err = c.walk(files, filepath.Join(path, entry.Name()), name+"/"+entry.Name(), skip, append(above, info)); err != nil {
			return nil, err
		}
	}
	return files, c.ctx.Err()
}

func (c *console) openFile(path, name string, info fs.FileInfo) (source.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return source.File{}, unreadable(path, err)
	}
	c.cleanups = append(c.cleanups, func() { _ = file.Close() })
	if !info.Mode().IsRegular() {
		return c.spool(name, file)
	}
	return source.File{Name: name, Size: info.Size(), Data: &opened{file, name, info}}, nil
}

// checkUnchanged refuses an input that was rewritten between two passes. One that only grew, as a log does, was read as it stood.
func checkUnchanged(files []source.File) error {
	for _, file := range files {
		if o, ok := file.Data.(*opened); ok {
			if now, err := o.Stat(); err != nil || now.Size() <= o.was.Size() && !now.ModTime().Equal(o.was.ModTime()) {
				return notice.New("file-changed", "file", o.name)
			}
		}
	}
	return nil
}

func (c *console) spool(name string, from io.Reader) (source.File, error) {
	return source.Scratch(c.scratch).Write(name, func(to io.Writer) error {
		_, err := io.Copy(to, from)
		return err
	})
}

type temporary struct {
	*bufio.Writer
	file *os.File
}

func (t temporary) Finish() (io.ReaderAt, error) { return t.file, t.Flush() }

// scratch makes a temporary file. Where the system allows, it is unlinked at once, so that even a kill leaves nothing.
func (c *console) scratch() (source.Spool, error) {
	file, err := os.CreateTemp("", "hiveprep-")
	if err != nil {
		return nil, err
	}
	_ = os.Remove(file.Name())
	c.cleanups = append(c.cleanups, func() { _, _ = file.Close(), os.Remove(file.Name()) })
	return temporary{bufio.NewWriter(file), file}, nil
}

// createOutput makes a file that the user named, unless it is an input.
func createOutput(path string, inputs []source.File, fill func(io.Writer) error) error {
	if isInput(path, inputs) {
		return notice.New("would-overwrite", "file", path)
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	if err = cmp.Or(fill(file), file.Close()); err != nil {
		if info, statErr := os.Lstat(path); statErr == nil && info.Mode().IsRegular() {
			_ = os.Remove(path) // half a file is worse than none
		}
	}
	return err
}

func isInput(path string, inputs []source.File) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(inputs, func(file source.File) bool {
		o, ok := file.Data.(*opened)
		return ok && os.SameFile(o.was, info)
	})
}
