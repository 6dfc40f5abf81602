package job

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/source"
)

// What hiveprep wrote is known again by these, when it comes back among the files.
const (
	KitTitle      = "# A hiveprep kit"
	NotKeptSuffix = "-not-kept.csv"
	notKeptHeader = "\ufefffile,line,fate,reason,text"
)

var kitFile = regexp.MustCompile(
	`^(README\.md|(recipe|manifest)\.json|(load|analyses|cluster)[\w-]*\.hql|hiveprep|passphrase\.txt|` +
		`data/.*/part-00000\.\w+)$`)

// kits are the folders of earlier kits, each with its slash.
type kits []string

func startsWith(file source.File, text string) bool {
	head := make([]byte, min(file.Size, int64(len(text))))
	return file.ReadAt(head, 0) == nil && string(head) == text
}

func findKits(files []source.File) (found kits) {
	for _, file := range files {
		if folder, name := path.Split(file.Name); name == "README.md" && startsWith(file, KitTitle) {
			found = append(found, folder)
		}
	}
	return found
}

// of names the kit that a file is part of, if any.
func (k kits) of(file string) string {
	for _, folder := range k {
		if inside, is := strings.CutPrefix(file, folder); is && kitFile.MatchString(inside) {
			return path.Clean(folder)
		}
	}
	return ""
}

// withoutEarlierOutput leaves out kits, with one notice for each, and lists of rows not kept that lie beside data.
func withoutEarlierOutput(texts []*source.Text, leftOut []*notice.Notice) ([]*source.Text, []*notice.Notice) {
	var files []source.File
	for _, text := range texts {
		files = append(files, text.File)
	}
	found := findKits(files)
	texts = slices.DeleteFunc(texts, func(t *source.Text) bool { return found.of(t.Name) != "" })
	leftOut = slices.DeleteFunc(leftOut, func(n *notice.Notice) bool { return found.of(n.Args["file"]) != "" })
	for _, folder := range found {
		leftOut = append(leftOut, notice.New(notice.EarlierKit, "file", path.Clean(folder)))
	}
	var data []*source.Text
	var lists []*notice.Notice
	for _, text := range texts {
		if strings.HasSuffix(text.Name, NotKeptSuffix) && startsWith(text.File, notKeptHeader) {
			lists = append(lists, notice.New(notice.EarlierNotKept, "file", text.Name))
		} else {
			data = append(data, text)
		}
	}
	if len(data) == 0 {
		return texts, leftOut
	}
	return data, append(leftOut, lists...)
}

var (
	documentName = regexp.MustCompile(`(?i)\.(html?|pdf|png|jpe?g|gif|svg|docx?|pptx?|md)(/|$)`)
	tableName    = regexp.MustCompile(`(?i)\.(csv|tsv)(\.gz)?$`)
)

// Unread lists the data files of which some rows or all could not be read.
func (j *Job) Unread() (unread []*notice.Notice) {
	for _, n := range j.LeftOut {
		switch file := n.Args["file"]; {
		case n.Severity() == notice.Harmless:
		case n.ID == notice.NoTable:
			if tableName.MatchString(file) {
				unread = append(unread, n)
			}
		default:
			if !documentName.MatchString(file) {
				unread = append(unread, n)
			}
		}
	}
	for _, t := range j.Tables {
		for _, n := range t.Notices {
			if n.ID == notice.GzipCutOff {
				unread = append(unread, n)
			}
		}
	}
	return unread
}
