//go:build !js

package e2e

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"hiveprep/core/sample"
	"hiveprep/endpoint"
	"hiveprep/internal/fixture"
	"hiveprep/internal/must"
)

func startEdge(t *testing.T, token string) (url string, pid int) {
	t.Helper()
	listener := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	address := listener.Addr().String()
	must.Do(listener.Close())
	cmd := exec.Command(must.Get(filepath.EvalSymlinks(tool(t, "node_modules/workerd/bin/workerd"))), "serve",
		"workerd.capnp", "--socket-addr", "http="+address)
	cmd.Dir, cmd.Stderr = edgeFolder(), os.Stderr
	if token != "" {
		cmd.Env = append(os.Environ(), "HIVEPREP_TOKEN="+token)
	}
	must.Do(cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	awaitPort(address)
	return "http://" + address, cmd.Process.Pid
}

var edgeFolder = sync.OnceValue(func() string {
	inRoot("go", "run", "./cmd/build", "-edge", "-to", scratch)
	return filepath.Join(scratch, "edge")
})

func awaitPort(address string) {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if connection, err := net.Dial("tcp", address); err == nil || time.Now().After(deadline) {
			must.Do(errors.Join(err, connection.Close()))
			return
		}
	}
}

// tool is a file that ./test.sh installs with npm.
func tool(t *testing.T, path string) string {
	t.Helper()
	path = must.Get(filepath.Abs(filepath.Join("../tools", path)))
	if _, err := os.Stat(path); err != nil {
		lacking(t, path+" (./test.sh installs it)")
	}
	return path
}

func call(method, url string, body io.Reader, headers ...string) (*http.Response, string) {
	request := must.Get(http.NewRequest(method, url, body))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Close = true
	response := must.Get(http.DefaultClient.Do(request))
	defer func() { _ = response.Body.Close() }()
	return response, string(must.Get(io.ReadAll(response.Body)))
}

func postFiles(url string, paths ...string) (*http.Response, string) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, path := range paths {
		must.Get(io.WriteString(must.Get(form.CreateFormFile("file", filepath.Base(path))), read(path)))
	}
	must.Do(form.Close())
	return call("POST", url, &body, "Content-Type", form.FormDataContentType())
}

func unzip(content string) map[string]string {
	return contents(must.Get(zip.NewReader(strings.NewReader(content), int64(len(content)))))
}

func wantSameFiles(t *testing.T, got, want map[string]string) {
	t.Helper()
	for name := range want {
		if content, has := got[name]; !has || content != want[name] {
			t.Errorf("%s differs: got %d bytes, want %d", name, len(content), len(want[name]))
		}
	}
	if len(got) != len(want) {
		t.Errorf("got %d files, want %d", len(got), len(want))
	}
}

// commandLineKit is the files of the kit that the command line makes.
func commandLineKit(t *testing.T, args ...string) map[string]string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "kit")
	hiveprep(t, append([]string{"clean", "-o", dir}, args...)...)
	return contents(os.DirFS(dir))
}

func TestEndpointEqualsCommandLine(t *testing.T) {
	defer must.Contain(t)
	url, _ := startEdge(t, "")
	for job, table := range map[string]string{"video": "video", "log": "log", "retail": "transaction_details",
		"access-log": "access_log"} {
		files := must.Get(filepath.Glob(generate(t, job, 2000, 1) + "/*"))
		for _, format := range []string{"text", "orc"} {
			_, body := postFiles(url+"/clean?output=kit&format="+format, files...)
			wantSameFiles(t, unzip(body), commandLineKit(t, append(files, "--format", format)...))
		}
		if _, body := postFiles(url+"/report", files...); body != hiveprep(t,
			append([]string{"report", "--json"}, files...)...) {
			t.Errorf("%s: the report differs: %.300s", job, body)
		}
		response, body := postFiles(url+"/clean?table="+table, files...)
		if body != commandLineKit(t, append(files, "--partition", "none")...)["data/"+table+"/part-00000.txt"] {
			t.Errorf("%s: the file differs: %.300s", job, body)
		}
		wantContains(t, response.Header.Get("Hiveprep-Counts"), `"`+table+`":{"read":200`)
	}
}

