//go:build !js

package referee

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A Trino is one running Trino server, whose catalog hive reads tables on the local disk.
type Trino struct {
	url string
	cmd *exec.Cmd
}

// StartTrino runs a server in a new folder, and waits until it takes queries.
func StartTrino(dir string) (*Trino, error) {
	in := &installation{dir: dir, zone: "UTC"}
	home, port := os.Getenv("HIVEPREP_TOOLS")+"/readers", in.freePort()
	in.write("etc/config.properties", "node.environment=test\nnode.bind-ip=127.0.0.1\nnode.internal-address=127.0.0.1\n"+
		"http-server.http.port=%d\ndiscovery.uri=http://127.0.0.1:%[1]d\nplugin.dir=plugin\n", port)
	in.write("etc/catalog/hive.properties",
		"connector.name=hive\nhive.metastore=file\nhive.metastore.catalog.dir=file://%s/metastore\n", dir)
	in.errs = append(in.errs, os.Mkdir(dir+"/plugin", 0o777),
		os.Symlink(home+"/opt/trino-server/plugin/hive", dir+"/plugin/hive"))

	flags := "-Xmx2g -XX:+UseG1GC -XX:TieredStopAtLevel=1 -Duser.timezone=UTC -Djdk.attach.allowAttachSelf=true " +
		"-Dconfig=etc/config.properties"
	t := &Trino{url: fmt.Sprint("http://127.0.0.1:", port)}
	t.cmd = exec.Command(home+"/bin/java",
		append(strings.Fields(flags), "-cp", home+"/opt/trino-server/lib/*", "io.trino.server.TrinoServer")...)
	var log strings.Builder
	t.cmd.Dir, t.cmd.Stdout, t.cmd.Stderr = dir, &log, &log
	if err := errors.Join(append(in.errs, t.cmd.Start())...); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(time.Second) {
		if t.isReady() {
			return t, nil
		}
	}
	t.Stop()
	return nil, errors.New("trino did not start:\n" + log.String())
}

// isReady reads a row, because the server takes DDL some seconds before it has a node that can read.
func (t *Trino) isReady() bool {
	for _, sql := range []string{"CREATE SCHEMA IF NOT EXISTS hive.default",
		"CREATE TABLE IF NOT EXISTS ready AS SELECT 1 AS one"} {
		if _, err := t.Query(sql); err != nil {
			return false
		}
	}
	rows, err := t.Query("SELECT * FROM ready")
	return err == nil && len(rows) > 0
}

// Stop ends the server.
func (t *Trino) Stop() {
	_ = t.cmd.Process.Kill() // it holds nothing worth saving
	_ = t.cmd.Wait()
}

// Query runs one statement. Numbers come back as json.Number, and decimals as text.
func (t *Trino) Query(sql string) (rows [][]any, err error) {
	for method, url := http.MethodPost, t.url+"/v1/statement"; url != ""; method, sql = http.MethodGet, "" {
		page, err := fetchPage(method, url, sql)
		if err != nil {
			return nil, err
		}
		if page.Error != nil {
			return nil, errors.New(page.Error.Message)
		}
		rows, url = append(rows, page.Data...), page.NextURI
	}
	return rows, nil
}

// A trinoPage is one part of a query's answer.
type trinoPage struct {
	NextURI string
	Data    [][]any
	Error   *struct{ Message string }
}

func fetchPage(method, url, body string) (page trinoPage, err error) {
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	if err != nil {
		return page, err
	}
	request.Header = http.Header{
		"X-Trino-User": {"test"}, "X-Trino-Catalog": {"hive"}, "X-Trino-Schema": {"default"},
		"X-Trino-Client-Capabilities": {"PARAMETRIC_DATETIME"},
		"X-Trino-Session":             {"hive.timestamp_precision=MICROSECONDS"},
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return page, err
	}
	decoder := json.NewDecoder(response.Body)
	decoder.UseNumber()
	err = decoder.Decode(&page)
	return page, errors.Join(err, response.Body.Close())
}
