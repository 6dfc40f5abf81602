// Package endpoint cleans over HTTP, for scripts that have nothing installed. It stores nothing.
package endpoint

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"

	"hiveprep/core/clean"
	"hiveprep/core/job"
	"hiveprep/core/kit"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/unpack"
	"hiveprep/words"
)

// Limits that keep one request inside the 128 MB of a Cloudflare Worker.
const (
	MaxBody     = 4 << 20
	maxScratch  = 20 << 20 // the body, what it unpacks to, and the result
	maxColumns  = 12 << 20
	maxWorkbook = 4 << 20
)

// A Handler answers POST /clean and POST /report.
type Handler struct {
	Token string // if set, requests must bear it
}

// An answer is a whole response. Nothing is sent before it is complete, so a failure is never a short 200.
type answer struct {
	source.File
	contentType string
}

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	language := words.ByTag(r.Header.Get("Accept-Language"))
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	a, err := h.answer(w.Header(), r, language)
	if err != nil {
		refuse(w, language, err)
		return
	}
	w.Header().Set("Content-Type", a.contentType)
	w.Header().Set("Content-Length", strconv.FormatInt(a.Size, 10))
	if a.Name != "" {
		w.Header().Set("Content-Disposition", `attachment; filename="`+a.Name+`"`) // a Hive name
	}
	_, _ = io.Copy(w, a.Reader()) // only the caller's going away can fail it
}

var statuses = map[string]int{
	notice.NeedsToken: http.StatusUnauthorized, notice.NoSuchRoute: http.StatusNotFound,
	notice.PostOnly:  http.StatusMethodNotAllowed,
	notice.BodyLimit: http.StatusRequestEntityTooLarge, notice.ScratchLimit: http.StatusRequestEntityTooLarge,
	notice.TooLarge: http.StatusRequestEntityTooLarge, notice.ExpansionLimit: http.StatusRequestEntityTooLarge,
	notice.Failed: http.StatusInternalServerError,
}

func refuse(w http.ResponseWriter, language words.Language, err error) {
	reasons, several := errors.AsType[job.NothingRead](err)
	if !several || len(reasons) == 0 {
		reasons = job.NothingRead{notice.From(err, notice.Failed)}
	}
	var lines []string
	for _, reason := range reasons {
		lines = append(lines, language.Refusal(reason))
	}
	status := cmp.Or(statuses[reasons[0].ID], http.StatusBadRequest)
	w.Header().Set("Content-Type", "application/json")
	switch status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusMethodNotAllowed:
		w.Header().Set("Allow", http.MethodPost)
	}
	w.WriteHeader(status)
	_, _ = w.Write(append(recipe.Key(map[string]string{"id": reasons[0].ID, "error": strings.Join(lines, " ")}), '\n'))
}

func (h Handler) answer(header http.Header, r *http.Request, language words.Language) (a answer, err error) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	switch {
	case h.Token != "" &&
		(!strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(token), []byte(h.Token)) != 1):
		return a, notice.New(notice.NeedsToken)
	case r.URL.Path != "/clean" && r.URL.Path != "/report":
		return a, notice.New(notice.NoSuchRoute)
	case r.Method != http.MethodPost:
		return a, notice.New(notice.PostOnly)
	}
	scratch, query := source.InMemory(maxScratch), r.URL.Query()
	request, err := readRequest(r, scratch)
	if err = cmp.Or(err, recipe.CheckSetting("output", query.Get("output"), "", "file", "kit")); err != nil {
		return a, err
	}
	wantsKit := query.Get("output") == "kit" || query.Get("format") == recipe.ORC
	request.NoAnalyses = r.URL.Path == "/clean" && !wantsKit
	j, err := (&job.Host{Unpack: unpack.Into(scratch, maxWorkbook), Workers: 1, Memory: maxColumns}).Load(r.Context(),
		request, nil)
	if err != nil {
		return a, err
	}
	if unread := j.Unread(); len(unread) > 0 { // a script reads no notices
		return a, job.NothingRead(unread)
	}
	counts := map[string]clean.Counts{}
	for _, t := range j.Tables {
		counts[t.Name()] = t.Ledger.Counts()
	}
	header.Set("Hiveprep-Counts", string(recipe.Key(counts)))

	var write func(io.Writer) error
	switch {
	case r.URL.Path == "/report":
		a.contentType, write = "application/json", func(w io.Writer) error { return j.WriteReport(r.Context(), w) }
	case wantsKit:
		a.Name, a.contentType, write = kit.ZipName, "application/zip",
			func(w io.Writer) error { return kit.Zip(r.Context(), j, scratch, w, language.Notice) }
	default:
		t, err := j.Choose(query.Get("table"))
		if err != nil {
			return a, err
		}
		a.Name, a.contentType, write = kit.FileName(t), "text/plain; charset=utf-8",
			func(w io.Writer) error { return t.WriteText(r.Context(), w) }
	}
	a.File, err = scratch.Write(a.Name, write)
	return a, err
}
