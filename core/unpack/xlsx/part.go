package xlsx

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"
)

// A part walks the elements of one XML file. Names come without their prefixes,
// and hold until it moves. After an error it finds nothing more.
type part struct {
	name  []byte
	attrs []attribute
	depth int
	empty bool // the element has no end tag to come
	err   error

	// The lexer cannot stream, so it is given one window after another.
	ctx    context.Context
	from   io.Reader
	buf    []byte
	window int // how much of buf it has
	last   bool
	input  *parse.Input
	lexer  *xml.Lexer
}

type attribute struct{ name, quoted []byte }

func newPart(ctx context.Context, from io.Reader, bufferSize int) *part {
	p := &part{ctx: ctx, from: from, buf: make([]byte, 0, bufferSize), input: parse.NewInputBytes(nil)}
	p.slide(0)
	return p
}

// slide starts a window at an offset in this one. It ends before a "<", which cuts no tag and no text.
func (p *part) slide(start int) {
	p.input.Restore()
	p.buf = p.buf[:copy(p.buf, p.buf[start:])]
	for p.window = 0; p.window <= 0 && !p.last && p.err == nil; {
		least := 2*len(p.buf) + 1 // doubles, so that a long text is not searched over and over
		p.buf = slices.Grow(p.buf, least+1-len(p.buf))
		for len(p.buf) < least && !p.last && p.err == nil {
			n, err := p.from.Read(p.buf[len(p.buf) : cap(p.buf)-1]) // the lexer marks the end in the spare byte
			p.buf, p.last = p.buf[:len(p.buf)+n], err == io.EOF
			if !p.last {
				p.fail(err)
			}
		}
		p.window = bytes.LastIndexByte(p.buf, '<')
		if p.last {
			p.window = len(p.buf)
		}
		p.fail(p.ctx.Err())
	}
	p.input = parse.NewInputBytes(p.buf[:max(p.window, 0)])
	p.lexer = xml.NewLexer(p.input)
}

func (p *part) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

// inside moves to the next element, at any level, within the one that is open at a depth.
// Depth 0 is the whole file.
func (p *part) inside(depth int) bool { return p.advance(depth, nil) }

// appendText adds the rest of the current element's text.
func (p *part) appendText(text []byte) []byte {
	for depth := p.depth; p.advance(depth, &text); {
	}
	return text
}

// skip leaves the current element.
func (p *part) skip() {
	for depth := p.depth; p.inside(depth); {
	}
}

func (p *part) advance(depth int, text *[]byte) bool {
	if p.empty {
		p.empty, p.depth = false, p.depth-1
	}
	for p.depth >= depth && p.err == nil {
		switch kind, token := p.lexer.Next(); kind {
		case xml.StartTagToken:
			p.name, p.attrs = local(p.lexer.Text()), p.attrs[:0]
		case xml.AttributeToken:
			p.attrs = append(p.attrs, attribute{p.lexer.Text(), p.lexer.AttrVal()})
		case xml.StartTagCloseToken, xml.StartTagCloseVoidToken:
			p.depth, p.empty = p.depth+1, kind == xml.StartTagCloseVoidToken
			return true
		case xml.EndTagToken:
			p.depth--
			if p.depth < 0 || token[len(token)-1] != '>' {
				p.fail(errTags)
			}
		case xml.TextToken:
			if text != nil {
				*text = p.appendDecoded(*text, token)
			}
		case xml.CDATAToken, xml.CommentToken:
			if !isClosed(kind, token) && !p.last { // these alone may hold a "<"
				p.slide(p.window - len(token))
			} else if kind == xml.CDATAToken && text != nil {
				*text = appendLines(*text, p.lexer.Text())
			}
		case xml.ErrorToken:
			switch {
			case !errors.Is(p.lexer.Err(), io.EOF):
				p.fail(errNull)
			case !p.last:
				p.slide(p.window)
			case p.depth > 0:
				p.fail(io.ErrUnexpectedEOF)
			default:
				return false
			}
		}
	}
	return false
}

var (
	errTags = errors.New("XML tags do not match")
	errNull = errors.New("XML has a zero byte")
)

func isClosed(kind xml.TokenType, token []byte) bool {
	if kind == xml.CDATAToken {
		return bytes.HasSuffix(token, []byte("]]>"))
	}
	return bytes.HasSuffix(token[len("<!--"):], []byte("-->"))
}

func local(name []byte) []byte {
	for i, b := range name {
		if b == ':' {
			return name[i+1:]
		}
	}
	return name
}

func (p *part) is(name string) bool { return string(p.name) == name }

// raw is an attribute's value as it is written, or nothing.
func (p *part) raw(name string) []byte {
	for i := range p.attrs {
		if a := &p.attrs[i]; string(local(a.name)) == name {
			return a.value()
		}
	}
	return nil
}

func (a *attribute) value() []byte {
	if len(a.quoted) < 2 {
		return nil
	}
	return a.quoted[1 : len(a.quoted)-1]
}

func (p *part) attr(name string) string { return string(p.appendDecoded(nil, p.raw(name))) }
