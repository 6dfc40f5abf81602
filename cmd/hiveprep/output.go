package main

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"hiveprep/core/notice"
)

// createOutput makes a file that the user named, unless it is an input. An earlier
// file of that name stays until the new one is whole.
func (c *console) createOutput(path string, fill func(io.Writer) error) error {
	if c.isInput(path) {
		return notice.New(notice.WouldOverwrite, "file", path)
	}
	earlier, err := os.Lstat(path)
	if err == nil && !earlier.Mode().IsRegular() { // a link, a pipe or a device is written through
		return fillFile(path, fill)
	}
	hidden, err := c.stage(path, filepath.Dir(path))
	if err != nil {
		return unwritable(path, err)
	}
	defer hidden.remove()
	staged := hidden.path()
	err = fillFile(staged, func(w io.Writer) error {
		if earlier != nil {
			_ = os.Chmod(staged, earlier.Mode()) // some file systems have no modes
		}
		return fill(w)
	})
	if err == nil {
		err = os.Rename(staged, path)
	}
	return unwritable(path, err)
}

func fillFile(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return err
	}
	return cmp.Or(fill(file), file.Close())
}

// unwritable makes a fault of the file system name what the user asked for, and not its hidden stand-in.
func unwritable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "write", Path: path, Err: pathErr.Err}
	}
	return err
}

func (c *console) isInput(path string) bool {
	info, err := os.Stat(path)
	return err == nil && isAmong(info, c.inputs)
}

func isAmong(file fs.FileInfo, others []fs.FileInfo) bool {
	return slices.ContainsFunc(others, func(other fs.FileInfo) bool { return os.SameFile(file, other) })
}

// statAll describes those of the paths that exist.
func statAll(paths ...string) (found []fs.FileInfo) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			found = append(found, info)
		}
	}
	return found
}
