// Command hiveprep cleans raw data files, ranks them, and writes a kit that Apache Hive loads.
package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/words"
)

// version is set by cmd/build.
var version = "dev"

type commands struct {
	Clean  cleanCommand  `cmd:"" help:"Write a kit that Hive loads: data, scripts and recipe."`
	Report reportCommand `cmd:"" help:"Show the counts and the analyses."`
	Rows   rowsCommand   `cmd:"" help:"Print the cleaned rows, a JSON object a line."`
	Map    mapCommand    `cmd:"" help:"Clean lines from stdin, as a Hadoop Streaming mapper."`
	Serve  serveCommand  `cmd:"" help:"Open the page on this machine, with no network."`

	Lang    string           `help:"Language of messages: en or zh. By default, the locale's." placeholder:"TAG"`
	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Cleans raw data files, ranks them, and writes what Apache Hive loads unedited.

Examples:

    hiveprep report crawl/
    hiveprep clean logs/ -o kit --format orc
    hiveprep rows sales.xlsx | head`

// Exit statuses besides 0.
const (
	failed      = 1
	incomplete  = 3 // the kit lacks too many rows, or a whole file
	interrupted = 130
)

// SIGHUP and SIGPIPE, which not every platform names.
const (
	hangUp     = syscall.Signal(1)
	brokenPipe = syscall.Signal(13)
)

// An exitStatus is an error that has already been reported.
type exitStatus int

func (exitStatus) Error() string { return "exit" }

func main() {
	// Held columns have no pointers, so the collector has little to find and can wait.
	debug.SetGCPercent(200)
	// A closed pipe then shows as an error, and temporary files are still removed.
	signal.Ignore(brokenPipe)
	stopSignals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(hangUp) { // as it is under nohup
		stopSignals = append(stopSignals, hangUp)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals...)
	defer stop()
	done := make(chan int)
	go func() { done <- run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }()
	context.AfterFunc(ctx, func() {
		time.Sleep(2 * time.Second) // a write to a full pipe cannot be interrupted
		done <- interrupted
	})
	os.Exit(<-done) //nolint:gocritic // stop has nothing left to undo
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var cli commands
	parser := kong.Must(&cli, kong.Name("hiveprep"), kong.Description(description), kong.Writers(stdout, stderr),
		kong.Vars{"version": "hiveprep " + version}, kong.HelpOptions{Compact: true, WrapUpperBound: 110})
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		parser.Errorf("%s", err)
		return 2
	}
	c := &console{ctx: ctx, in: stdin, out: stdout, err: stderr}
	c.Language = words.ByTag(cmp.Or(cli.Lang, os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
	defer c.close()

	err = command.Run(c)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		c.tell("hiveprep: " + c.Say("cancelled"))
		return interrupted
	case err == nil, errors.Is(err, syscall.EPIPE):
		return 0
	}
	if reasons, ok := errors.AsType[job.NothingRead](err); ok {
		c.tellLeftOut(reasons)
		err = notice.New(notice.NothingRead)
	}
	c.tell("hiveprep: " + c.withFlag(notice.From(err, notice.Failed)))
	return failed
}
