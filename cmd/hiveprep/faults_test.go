//go:build linux

package main

import (
	"bufio"
	"io"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
)

// smallDisk lets no file grow past 32 KiB.
var smallDisk = []string{"-f 64"}

// eachOutput runs a test with each kind of place for a kit. It gets the arguments that write one there.
func eachOutput(t *testing.T, test func(d desk, clean ...string)) {
	for name, prepare := range map[string]func(desk) []string{
		"new folder": func(desk) []string { return nil },
		"empty folder": func(d desk) []string {
			must.Do(os.Mkdir(d.path("kit"), 0o777))
			return nil
		},
		"earlier kit": func(d desk) []string {
			d.pipe(sales, "clean", "-o", "kit").want(0)
			d.write("kit/notes.txt", "mine")
			return []string{"--force"}
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			test(d, append([]string{"clean", "-o", "kit"}, prepare(d)...)...)
		})
	}
}

func TestFullDiskLeavesNoHalfKit(t *testing.T) {
	eachOutput(t, func(d desk, clean ...string) {
		d.generate("video", 2000)
		d.write("video.gz", fixture.Gzip(d.read("video/video.txt")))
		before := d.snapshot(".")
		for _, format := range []string{"text", "orc"} {
			d.finish(d.command(smallDisk, append(clean, "video", "--format", format)...)).want(1, "write kit: file too large")
		}
		d.wantUntouched(before)
		// With no room to unpack one file, a kit of the other would pass for the whole.
		d.write("sales.csv", sales)
		before["sales.csv"] = sales
		d.finish(d.command(smallDisk, append(clean, "sales.csv", "video.gz")...)).want(1, "file too large")
		d.wantUntouched(before)
	})
}

func TestFullDiskKeepsAnEarlierReport(t *testing.T) {
	d := newDesk(t)
	d.generate("video", 500)
	d.write("report.html", "last month")
	before := d.snapshot(".")
	d.finish(d.command([]string{"-f 2"}, "report", "video", "--html", "report.html")).want(1,
		"report.html: file too large")
	d.wantUntouched(before)
}

// printers are the commands that write to stdout.
var printers = [][]string{{"rows"}, {"report"}, {"report", "--json"}, {"map", "--recipe", "log"}}

func TestFullOrClosedStdout(t *testing.T) {
	d := newDesk(t)
	d.generate("log", 2000)
	before := d.snapshot(".")
	printTo := func(stdout *os.File, args []string) outcome {
		cmd := d.command(nil, args...)
		cmd.Stdin, cmd.Stdout = strings.NewReader(before["log/nginx_log.txt"]), stdout
		defer func() { must.Do(stdout.Close()) }()
		return d.finish(cmd)
	}
	for _, args := range printers {
		printTo(must.Get(os.OpenFile("/dev/full", os.O_WRONLY, 0)), args).want(1, "no space left on device")
		reader, writer, err := os.Pipe()
		must.Do(err)
		must.Do(reader.Close())
		closed := printTo(writer, args)
		closed.want(0)
		if strings.Contains(closed.stderr, "hiveprep:") {
			t.Errorf("%v complains of a closed pipe: %s", args, closed.stderr)
		}
	}
	d.wantUntouched(before)
}

// startHalfWay returns a command that is paused with some of its kit's data written, and no script yet.
func (d desk) startHalfWay(args ...string) *exec.Cmd {
	cmd := d.command(nil, args...)
	must.Do(cmd.Start())
	staged := func(name string) bool {
		pattern := stagingPrefix + "*/" + stagedName + "/" + name
		return len(must.Get(filepath.Glob(d.path(pattern))))+len(must.Get(filepath.Glob(d.path("kit/"+pattern)))) > 0
	}
	// It runs in short steps, so that a busy machine cannot make the test miss the moment.
	for deadline := time.Now().Add(time.Minute); ; {
		must.Do(cmd.Process.Signal(syscall.SIGSTOP))
		if staged("load.hql") || time.Now().After(deadline) {
			d.Fatal("it was never seen half way")
		} else if staged("data") {
			return cmd
		}
		must.Do(cmd.Process.Signal(syscall.SIGCONT))
		time.Sleep(time.Millisecond)
	}
}

