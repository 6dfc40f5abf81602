// Package xlsx reads the sheets of a workbook (ECMA-376, part 1, section 18) as comma-separated text.
//
// A cell gives its value and not its look: 1234.5 shown as "$1,235" is 1234.5, and any date is 2024-01-31.
// A percentage is the number that is shown, with its sign.
package xlsx

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/htmlindex"
)

// A Book is a workbook with what its sheets share.
type Book struct {
	Sheets []Sheet

	unread   map[string]*zip.File
	from1904 bool
	formats  []format // by style
	strings  []byte   // the shared ones, each as a field of a line
	starts   []int    // of each in strings, and then their end
}

// A Sheet is a tab of a workbook.
type Sheet struct {
	Name, part string
	IsHidden   bool
}

func newBook(archive *zip.Reader) *Book {
	b := &Book{unread: map[string]*zip.File{}, starts: []int{0}}
	for _, entry := range archive.File {
		b.unread[partName("", entry.Name)] = entry
	}
	return b
}

// mainPart is the one that the package's relationships point to, or else the usual one.
func (b *Book) mainPart(ctx context.Context) string {
	main := "xl/workbook.xml"
	// A package without relationships, or with damaged ones, may still be read.
	_ = b.walk(ctx, "_rels/.rels", func(p *part) {
		if p.is("Relationship") && path.Base(p.attr("Type")) == "officeDocument" &&
			b.unread[partName("", p.attr("Target"))] != nil {
			main = partName("", p.attr("Target"))
		}
	})
	return main
}

// Is reports whether a zip archive is a workbook, and not a folder of files or another kind of document.
func Is(ctx context.Context, archive *zip.Reader) bool {
	b := newBook(archive)
	main := b.mainPart(ctx)
	return b.unread[main] != nil && path.Ext(main) == ".xml" &&
		!slices.Contains([]string{"word", "ppt", "visio"}, path.Dir(main))
}

// Open reads all of a workbook but its sheets.
func Open(ctx context.Context, archive *zip.Reader) (*Book, error) {
	b := newBook(archive)
	main := b.mainPart(ctx)
	folder, name := path.Split(main)
	byID, byType := map[string]string{}, map[string]string{
		"styles": folder + "styles.xml", "sharedStrings": folder + "sharedstrings.xml",
	}
	err := b.walk(ctx, folder+"_rels/"+name+".rels", func(p *part) {
		if p.is("Relationship") {
			target := partName(folder, p.attr("Target"))
			byID[p.attr("Id")] = target
			if b.unread[target] != nil {
				byType[path.Base(p.attr("Type"))] = target
			}
		}
	})
	if err != nil {
		return nil, err
	}
	err = b.walk(ctx, main, func(p *part) {
		switch {
		case p.is("workbookPr") && p.depth == 2: // an extension has one too
			b.from1904 = p.attr("date1904") == "1" || strings.EqualFold(p.attr("date1904"), "true")
		case p.is("sheet"):
			b.Sheets = append(b.Sheets,
				Sheet{p.attr("name"), byID[p.attr("id")], strings.HasSuffix(strings.ToLower(p.attr("state")), "hidden")})
		}
	})
	if err == nil && len(b.Sheets) == 0 {
		err = errors.New("the workbook lists no sheet")
	}
	if name := byType["styles"]; err == nil && b.unread[name] != nil {
		err = b.readStyles(ctx, name)
	}
	if name := byType["sharedStrings"]; err == nil && b.unread[name] != nil {
		err = b.readStrings(ctx, name)
	}
	return b, err
}

// partName resolves a link from a folder. Case does not count in a package.
func partName(folder, target string) string {
	target = strings.ReplaceAll(target, `\`, "/")
	if !path.IsAbs(target) {
		target = "/" + folder + target
	}
	return strings.ToLower(path.Clean(target)[1:])
}

func (b *Book) readStrings(ctx context.Context, name string) error {
	var text []byte
	return b.walk(ctx, name, func(p *part) {
		if p.is("si") {
			text = p.appendString(text[:0])
			b.strings = appendField(b.strings, text)
			b.starts = append(b.starts, len(b.strings))
		}
	})
}

// With much smaller windows, waking the other core costs what reading ahead gains.
const windowSize = 1 << 20

// walk visits the elements of a part, to its end, where the checksum is.
// Each part is read only once, so the work is bounded by the archive's expanded size.
func (b *Book) walk(ctx context.Context, name string, visit func(*part)) error {
	entry := b.unread[name]
	if entry == nil {
		return fmt.Errorf("part %q is missing", name)
	}
	delete(b.unread, name)
	stream, err := entry.Open()
	if err != nil {
		return err
	}
	size := int(min(entry.UncompressedSize64+2, windowSize))
	ahead, stop := readAhead(stream, size)
	defer stop()
	text, err := asUTF8(ahead)
	if err != nil {
		return err
	}
	p := newPart(ctx, text, size)
	for p.inside(0) {
		visit(p)
	}
	return p.err
}

// readAhead inflates the next window while this one is lexed, where there is a second core.
func readAhead(stream io.ReadCloser, size int) (ahead io.Reader, stop func()) {
	from, to := io.Pipe()
	var copying sync.WaitGroup
	copying.Go(func() {
		window := bufio.NewWriterSize(to, size/2)
		_, err := io.Copy(window, stream)
		to.CloseWithError(cmp.Or(err, window.Flush(), stream.Close()))
	})
	return from, func() {
		from.Close()
		copying.Wait()
	}
}

var declaredEncoding = regexp.MustCompile(`^<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

func asUTF8(stream io.Reader) (io.Reader, error) {
	text := bufio.NewReaderSize(stream, 128)
	head, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	declared := declaredEncoding.FindSubmatch(head)
	// What could be read as ASCII is not UTF-16, whatever it says.
	if declared == nil || strings.HasPrefix(strings.ToLower(string(declared[1])), "utf") {
		return text, nil
	}
	encoding, err := htmlindex.Get(string(declared[1]))
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(text), nil
}
