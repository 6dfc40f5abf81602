package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return notice.New(notice.Unreadable, "file", name, "cause", err)
}

// openPaths opens files, and every file in folders but for those in skip.
func (c *console) openPaths(paths []string, skip []fs.FileInfo) (files []source.File, err error) {
	if len(paths) == 0 && isTerminal(c.in) {
		return nil, notice.New(notice.NoInput)
	} else if len(paths) == 0 {
		paths = []string{"-"}
	}
	names, err := nameRoots(paths)
	if err != nil {
		return nil, err
	}
	for i, root := range paths {
		if root == "-" {
			file, err := c.spool("stdin", c.stdin())
			if err != nil {
				return nil, err
			}
			files = append(files, file)
		} else if files, err = c.walk(files, root, names[i], skip, nil); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// nameRoots names each path by its last part, as a browser does, and by more of it
// where that is needed to tell 2023/sales.csv from 2024/sales.csv.
func nameRoots(paths []string) ([]string, error) {
	names, above := make([]string, len(paths)), make([]string, len(paths))
	for i, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return nil, unreadable(path, err)
		}
		names[i], above[i] = filepath.Base(absolute), filepath.Dir(absolute)
	}
	for again := true; again; {
		firstAbove, clashes := map[string]string{}, map[string]bool{}
		for i, name := range names {
			firstAbove[name] = cmp.Or(firstAbove[name], above[i])
			clashes[name] = clashes[name] || firstAbove[name] != above[i]
		}
		again = false
		for i, name := range names {
			if next := filepath.Dir(above[i]); clashes[name] && next != above[i] {
				names[i], above[i], again = filepath.Base(above[i])+"/"+name, next, true
			}
		}
	}
	return names, nil
}

func (c *console) walk(files []source.File, path, name string, skip, above []fs.FileInfo) ([]source.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	inFolder := len(above) > 0
	if inFolder && (isAmong(info, skip) || strings.HasPrefix(info.Name(), stagingPrefix)) {
		return files, nil
	}
	if !info.IsDir() {
		if inFolder && !info.Mode().IsRegular() { // a pipe in a folder would wait for ever
			return files, nil
		}
		file, err := c.openFile(path, strings.ToValidUTF8(name, "\ufffd"), info)
		return append(files, file), err
	}
	if inFolder && (info.Name() == ".git" || isAmong(info, above)) {
		return files, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	for _, entry := range entries {
		if files, err = c.walk(files, filepath.Join(path, entry.Name()), name+"/"+entry.Name(), skip,
			append(above, info)); err != nil {
			return nil, err
		}
	}
	return files, c.ctx.Err()
}

// stdin notes a file that the shell opened, so that no output replaces it.
func (c *console) stdin() io.Reader {
	if file, ok := c.in.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			c.inputs = append(c.inputs, info)
			return file
		}
	}
	return c.interruptible(c.in)
}

// interruptible lets Ctrl-C end a read that waits on a pipe or a terminal.
func (c *console) interruptible(from io.Reader) io.Reader {
	reader, writer := io.Pipe()
	go func() {
		_, err := io.Copy(writer, from)
		writer.CloseWithError(err)
	}()
	context.AfterFunc(c.ctx, func() { writer.CloseWithError(c.ctx.Err()) })
	return reader
}
