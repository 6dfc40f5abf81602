package xlsx

import (
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

// walked lists the elements of a document. Each named t comes with its text, in place of what is in it.
func walked(from io.Reader, bufferSize int) (elements []string, err error) {
	p := newPart(context.Background(), from, bufferSize)
	for p.inside(0) {
		elements = append(elements, string(p.name))
		if p.is("t") {
			elements = append(elements, string(p.appendText(nil)))
		}
	}
	return elements, p.err
}

// decoded is walked by encoding/xml. Its answer holds for a well-formed document with no directive or instruction.
func decoded(document string) (elements []string, holds bool) {
	for decoder, inText := xml.NewDecoder(strings.NewReader(document)), 0; ; {
		switch token, err := decoder.Token(); token := token.(type) {
		case nil:
			// It lets a comment hold one.
			return elements, errors.Is(err, io.EOF) && len(elements) > 0 && !strings.Contains(document, "\x00")
		case xml.Directive, xml.ProcInst:
			return nil, false
		case xml.StartElement:
			if strings.Contains(token.Name.Local, ":") {
				return nil, false
			} else if inText > 0 {
				inText++
			} else if elements = append(elements, token.Name.Local); token.Name.Local == "t" {
				elements, inText = append(elements, ""), 1
			}
		case xml.EndElement:
			inText = max(inText-1, 0)
		case xml.CharData:
			if inText > 0 {
				elements[len(elements)-1] += string(token)
			}
		}
	}
}

// FuzzPart checks that where the windows end changes nothing, and that encoding/xml agrees.
func FuzzPart(f *testing.F) {
	for _, c := range cellCases {
		f.Add(c.cell)
	}
	f.Add(`<x:t a='>' b="/>"><![CDATA[]]><![CDATA[<<]]]]><!----><!--><--><b/>&#xD7;</x:t >`)
	f.Fuzz(func(t *testing.T, document string) {
		want, holds := decoded(document)
		for _, size := range []int{0, 16, len(document) + 2} {
			if got, err := walked(strings.NewReader(document), size); holds && (err != nil || !slices.Equal(got, want)) {
				t.Errorf("with a buffer of %d: got %q and the error %v, want %q", size, got, err, want)
			}
		}
	})
}
