//go:build !js

// Package referee runs HiveQL in real Apache Hive and Spark SQL, and the commands that come with them.
package referee

import (
	"bufio"
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"strings"
)

//go:embed java
var sources embed.FS

// The engines.
const (
	Hive2 = "hive2"
	Hive3 = "hive3"
	Hive4 = "hive4"
	Spark = "spark"
)

// An Engine is one running Hive or Spark, with a metastore of its own. A Hive also has its own HDFS.
type Engine struct {
	Name string
	home *installation
	cmd  *exec.Cmd // nil while it is stopped
	in   io.WriteCloser
	out  *bufio.Reader
}

// Start runs an engine in a new folder under scratch, in a time zone.
// HIVEPREP_TOOLS and SPARK_HOME say where its jars are.
func Start(name, scratch, zone string) (*Engine, error) {
	dir, err := os.MkdirTemp(scratch, name)
	if err == nil {
		err = os.CopyFS(dir, sources)
	}
	if err != nil {
		return nil, err
	}
	me, err := user.Current()
	if err != nil {
		return nil, err
	}
	e := &Engine{
		Name: name, home: &installation{dir: dir, zone: zone, user: me.Username, tools: os.Getenv("HIVEPREP_TOOLS")},
	}
	if name == Spark {
		err = e.home.spark(os.Getenv("SPARK_HOME"))
	} else {
		err = e.home.hive(name)
	}
	if err != nil {
		return nil, err
	}
	return e, e.start()
}

func (e *Engine) shell(dir, lines string) *exec.Cmd {
	command, home := exec.Command("bash", "-ec", lines), e.home.dir
	command.Dir = dir
	command.Env = append(os.Environ(), "PATH="+home+"/bin:"+os.Getenv("PATH"), "SPARK_CONF_DIR="+home+"/conf",
		"SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost", "LC_ALL=C.UTF-8", "USER="+e.home.user)
	return command
}

func (e *Engine) start() (err error) {
	e.cmd = e.shell(e.home.dir, "exec "+e.home.referee)
	if log := os.Getenv("REFEREE_LOG"); log != "" {
		if e.cmd.Stderr, err = os.Create(log + "." + e.Name); err != nil {
			return err
		}
	}
	if e.in, err = e.cmd.StdinPipe(); err != nil {
		return err
	}
	out, err := e.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	e.out = bufio.NewReader(out)
	return e.cmd.Start()
}

// Stop ends the engine.
func (e *Engine) Stop() {
	if e.cmd != nil {
		_ = e.cmd.Process.Kill() // it holds nothing worth saving
		_ = e.cmd.Wait()
		e.cmd = nil
	}
}

// Shell runs commands as a user types them, with the engine's hive, beeline,
// hdfs or spark-sql. It returns all that they print.
func (e *Engine) Shell(dir, lines string) (string, error) {
	if e.Name == Spark {
		e.Stop() // its metastore takes one process at a time
	} else if _, err := e.Query("SET hive.cbo.enable"); err != nil { // the servers are up once it answers
		return "", err
	}
	out, err := e.shell(dir, lines).CombinedOutput()
	return string(out), err
}

// Query runs one statement. Numbers come back as json.Number.
func (e *Engine) Query(sql string) ([][]any, error) {
	if e.cmd == nil {
		if err := e.start(); err != nil {
			return nil, err
		}
	}
	if _, err := io.WriteString(e.in, sql+"\x00\n"); err != nil {
		return nil, err
	}
	line, err := e.out.ReadBytes('\n')
	if err != nil {
		return nil, fmt.Errorf("%s stopped (set REFEREE_LOG to see why): %w", e.Name, err)
	}
	var answer struct {
		Rows  [][]any
		Error string
	}
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&answer); err != nil || answer.Error != "" {
		message, _, _ := strings.Cut(answer.Error, "\n\tat ") // without Java's stack
		return nil, fmt.Errorf("%s: %.2000s\n%.1000w", e.Name, sql, errors.Join(err, Failure(message)))
	}
	return answer.Rows, nil
}

// A Failure is the exception that a running engine answered a statement with.
type Failure string

func (f Failure) Error() string { return string(f) }

// Typed runs one query in a Hive, and gives its types in full and its cells as text. Binary is base64.
func (e *Engine) Typed(query string) (types []string, rows [][]*string, err error) {
	answer, err := e.Query("TYPED " + query)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range answer[0] {
		types = append(types, name.(string))
	}
	for _, cells := range answer[1:] {
		row := make([]*string, len(cells))
		for i, cell := range cells {
			if text, isText := cell.(string); isText {
				row[i] = &text
			}
		}
		rows = append(rows, row)
	}
	return types, rows, nil
}

// A Result is the rows of one SELECT of a script, with the analysis that its comment names.
type Result struct {
	SQL, Analysis string
	Rows          [][]any
}

var token = regexp.MustCompile("(?s)'(?:\\\\.|[^'\\\\])*'|`[^`]*`|--[^\n]*|;|[^'`;-]+|.")

// Script runs a script in a new session, from its own folder, and stops at the first failure.
// It is quicker than Shell, and gives the rows. Variables are NAME=VALUE.
func (e *Engine) Script(path string, variables ...string) (results []Result, err error) {
	script, err := os.ReadFile(path)
	if err == nil {
		_, err = e.Query("CD " + filepath.Dir(path))
	}
	for i := 0; i < len(variables) && err == nil; i++ {
		_, err = e.Query("SET hivevar:" + variables[i])
	}
	if err != nil {
		return nil, err
	}
	var next Result
	for _, piece := range token.FindAllString(string(script), -1) {
		if id, named := strings.CutPrefix(piece, "-- analysis: "); named {
			next.Analysis = id
		} else if piece != ";" && !strings.HasPrefix(piece, "--") {
			next.SQL += piece
		}
		if piece != ";" {
			continue
		}
		next.SQL = strings.TrimSpace(next.SQL)
		if next.Rows, err = e.Query(next.SQL); err != nil {
			return results, err
		}
		if strings.HasPrefix(next.SQL, "SELECT") || strings.HasPrefix(next.SQL, "WITH") {
			results = append(results, next)
		}
		next = Result{}
	}
	return results, nil
}