func TestStopHalfWayLeavesNoHalfKit(t *testing.T) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // or else, under nohup, the binary would ignore it too
	defer signal.Reset(syscall.SIGHUP)
	input := newDesk(t)
	input.generate("video", 100_000)
	eachOutput(t, func(d desk, clean ...string) {
		clean = append(clean, input.path("video"), "--format", "orc")
		before := d.snapshot(".")
		for _, stop := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
			cmd := d.startHalfWay(clean...)
			must.Do(cmd.Process.Signal(stop))
			must.Do(cmd.Process.Signal(syscall.SIGCONT))
			d.finish(cmd).want(130, "Cancelled")
			d.wantUntouched(before)
		}

		cmd := d.startHalfWay(clean...)
		must.Do(cmd.Process.Kill())
		d.finish(cmd).want(-1)
		visible := d.snapshot(".")
		maps.DeleteFunc(visible, func(name, _ string) bool { return strings.Contains(name, stagingPrefix) })
		wantEqual(d.T, before, visible)
		d.run(clean...).want(0)
		wantContains(d.T, d.read("kit/load.hql"), "data/video/part-00000.orc")
		wantEqual(d.T, nil, d.stagings())
	})
}

// stagings lists the hidden folders beside the kit and in it.
func (d desk) stagings() []string {
	return append(must.Get(filepath.Glob(d.path(stagingPrefix+"*"))),
		must.Get(filepath.Glob(d.path("kit/"+stagingPrefix+"*")))...)
}

func TestOnlyAnAbandonedStagingIsCleared(t *testing.T) {
	input, d := newDesk(t), newDesk(t)
	input.generate("video", 100_000)
	d.write("sales.csv", sales)
	must.Do(os.Mkdir(d.path("kit"), 0o777))
	paused := d.startHalfWay("clean", input.path("video"), "-o", "kit", "--format", "orc")
	left := d.stagings()
	wantEqual(t, 1, len(left))
	wantStillThere := func(args ...string) {
		t.Helper()
		d.run(append([]string{"clean", "--force"}, args...)...).want(0)
		wantEqual(t, left, d.stagings())
	}
	wantStillThere("sales.csv", "-o", "kit") // its run is alive

	must.Do(paused.Process.Kill())
	d.finish(paused).want(-1)
	wantStillThere("sales.csv", "-o", "kit/other") // it is another output's
	rescued := filepath.Join(left[0], stagedName, "sales.csv")
	must.Do(os.WriteFile(rescued, []byte(sales), 0o666))
	wantStillThere(rescued, "-o", "kit") // it holds the input

	d.write("kit/"+stagingPrefix+"mine/notes.txt", "mine")
	d.run("clean", "sales.csv", "-o", "kit", "--force").want(0)
	wantEqual(t, []string{d.path("kit/" + stagingPrefix + "mine")}, d.stagings())
}

func TestCtrlCEndsAWaitForStdin(t *testing.T) {
	d := newDesk(t)
	before := d.snapshot(".")
	for _, args := range append(printers, []string{"clean", "-o", "kit"}) {
		cmd := d.command(nil, args...)
		stdin := must.Get(cmd.StdinPipe())
		must.Do(cmd.Start())
		must.Get(io.WriteString(stdin, strings.Repeat("x\n", 100_000))) // more than a pipe holds, so it has begun to read
		must.Do(cmd.Process.Signal(os.Interrupt))
		d.finish(cmd).want(130, "Cancelled")
	}
	d.wantUntouched(before)
}

func TestCtrlCEndsAWaitForStdout(t *testing.T) {
	d := newDesk(t)
	d.generate("log", 5000)
	cmd := d.command(nil, "rows", "log")
	cmd.Stdout = nil
	stdout := bufio.NewReader(must.Get(cmd.StdoutPipe()))
	must.Do(cmd.Start())
	must.Get(stdout.ReadString('\n'))
	must.Do(cmd.Process.Signal(os.Interrupt))
	d.finish(cmd).want(130)
}

func TestUnreadableInputStopsTheRun(t *testing.T) {
	eachOutput(t, func(d desk, clean ...string) {
		d.write("in/open.csv", sales)
		d.write("in/more/locked.csv", sales+"west,1\n")
		before := d.snapshot(".")
		for _, locked := range []string{"in/more/locked.csv", "in/more"} {
			cmd := d.command(nil, append(clean, "in")...)
			if os.Getuid() == 0 { // root reads everything
				const nobody = 65534
				cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
				for name := range before {
					must.Do(os.Chown(d.path(name), nobody, nobody))
				}
				must.Do(os.Chmod(filepath.Dir(d.dir), 0o755))
			}
			must.Do(os.Chmod(d.path(locked), 0))
			result := d.finish(cmd)
			must.Do(os.Chmod(d.path(locked), 0o755))
			result.want(1, locked+" could not be read: permission denied")
			d.wantUntouched(before)
		}
	})
}
