//go:build !js

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hiveprep/internal/must"
)

// firefox is a WebDriver session.
type firefox struct {
	t   *testing.T
	url string
}

type object = map[string]any

func startFirefox(t *testing.T, downloads string) *firefox {
	for _, program := range []string{"geckodriver", "firefox-esr"} {
		if _, err := exec.LookPath(program); err != nil {
			lacking(t, program)
		}
	}
	free := must.Get(net.Listen("tcp", "127.0.0.1:0"))
	port := fmt.Sprint(free.Addr().(*net.TCPAddr).Port)
	must.Do(free.Close())
	driver := exec.Command("geckodriver", "--port", port, "--websocket-port", "0")
	must.Do(driver.Start())
	t.Cleanup(func() {
		must.Do(driver.Process.Kill())
		_ = driver.Wait() // it reports the kill
	})
	f := &firefox{t, "http://127.0.0.1:" + port}
	f.until("geckodriver listens", func() bool {
		connection, err := net.Dial("tcp", "127.0.0.1:"+port)
		return err == nil && connection.Close() == nil
	})
	session := f.post("/session", object{"capabilities": object{"alwaysMatch": object{"moz:firefoxOptions": object{
		"binary": must.Get(exec.LookPath("firefox-esr")), "args": []string{"-headless"},
		"prefs": object{"browser.download.folderList": 2, "browser.download.dir": downloads, "intl.accept_languages": "en"},
	}}}})
	f.url += "/session/" + session.(object)["sessionId"].(string)
	t.Cleanup(func() {
		must.Do(must.Get(http.DefaultClient.Do(must.Get(http.NewRequest("DELETE", f.url, nil)))).Body.Close())
	})
	return f
}

func (f *firefox) post(path string, body object) any {
	f.t.Helper()
	response := must.Get(http.Post(f.url+path, "application/json", bytes.NewReader(must.Get(json.Marshal(body)))))
	defer response.Body.Close()
	var reply struct{ Value any }
	must.Do(json.NewDecoder(response.Body).Decode(&reply))
	if response.StatusCode != http.StatusOK {
		f.t.Fatalf("%s: %v", path, reply.Value)
	}
	return reply.Value
}

func (f *firefox) element(selector string) (path string) {
	f.t.Helper()
	for _, id := range f.post("/element", object{"using": "css selector", "value": selector}).(object) {
		path = fmt.Sprint("/element/", id)
	}
	return path
}

func (f *firefox) eval(expression string) any {
	return f.post("/execute/sync", object{"script": "return " + expression, "args": []any{}})
}

func (f *firefox) until(what string, holds func() bool) {
	f.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			f.t.Fatal("waited in vain until", what)
		}
	}
}

func (f *firefox) state(name string) {
	f.t.Helper()
	f.until("the page is "+name, func() bool {
		return f.eval(`document.querySelector("[data-state]")?.dataset.state`) == name
	})
}

func TestMainJobInFirefox(t *testing.T) {
	defer must.Contain(t)
	downloads, files := t.TempDir(), must.Get(filepath.Glob(generate(t, "video", 60_000, 1)+"/*"))
	_, url := serveSite(t, os.DirFS(builtSite()))
	f := startFirefox(t, downloads)
	f.post("/url", object{"url": url})
	f.state("idle")
	f.post(f.element("#open-files")+"/value", object{"text": strings.Join(files, "\n")})
	f.state("ready")

	first := reportOn(t, files...).rows("top-videos")[0]
	wantContains(t, fmt.Sprint(f.eval(`document.querySelector("`+card("top-videos")+` .bars g").textContent`)),
		fmt.Sprint(first[len(first)-3]))
	drawn := f.eval(`[...document.querySelectorAll("[data-analysis]")].filter(card => card.querySelector(".bars g > ` +
		`:nth-child(2)")?.getBoundingClientRect().height > 0).length`)
	if drawn != 8.0 {
		t.Errorf("%v cards have bars to see, want 8", drawn)
	}

	f.post(f.element("[data-key=kit]")+"/click", object{})
	var saved []string
	f.until("the kit is saved", func() bool {
		saved = must.Get(filepath.Glob(downloads + "/*"))
		return len(saved) == 1 && !slices.Contains([]string{".part", ""}, filepath.Ext(saved[0])) && read(saved[0]) != ""
	})
	wantSameFiles(t, unzip(read(saved[0])), commandLineKit(t, files...))
}
