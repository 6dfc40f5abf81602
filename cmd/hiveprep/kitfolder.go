package main

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"hiveprep/core/kit"
	"hiveprep/core/notice"
)

// A kitFolder receives a kit. The kit is written to a hidden folder and moved in
// only when it is whole, so a failed run leaves no half kit.
type kitFolder struct {
	console *console
	path    string
	exists  bool
	earlier []string // the files of a kit that is there
	staging *staging
	files   []string
}

func (c *console) newKitFolder(path string, force bool) (*kitFolder, error) {
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if !force && slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return !strings.HasPrefix(e.Name(), stagingPrefix)
	}) {
		return nil, notice.New(notice.FolderNotEmpty, "folder", path)
	}
	return &kitFolder{console: c, path: filepath.Clean(path), exists: err == nil, earlier: kit.List(os.DirFS(path))}, nil
}

func (f *kitFolder) create(name string) (_ io.WriteCloser, err error) {
	if f.staging == nil {
		parent := f.path
		if !f.exists {
			parent = filepath.Dir(f.path)
		}
		if err = os.MkdirAll(parent, 0o777); err == nil {
			f.staging, err = f.console.stage(f.path, parent)
		}
		if err != nil {
			return nil, err
		}
	}
	f.files = append(f.files, name)
	staged := filepath.Join(f.staging.path(), name)
	if err := os.MkdirAll(filepath.Dir(staged), 0o777); err != nil {
		return nil, err
	}
	return os.Create(staged)
}

func (f *kitFolder) discard() {
	if f.staging != nil {
		f.staging.remove()
	}
}

func (f *kitFolder) commit() error {
	if !f.exists {
		return os.Rename(f.staging.path(), f.path)
	}
	// A link in the folder must not lead the kit out of it.
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, name := range slices.Concat(f.earlier, f.files) {
		_, err := root.Lstat(name)
		if target := filepath.Join(f.path, name); !errors.Is(err, fs.ErrNotExist) &&
			(!slices.Contains(f.earlier, name) || f.console.isInput(target)) {
			return notice.New(notice.WouldOverwrite, "file", target)
		}
	}
	// The scripts go first and come last, so that at no moment can one load a mixture.
	// The index is never missing, so that a run that is killed here can be repeated.
	for _, name := range withoutIndex(f.earlier) {
		if err := root.Remove(name); err != nil {
			return err
		}
		for folder := path.Dir(name); folder != "." && isEmptied(root, folder); {
			folder = path.Dir(folder)
		}
	}
	for _, name := range slices.Concat(kit.Index, withoutIndex(f.files)) {
		if err := cmp.Or(root.MkdirAll(path.Dir(name), 0o777),
			root.Rename(path.Join(filepath.Base(f.staging.folder), stagedName, name), name)); err != nil {
			return err
		}
	}
	return nil
}

func withoutIndex(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(kit.Index, name) })
}

// isEmptied removes a folder if it is empty and no link.
func isEmptied(root *os.Root, folder string) bool {
	info, err := root.Lstat(folder)
	return err == nil && info.IsDir() && root.Remove(folder) == nil
}
