package endpoint

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"strings"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
)

// maxFiles bounds the parts of a form.
const maxFiles = 200

// readRequest takes the body as one file, or as a form of files and a passphrase.
func readRequest(r *http.Request, scratch source.Scratch) (request job.Request, err error) {
	tooLarge, query := notice.New(notice.BodyLimit, "limit", MaxBody), r.URL.Query()
	if r.ContentLength > MaxBody {
		return request, tooLarge
	}
	r.Body = http.MaxBytesReader(nil, r.Body, MaxBody)
	keep := func(name string, from io.Reader) error {
		file, err := scratch.Write(strings.ToValidUTF8(name, "\ufffd"), func(to io.Writer) error {
			_, err := io.Copy(to, from)
			return err
		})
		request.Files = append(request.Files, file)
		return err
	}
	form, err := r.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		err = keep(cmp.Or(query.Get("name"), "data"), r.Body)
	}
	for form != nil && err == nil {
		part, partErr := form.NextPart()
		switch {
		case partErr == io.EOF: //nolint:errorlint // a wrapped EOF is a form that was cut off
			form = nil
		case partErr != nil:
			err = partErr
		case len(request.Files) == maxFiles:
			err = notice.New(notice.EntryLimit, "file", "form", "limit", maxFiles)
		case part.FormName() == "passphrase":
			var passphrase []byte
			passphrase, err = io.ReadAll(part)
			request.Passphrase = strings.TrimRight(string(passphrase), "\r\n")
		default:
			err = keep(cmp.Or(part.FileName(), part.FormName(), "data"), part)
		}
	}
	if errors.As(err, new(*http.MaxBytesError)) {
		return request, tooLarge
	} else if err != nil {
		return request, notice.From(err, notice.BadRequest)
	}

	if request.Files, request.Recipe, err = job.TakeRecipe(request.Files); err != nil {
		return request, err
	}
	name := query.Get("recipe")
	if recipe.Builtin(name) != nil {
		request.Recipe = recipe.ForJob(name)
	}
	request.Recipe = cmp.Or(request.Recipe, &recipe.Recipe{Version: recipe.Version})
	if name == "auto" {
		request.Recipe.SetOptions(recipe.Options{Plain: new(true)})
	}
	request.Recipe.Format = cmp.Or(query.Get("format"), request.Recipe.Format)
	return request, recipe.CheckSetting("recipe", name, append([]string{"", "auto"}, recipe.Jobs...)...)
}
