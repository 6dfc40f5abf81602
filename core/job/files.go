package job

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"hiveprep/core/guess"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/source"
	"hiveprep/core/work"
)

// TakeRecipe separates a recipe file from the data files. The recipe is nil if there is none.
func TakeRecipe(files []source.File) (data []source.File, r *recipe.Recipe, err error) {
	kits := findKits(files)
	for _, file := range files {
		var head []byte
		if strings.EqualFold(path.Ext(file.Name), ".json") && !guess.IsSystemFile(file.Name) && kits.of(file.Name) == "" {
			head = make([]byte, min(file.Size, 64))
			err = file.ReadAt(head, 0)
		}
		if err == nil && recipe.Looks(head) {
			r, err = ReadRecipe(file)
		} else {
			data = append(data, file)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return data, r, nil
}

// ReadRecipe loads a recipe file.
func ReadRecipe(file source.File) (*recipe.Recipe, error) {
	if file.Size > recipe.MaxFileSize {
		return nil, notice.New(notice.RecipeLimit, "file", file.Name, "limit", recipe.MaxFileSize)
	}
	content := make([]byte, file.Size)
	if err := file.ReadAt(content, 0); err != nil {
		return nil, err
	}
	return recipe.Load(content)
}

func (j *Job) open(ctx context.Context, previous *Job) error {
	for _, file := range j.request.Files {
		encodings := source.Encodings{}
		for _, options := range j.Recipe.Reading {
			if options.Encoding != "" && (options.File == "" || strings.HasPrefix(options.File, file.Name)) {
				encodings[options.File] = options.Encoding
			}
		}
		if known, ok := previous.opened[file]; ok && maps.Equal(known.encodings, encodings) {
			j.opened[file] = known
			continue
		}
		j.host.pool().Report(work.Progress{Stage: "open", Name: file.Name})
		opened := source.Opened{LeftOut: []*notice.Notice{notice.New(notice.SystemFile, "file", file.Name)}}
		if !guess.IsSystemFile(file.Name) {
			var err error
			if opened, err = source.Open(ctx, file, encodings, j.host.Unpack); err != nil && guess.LeavesOut(err) == nil {
				return err
			} else if err != nil {
				opened = source.Opened{LeftOut: []*notice.Notice{guess.LeavesOut(err)}}
			}
		}
		j.opened[file] = opening{Opened: opened, encodings: encodings}
	}
	return ctx.Err()
}

// leaveOut takes out the text that an error is about, if the others can load without it.
func (j *Job) leaveOut(err error) (again bool, _ error) {
	refusal := notice.From(err, "")
	for file, o := range j.opened {
		rest := slices.DeleteFunc(slices.Clone(o.Texts), func(t *source.Text) bool {
			return t.Name == refusal.Args["file"]
		})
		if refusal.ID == notice.RecordLimit && len(rest) < len(o.Texts) {
			o.Texts, o.LeftOut = rest, append(slices.Clip(o.LeftOut), refusal)
			j.opened[file], again = o, true
		}
	}
	if again {
		return true, nil
	}
	return false, err
}

// decodeAgain gives a file whose start was plain ASCII to the unpacker, which looks further for its encoding.
func (j *Job) decodeAgain(ctx context.Context, text *source.Text) (changed bool, err error) {
	o, wasPlain := j.opened[text.File]
	if !wasPlain || o.checked {
		return false, nil
	}
	decoded, err := j.host.Unpack(ctx, text.File, o.encodings)
	o.checked, changed = true, len(decoded.Texts) == 1 && decoded.Texts[0].Encoding != source.UTF8
	if changed {
		o.Opened = decoded
	}
	j.opened[text.File] = o
	return changed, err
}