func TestEndpointRefusals(t *testing.T) {
	defer must.Contain(t)
	url, _ := startEdge(t, "sesame")
	const table = "a,b\n1,2\n"
	log := fixture.Gzip(read(generate(t, "log", 2000, 1) + "/nginx_log.txt"))
	tooLong := strings.Repeat("1,2\n", endpoint.MaxBody/4+1)
	for _, c := range []struct {
		method, path, token, body string
		status                    int
		says                      string
	}{
		{"POST", "/clean", "sesame", table, 200, "1\x012\n"},
		{"POST", "/clean", "sesame", "a,b\n", 200, ""},
		{"POST", "/clean", "", table, 401, "needs-token"},
		{"POST", "/clean", "sesam", table, 401, "needs-token"},
		{"GET", "/clean", "sesame", "", 405, "POST"},
		{"POST", "/", "sesame", table, 404, "/report"},
		{"POST", "/clean?name=a.csv", "sesame", "", 400, "a.csv is empty"},
		{"POST", "/report", "sesame", "%PDF-1.7", 400, "is PDF"},
		{"POST", "/clean", "sesame", log[:len(log)/2], 400, "cut off"},
		{"POST", "/clean?format=parquet", "sesame", table, 400, "format cannot be"},
		{"POST", "/clean?recipe=video", "sesame", table, 400, "fits none"},
		{"POST", "/clean?table=x", "sesame", table, 400, "Choose a table"},
		{"POST", "/clean", "sesame", tooLong, 413, "4 MiB"},
		{"POST", "/clean", "sesame", strings.Repeat(tooLong, 10), 413, "4 MiB"},
		{"POST", "/clean", "sesame", fixture.Gzip(strings.Repeat(tooLong, 6)), 413, "20 MiB"},
		{"POST", "/clean", "sesame", table, 200, "1\x012\n"},
	} {
		response, body := call(c.method, url+c.path, strings.NewReader(c.body), "Authorization", "Bearer "+c.token)
		if response.StatusCode != c.status || !strings.Contains(body, c.says) {
			t.Errorf("%s %s: %d %.200s; want %d %q", c.method, c.path, response.StatusCode, body, c.status, c.says)
		}
	}
	// Without a length, the limit is met while reading.
	if response, body := call("POST", url+"/clean", io.MultiReader(strings.NewReader(tooLong)), "Authorization",
		"Bearer sesame"); response.StatusCode != 413 {
		t.Errorf("chunked: %d %.200s", response.StatusCode, body)
	}
}

func TestEndpointAtItsLimit(t *testing.T) {
	defer must.Contain(t)
	url, pid := startEdge(t, "")
	resident := func(field string) int {
		return must.Get(
			strconv.Atoi(
				regexp.MustCompile(field + `:\s*(\d+)`).FindStringSubmatch(read(fmt.Sprintf("/proc/%d/status", pid)))[1])) << 10
	}
	var bodies []string
	for job, rows := range map[string]int{"video": 32_000, "log": 90_000, "retail": 190_000} {
		body := read(filepath.Join(generate(t, job, rows, 1), sample.Kinds[job][0].Name))[:endpoint.MaxBody]
		bodies = append(bodies, body)
	}
	call("POST", url+"/clean", strings.NewReader("a,b\n1,2\n"))
	idle, peak := resident("RssAnon"), 0
	var group sync.WaitGroup
	var mu sync.Mutex
	post := func(i int) {
		response, body := call("POST", url+[]string{"/clean?output=kit", "/clean?format=orc", "/clean", "/report"}[i%4],
			strings.NewReader(bodies[i%3]))
		// Besides the wasm, the worker holds the request's chunks and the response.
		held := must.Get(strconv.Atoi(response.Header.Get("Hiveprep-Memory"))) + endpoint.MaxBody + len(body)
		mu.Lock()
		defer mu.Unlock()
		peak = max(peak, held)
		if response.StatusCode != http.StatusOK || held > 128e6 {
			t.Errorf("request %d: %d, holding %d MB: %.200s", i, response.StatusCode, held/1e6, body)
		}
	}
	for i := range 20 {
		post(i)
	}
	for i := range 3 {
		group.Go(func() { post(i) })
	}
	group.Wait()
	// The process also holds compiled code and garbage, which Cloudflare does not
	// count; it must not grow without bound either.
	grown := resident("RssAnon") - idle
	t.Logf("at most %d MB held; the whole of workerd grew by %d MB", peak/1e6, grown/1e6)
	if grown > 128e6 {
		t.Fail()
	}
}
