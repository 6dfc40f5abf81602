package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	stagingPrefix = ".hiveprep-partial-"
	claimName     = "claim"
	stagedName    = "output"
)

// A staging is a hidden folder in which an output waits until it is whole.
//
// A run that is killed cannot remove it, so the next run to the same output does. The folder's
// claim file tells when that is safe: it names the machine and the output, and is locked while its run lives.
type staging struct {
	folder string
	claim  *os.File
}

// stage makes a staging for an output in a folder on the same disk.
func (c *console) stage(output, parent string) (*staging, error) {
	owner, unowned := ownerOf(output)
	if unowned == nil {
		// A staging lies beside an output folder that was new, and inside one that was not.
		c.removeAbandoned(filepath.Dir(output), owner)
		c.removeAbandoned(output, owner)
	}
	folder, err := os.MkdirTemp(parent, stagingPrefix)
	if err != nil {
		return nil, err
	}
	s := &staging{folder: folder}
	if s.claim, err = os.Create(filepath.Join(folder, claimName)); err != nil {
		s.remove()
		return nil, err
	}
	if unowned == nil && tryLock(s.claim) {
		_, _ = s.claim.WriteString(owner) // without it, later runs only leave the folder alone
	}
	return s, nil
}

// path is where the output is written.
func (s *staging) path() string { return filepath.Join(s.folder, stagedName) }

// remove takes the claim last, so that a run that is killed here can still be cleared up after.
func (s *staging) remove() {
	_ = os.RemoveAll(s.path())
	_ = s.claim.Close()
	_ = os.RemoveAll(s.folder)
}

// ownerOf includes the machine, because a shared disk may not pass locks between machines.
func ownerOf(output string) (string, error) {
	host, err := os.Hostname()
	if err != nil {
		return "", err
	}
	absolute, err := filepath.Abs(output)
	return host + "\n" + absolute + "\n", err
}

// removeAbandoned removes the owner's stagings whose runs have ended. It leaves any of which it is unsure.
func (c *console) removeAbandoned(parent, owner string) {
	entries, _ := os.ReadDir(parent) // there may be no such folder
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), stagingPrefix) {
			continue
		}
		folder := filepath.Join(parent, entry.Name())
		claim := filepath.Join(folder, claimName)
		if !holds(claim, owner) || c.holdsInput(folder) {
			continue
		}
		file, err := os.OpenFile(claim, os.O_RDWR, 0)
		if err != nil {
			continue
		}
		abandoned := tryLock(file)
		_ = file.Close()
		if abandoned {
			_ = os.RemoveAll(folder)
		}
	}
}

// holds reports whether a path is a plain file with just this text.
func holds(path, text string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(text)) {
		return false
	}
	content, err := os.ReadFile(path)
	return err == nil && string(content) == text
}

func (c *console) holdsInput(folder string) (found bool) {
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		found = found || c.isInput(path)
		return nil
	})
	return found
}
