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
	"hiveprep/core/source"
)

const stagingPrefix = ".hiveprep-partial-"

// A kitFolder receives a kit. The kit is written to a hidden folder and moved in
// only when it is whole, so a failed run leaves no half kit.
type kitFolder struct {
	path    string
	exists  bool
	staging string
	files   []string
}

func newKitFolder(path string, force bool) (*kitFolder, error) {
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if !force && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), stagingPrefix) }) {
		return nil, notice.New("folder-not-empty", "folder", path)
	}
	return &kitFolder{path: filepath.Clean(path), exists: err == nil}, nil
}

func (f *kitFolder) create(name string) (_ io.WriteCloser, err error) {
	if f.staging == "" {
		parent := f.path
		if !f.exists {
			parent = filepath.Dir(f.path)
		}
		if err = os.MkdirAll(parent, 0o777); err == nil {
			f.staging, err = os.MkdirTemp(parent, stagingPrefix)
		}
		if err != nil {
			return nil, err
		}
	}
	f.files = append(f.files, name)
	if err := os.MkdirAll(filepath.Dir(f.staged(name)), 0o777); err != nil {
		return nil, err
	}
	return os.Create(f.staged(name))
}

func (f *kitFolder) staged(name string) string { return filepath.Join(f.staging, "kit", name) }

func (f *kitFolder) discard() {
	if f.staging != "" {
		_ = os.RemoveAll(f.staging) // it is hidden, and no part of a kit
	}
}

func (f *kitFolder) commit(inputs []source.File) error {
	if !f.exists {
		return os.Rename(f.staged(""), f.path)
	}
	// A link in the folder must not lead the kit out of it.
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	earlier := f.earlierKit(root.FS())
	for _, name := range slices.Concat(earlier, f.files) {
		_, err := root.Lstat(name)
		if target := filepath.Join(f.path, name); !errors.Is(err, fs.ErrNotExist) && (!slices.Contains(earlier, name) || isInput(target, inputs)) {
			return notice.New("would-overwrite", "file", target)
		}
	}
	// The scripts go first and come last, so that at no moment can one load a mixture.
	for _, name := range earlier {
		if name == kit.ReadmeName {
			continue
		}
		if err := root.Remove(name); err != nil {
			return err
		}
		for folder := path.Dir(name); folder != "." && root.Remove(folder) == nil; { // only an empty one goes
			folder = path.Dir(folder)
		}
	}
	for _, name := range slices.Concat([]string{kit.ReadmeName}, slices.DeleteFunc(f.files, func(name string) bool { return name == kit.ReadmeName })) {
		if err := cmp.Or(root.MkdirAll(path.Dir(name), 0o777), root.Rename(path.Join(filepath.Base(f.staging), "kit", name), name)); err != nil {
			return err
		}
	}
	return nil
}

// earlierKit lists the files of a kit that is in the folder, its scripts first.
func (f *kitFolder) earlierKit(folder fs.FS) (files []string) {
	if readme, err := fs.ReadFile(folder, kit.ReadmeName); err != nil || !kit.IsReadme(readme) {
		return nil
	}
	for _, name := range f.files {
		if _, err := fs.Lstat(folder, name); err == nil && path.Dir(name) == "." {
			files = append(files, name)
		}
	}
	_ = fs.WalkDir(folder, "data", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasPrefix(entry.Name(), kit.PartName+".") {
			files = append(files, name)
		}
		return nil // what cannot be listed cannot be replaced either, and commit says so
	})
	return files
}
