//go:build unix

package main

import (
	"archive/zip"
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"hiveprep/core/sample"
	"hiveprep/internal/must"
)

func command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "LC_ALL=C")
	return cmd
}

func run(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	out, err := command(dir, name, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return string(out)
}

// publish commits the checkout as it stands to a new repository, and returns its URL.
func publish(t *testing.T) string {
	repository := t.TempDir()
	run(t, repository, "git", "init", "--bare")
	git := []string{"--git-dir", repository, "--work-tree", ".", "-c", "user.name=test", "-c",
		"user.email=test@example.com", "-c", "commit.gpgsign=false"}
	run(t, "../..", "git", append(git, "add", "--all")...)
	run(t, "../..", "git", append(git, "commit", "--no-verify", "-m", "Test")...)
	return "file://" + repository
}

func clone(t *testing.T, url string) string {
	dir := t.TempDir()
	run(t, dir, "git", "clone", url, ".")
	return dir
}

// wantPage starts a server, checks the page at the address that it prints, and stops it with Ctrl-C.
func wantPage(t *testing.T, server *exec.Cmd, version string) {
	t.Helper()
	server.Stderr, server.SysProcAttr = os.Stderr, &syscall.SysProcAttr{Setpgid: true} // go run has a child
	stdout := bufio.NewReader(must.Get(server.StdoutPipe()))
	must.Do(server.Start())
	defer func() {
		must.Do(syscall.Kill(-server.Process.Pid, syscall.SIGINT))
		if err := server.Wait(); err != nil && server.Args[0] != "go" { // go run fails whenever it is interrupted
			t.Errorf("after Ctrl-C: %v", err)
		}
	}()
	line, err := stdout.ReadString('\n')
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	if address == "" {
		t.Fatalf("no address on loopback in %q: %v", line, err)
	}
	get := func(path, contentType string) string {
		response, err := http.Get(address + path)
		must.Do(err)
		body := must.Get(io.ReadAll(response.Body))
		must.Do(response.Body.Close())
		if got := response.Header.Get("Content-Type"); response.StatusCode != http.StatusOK ||
			!strings.HasPrefix(got, contentType) {
			t.Errorf("/%s: %s, %s", path, response.Status, got)
		}
		return string(body)
	}
	page := get("", "text/html")
	links := regexp.MustCompile(`(?:src|href)="\./([^"]+)"`).FindAllStringSubmatch(page, -1)
	if len(links) < 5 || !strings.Contains(page, `data-action="open-files"`) ||
		!strings.Contains(page, "hiveprep "+version) {
		t.Errorf("this is not the page of version %s:\n%s", version, page)
	}
	for _, link := range links {
		get(link[1], "")
	}
	if app := get("web/app.wasm", "application/wasm"); !strings.HasPrefix(app, "\x00asm") ||
		!strings.Contains(app, version) {
		t.Errorf("app.wasm is not WebAssembly of version %s", version)
	}
	get("web/unpack.wasm", "application/wasm")
}

func wantKit(t *testing.T, hiveprep string) {
	t.Helper()
	dir, crawl := t.TempDir(), map[string][]byte{}
	for _, file := range sample.Files("video", 500, 1) {
		crawl["crawl/"+file.Name] = must.Get(io.ReadAll(file.Reader()))
	}
	must.Do(writeAll(dir, crawl))
	run(t, dir, hiveprep, "clean", "crawl", "-o", "kit")
	kit := contents(os.DirFS(filepath.Join(dir, "kit")))
	const data = "data/video/part-00000.txt"
	// The others have only an id.
	whole := len(regexp.MustCompile(`(?m)^[^\t\n]+\t`).FindAll(crawl["crawl/video.txt"], -1))
	if rows := bytes.Count(kit[data], []byte("\n")); rows != whole || !bytes.Contains(kit["load.hql"], []byte(data)) {
		t.Errorf("the kit has %d of %d videos, and loads them with:\n%s", rows, whole, kit["load.hql"])
	}
}

func contents(folder fs.FS) map[string][]byte {
	files := map[string][]byte{}
	must.Do(fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(folder, name)
		}
		return err
	}))
	return files
}

func TestCloneAndRelease(t *testing.T) {
	url := publish(t)
	checkout := clone(t, url)
	t.Run("clone", func(t *testing.T) {
		wantPage(t, command(checkout, "go", "run", "./cmd/build", "-serve", "-port", "0"), "dev")
		run(t, checkout, "go", "build", "./cmd/hiveprep")
		wantKit(t, filepath.Join(checkout, "hiveprep"))
		if changes := run(t, checkout, "git", "status", "--short"); changes != "" {
			t.Errorf("building changed the checkout:\n%s", changes)
		}
	})

	// Only this platform, because each one compiles the standard library anew.
	const version = "1.2.3-rc4"
	flags := []string{"-release", version, "-platforms", runtime.GOOS + "/" + runtime.GOARCH, "-to"}
	builder, first, second := filepath.Join(t.TempDir(), "build"), t.TempDir(), t.TempDir()
	must.Do(writeAll(checkout, map[string][]byte{"dist/stale.txt": nil}))
	run(t, checkout, "go", "build", "-o", builder, "./cmd/build")
	run(t, checkout, builder, append(flags, first)...)
	must.Do(os.RemoveAll(checkout))
	release := contents(os.DirFS(first))

	t.Run("release", func(t *testing.T) {
		name := "hiveprep-" + version + "-" + strings.Replace(runtime.GOOS, "darwin", "macos", 1) + "-" +
			runtime.GOARCH + ".zip"
		dir := t.TempDir()
		// It keeps the mode.
		must.Do(os.CopyFS(dir, must.Get(zip.NewReader(bytes.NewReader(release[name]), int64(len(release[name]))))))
		hiveprep := filepath.Join(dir, "hiveprep")
		if got := run(t, dir, hiveprep, "--version"); got != "hiveprep "+version+"\n" {
			t.Errorf("the version is %q", got)
		}
		wantPage(t, command(dir, hiveprep, "serve", "--port", "0"), version)
		wantKit(t, hiveprep)
	})
	t.Run("checksums", func(t *testing.T) {
		var sums string
		for _, name := range slices.Sorted(maps.Keys(release)) {
			if name != "SHA256SUMS" {
				sums += fmt.Sprintf("%x  %s\n", sha256.Sum256(release[name]), name)
			}
		}
		if got := string(release["SHA256SUMS"]); got != sums || !strings.Contains(got, "-site.zip") ||
			!strings.Contains(got, "-edge.zip") {
			t.Errorf("got:\n%s\nwant, with the site and the endpoint:\n%s", got, sums)
		}
	})
	t.Run("same bytes from another folder", func(t *testing.T) {
		run(t, clone(t, url), builder, append(flags, second)...)
		if again := contents(os.DirFS(second)); !maps.EqualFunc(release, again, bytes.Equal) {
			t.Errorf("first:\n%s\nsecond:\n%s", release["SHA256SUMS"], again["SHA256SUMS"])
		}
	})
}

func TestVersionMustFitInAFileName(t *testing.T) {
	to := filepath.Join(t.TempDir(), "release")
	for _, version := range []string{"1.0 beta", "../1.0"} {
		if err := pack(to, version, nil); err == nil || !strings.Contains(err.Error(), version) {
			t.Errorf("%q: %v", version, err)
		}
	}
	if _, err := os.Stat(to); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a release was written: %v", err)
	}
}
