//go:build !js

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"hiveprep/internal/must"
)

// The workers hold the data. Each is given one more line, which calls another origin and tells how that went.
func TestWorkersAreUnderThePolicy(t *testing.T) {
	defer must.Contain(t)
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a worker reached another origin")
	}))
	defer other.Close()
	files, outcomes := http.FileServer(http.Dir(builtSite())), make(chan string, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/web/worker.js":
			w.Header().Set("Content-Type", "text/javascript")
			must.Get(fmt.Fprintf(w, `%s;
				addEventListener("securitypolicyviolation",
			event => fetch(location.origin + "/outcome?" + event.effectiveDirective));
				fetch(%q, {mode: "no-cors"}).then(() => fetch(location.origin + "/outcome?nothing"), () => {});`,
				read(builtSite()+"/web/worker.js"), other.URL))
		case "/outcome":
			outcomes <- r.URL.RawQuery
		default:
			files.ServeHTTP(w, r)
		}
	}))
	defer server.Close()
	tab := chromium().NewTab()
	defer tab.Close()
	tab.Go(server.URL)
	tab.State("idle")
	drop(tab, generate(t, "orders", 300_000, 1)+"/orders.csv") // large enough for a helper
	for _, worker := range []string{"the engine", "its helper"} {
		select {
		case blockedBy := <-outcomes:
			if blockedBy != "connect-src" {
				t.Errorf("%s was blocked by %s", worker, blockedBy)
			}
		case <-time.After(time.Minute):
			t.Fatalf("%s said nothing", worker)
		}
	}
}
