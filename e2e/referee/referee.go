//go:build !js

// Package referee runs HiveQL in real Apache Hive and Spark SQL, from the jars that Spark ships.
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
	"path/filepath"
	"regexp"
	"strings"
)

//go:embed java
var sources embed.FS

// An Engine is one running Hive or Spark, with a metastore of its own.
type Engine struct {
	Name      string
	Warehouse string
	cmd       *exec.Cmd
	in        io.WriteCloser
	out       *bufio.Reader
}

var opened = strings.Fields("java.net java.lang java.lang.invoke java.util java.nio java.io java.util.concurrent " +
	"java.util.concurrent.atomic java.util.regex sun.nio.ch sun.nio.cs sun.security.action sun.util.calendar")

// Start runs "hive" or "spark" in a new folder under scratch, in a time zone.
func Start(name, sparkHome, scratch, zone string) (*Engine, error) {
	dir, err := os.MkdirTemp(scratch, name)
	if err == nil {
		err = os.CopyFS(dir, sources)
	}
	if err != nil {
		return nil, err
	}
	jars := filepath.Join(sparkHome, "jars", "*")
	files, _ := filepath.Glob(filepath.Join(dir, "java", "*.java")) // the pattern is valid
	if out, err := exec.Command("javac", append([]string{"-J-XX:TieredStopAtLevel=1", "-nowarn", "-proc:none", "-cp", jars, "-d", dir}, files...)...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("javac: %w\n%s", err, out)
	}
	args := []string{"-Xmx3g", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.timezone=" + zone, "-Djava.io.tmpdir=" + dir}
	for _, pkg := range opened {
		args = append(args, "--add-opens=java.base/"+pkg+"=ALL-UNNAMED")
	}
	e := &Engine{Name: name, Warehouse: filepath.Join(dir, "warehouse")}
	e.cmd = exec.Command("java", append(args, "-cp", dir+string(os.PathListSeparator)+jars, "Referee", name, dir)...)
	e.cmd.Dir, e.cmd.Env = dir, append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost", "LC_ALL=C.UTF-8")
	if log := os.Getenv("REFEREE_LOG"); log != "" {
		if e.cmd.Stderr, err = os.Create(log + "." + name); err != nil {
			return nil, err
		}
	}
	if e.in, err = e.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := e.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	e.out = bufio.NewReader(out)
	return e, e.cmd.Start()
}

// Stop ends the engine.
func (e *Engine) Stop() {
	_ = e.cmd.Process.Kill() // it holds nothing worth saving
	_ = e.cmd.Wait()
}

// Query runs one statement. Numbers come back as json.Number.
func (e *Engine) Query(sql string) ([][]any, error) {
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
		return nil, fmt.Errorf("%s: %.2000s\n%.1000w", e.Name, sql, errors.Join(err, errors.New(answer.Error)))
	}
	return answer.Rows, nil
}

// A Result is the rows of one SELECT of a script, with the analysis that its comment names.
type Result struct {
	SQL, Analysis string
	Rows          [][]any
}

var (
	token     = regexp.MustCompile("(?s)'(?:\\\\.|[^'\\\\])*'|`[^`]*`|--[^\n]*|;|[^'`;-]+|.")
	localPath = regexp.MustCompile(`^(LOAD DATA LOCAL INPATH '|ADD FILE )`)
)

// Script runs a script as if from its own folder, and stops at the first failure.
func (e *Engine) Script(path string) (results []Result, err error) {
	script, err := os.ReadFile(path)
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
		next.SQL = localPath.ReplaceAllString(strings.TrimSpace(next.SQL), "${1}"+filepath.Dir(path)+"/")
		if next.Rows, err = e.Query(next.SQL); err != nil {
			return results, err
		}
		if strings.HasPrefix(next.SQL, "SELECT") {
			results = append(results, next)
		}
		next = Result{}
	}
	return results, nil
}
