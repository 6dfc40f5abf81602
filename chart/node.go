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
	Tag      string
	Attrs    []string // names and values
	Text     string
	Children []Node
}

func element(tag string, attrs ...string) Node { return Node{Tag: tag, Attrs: attrs} }

func (n Node) with(children ...Node) Node {
	n.Children = append(n.Children, children...)
	return n
}

func (n Node) saying(text string) Node {
	n.Text = text
	return n
}

// Attr is an attribute's value, or nothing.
func (n Node) Attr(name string) string {
	for i := 0; i < len(n.Attrs); i += 2 {
		if n.Attrs[i] == name {
			return n.Attrs[i+1]
		}
	}
	return ""
}

// paint gives each class its look as attributes, which every SVG viewer honours. The page uses its style sheet instead.
var paint = map[string]string{
	"bar":   `fill="#d9770b"`,
	"hit":   `fill="none"`,
	"rank":  `fill="#6b675f"`,
	"tick":  `fill="#6b675f" font-size="11"`,
	"grid":  `stroke="#e6e3dc"`,
	"trace": `fill="none" stroke="#d9770b" stroke-width="2" stroke-linejoin="round" stroke-linecap="round"`,
	"area":  `fill="#d9770b" fill-opacity="0.12"`,
}

// interactive lists the attributes that only the page has a use for.
var interactive = map[string]bool{"tabindex": true, "role": true, "data-row": true}

func (n Node) print(out *strings.Builder) {
	out.WriteString("<" + n.Tag)
	for i := 0; i < len(n.Attrs); i += 2 {
		if name := n.Attrs[i]; !interactive[name] && (n.Tag != "g" || name != "aria-label") {
			out.WriteString(" " + name + `="` + html.EscapeString(words.Visible(n.Attrs[i+1])) + `"`)
		}
	}
	if look := paint[n.Attr("class")]; look != "" {
		out.WriteString(" " + look)
	}
	out.WriteString(">")
	for i, line := range strings.Split(n.Text, "\n") {
		out.WriteString("\n"[:min(i, 1)] + html.EscapeString(words.Visible(line)))
	}
	for _, child := range n.Children {
		child.print(out)
	}
	out.WriteString("</" + n.Tag + ">")
}
