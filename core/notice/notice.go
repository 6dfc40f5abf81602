// Package notice holds messages as values. The core never words anything: it
// names a message and its arguments, and package words puts it in a language.
package notice

import (
	"errors"
	"fmt"
)

// A Notice is a message for the user. As an error it is a refusal whose cause
// lies in the input or the recipe.
type Notice struct {
	ID   string            `json:"id"`
	Args map[string]string `json:"args,omitempty"`
}

// New makes a notice from an id and alternating argument names and values.
func New(id string, args ...any) *Notice {
	return (&Notice{ID: id}).With(args...)
}

// With returns a copy that has more arguments.
func (n *Notice) With(args ...any) *Notice {
	more := &Notice{ID: n.ID, Args: map[string]string{}}
	for name, value := range n.Args {
		more.Args[name] = value
	}
	for i := 0; i+1 < len(args); i += 2 {
		more.Args[fmt.Sprint(args[i])] = fmt.Sprint(args[i+1])
	}
	return more
}

func (n *Notice) Error() string { return fmt.Sprint(n.ID, " ", n.Args) }

// From returns the notice inside err, or one with the given id whose "cause" is err's text.
func From(err error, id string) *Notice {
	if n, ok := errors.AsType[*Notice](err); ok {
		return n
	}
	return New(id, "cause", err)
}
