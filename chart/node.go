// Package chart draws analyses as SVG.
//
// A chart is a tree of Nodes, never a string of markup, so a file's text is only
// ever text. The page mounts the tree as go-app nodes; saved charts and the HTML
// report print it.
package chart

import (
	"html"
	"strings"

	"hiveprep/words"
)

// A Node is an element with either text or children.
type Node struct {
	Tag   string
	Attrs []string // names and values
	// Style is further attributes for a saved chart. In the page the style sheet says
	// the same, which halves the time that hundreds of bars take to mount.
	Style    string
	Text     string
	Children []Node
}

func element(tag string, attrs ...string) Node { return Node{Tag: tag, Attrs: attrs} }

func (n Node) with(children ...Node) Node {
	n.Children = append(n.Children, children...)
	return n
}

func (n Node) looking(style string) Node {
	n.Style = style
	return n
}

func (n Node) saying(text string) Node {
	n.Text = text
	return n
}

// The colours of a saved chart, as attributes, which every SVG viewer honours.
const (
	amber = "#d9770b"
	muted = `fill="#6b675f"`
)

// interactive lists the attributes that only the page has a use for.
var interactive = map[string]bool{"tabindex": true, "role": true, "data-row": true}

func (n Node) print(out *strings.Builder) {
	out.WriteString("<" + n.Tag)
	for i := 0; i < len(n.Attrs); i += 2 {
		if name := n.Attrs[i]; !interactive[name] {
			out.WriteString(" " + name + `="` + html.EscapeString(words.Visible(n.Attrs[i+1])) + `"`)
		}
	}
	if n.Style != "" {
		out.WriteString(" " + n.Style)
	}
	out.WriteString(">")
	for i, line := range strings.Split(n.Text, "\n") {
		if i > 0 {
			out.WriteString("\n")
		}
		out.WriteString(html.EscapeString(words.Visible(line)))
	}
	for _, child := range n.Children {
		child.print(out)
	}
	out.WriteString("</" + n.Tag + ">")
}
