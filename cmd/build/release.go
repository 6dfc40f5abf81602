package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"hiveprep/core/recipe"
)

const allPlatforms = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64"

// A version becomes part of file names and of the linker's flags.
var versionPattern = regexp.MustCompile(`^[\w.+-]+$`)

// pack writes the site, the endpoint and the command line for each platform as zips, with their checksums.
func pack(to, version string, platforms []string) error {
	if !versionPattern.MatchString(version) {
		return fmt.Errorf("the version %q may have only letters, digits and . + - _", version)
	}
	work, err := os.MkdirTemp("", "hiveprep-release-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	zips := map[string][]byte{}
	add := func(what, dir string) (err error) {
		zips["hiveprep-"+version+"-"+what+".zip"], err = zipFolder(dir)
		return err
	}
	// Not dist/, which may hold files of earlier builds.
	siteDir, edgeDir := filepath.Join(work, "site"), filepath.Join(work, "edge")
	if err := cmp.Or(buildSite(siteDir, version), add("site", siteDir), buildEdge(edgeDir),
		add("edge", edgeDir)); err != nil {
		return err
	}
	// The overlay builds the command line with the site in place of the checkout's empty file.
	overlay := recipe.Key(
		map[string]any{"Replace": map[string]string{"cmd/hiveprep/site.zip": filepath.Join(work, "site.zip")}})
	if err := writeAll(work,
		map[string][]byte{"site.zip": zips["hiveprep-"+version+"-site.zip"], "overlay.json": overlay}); err != nil {
		return err
	}
	for _, platform := range platforms {
		goos, goarch, _ := strings.Cut(platform, "/")
		dir, name := filepath.Join(work, goos+goarch), "hiveprep"
		if goos == "windows" {
			name += ".exe"
		}
		commandLine := target{
			pkg: "./cmd/hiveprep", goos: goos, goarch: goarch,
			linkFlags: "-X main.version=" + version, flags: []string{"-overlay", filepath.Join(work, "overlay.json")},
		}
		if err := commandLine.compile(filepath.Join(dir, name)); err != nil {
			return err
		}
		if err := add(strings.Replace(goos, "darwin", "macos", 1)+"-"+goarch, dir); err != nil {
			return err
		}
	}
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(zips)) {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(zips[name]), name)
	}
	zips["SHA256SUMS"] = sums
	return writeAll(to, zips)
}

// zipFolder leaves out the files' times and owners, so that the same files give the same zip.
func zipFolder(dir string) ([]byte, error) {
	var packed bytes.Buffer
	archive, folder := zip.NewWriter(&packed), os.DirFS(dir)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		if name == "hiveprep" {
			header.SetMode(0o755)
		}
		content, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(content)
		}
		return err
	})
	err = cmp.Or(err, archive.Close())
	return packed.Bytes(), err
}
