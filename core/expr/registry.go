package expr

import (
	"slices"
	"strings"
	"sync"

	"hiveprep/core/notice"
)

// families is the registry. A new file of functions needs a line here.
func families() []family {
	return []family{
		{"operators", slices.Concat(arithmetic(), comparisons(), logic())},
		{"conditional", conditionals()},
		{"numbers", slices.Concat(rounding(), mathematics(), numberSpellings())},
		{"text", slices.Concat(textEdits(), textParts(), patternFunctions(),
			urlFunctions(), jsonFunctions(), digests())},
		{"time", slices.Concat(timeParts(), dateArithmetic(), timeFormats(), zoneFunctions(), clocks())},
		{"collections", collections()},
	}
}

type family struct {
	name      string
	functions []function
}

// A function is an entry in the registry. Its help is the message "function.NAME".
type function struct {
	names   string // its own, then any others, with commas between
	example string // an expression, " → " and its value
	bind    binder
}

// A binder is given a call's name and arguments. It checks and casts them, and ends with Expr.gives or another call.
//
// A function that makes a binder or a kernel is kept from being inlined, which would copy its closure for each use.
// That saves the page 35 kB of gzip.
type binder func(e *Expr) (*Expr, error)

// A Function is a function or an operator, as help describes it.
type Function struct {
	Name, Family    string
	Aliases         []string
	Example, Result string // an expression, and its value as a cell shows it

	bind binder
}

var registry struct {
	once   sync.Once
	list   []Function
	byName map[string]int
}

// Functions lists the scalar functions and the operators, family by family. The list must not be changed.
func Functions() []Function {
	registry.once.Do(func() {
		registry.byName = map[string]int{}
		for _, family := range families() {
			for _, f := range family.functions {
				names := strings.Split(f.names, ", ")
				for _, name := range names {
					registry.byName[name] = len(registry.list)
				}
				example, result, _ := strings.Cut(f.example, " → ")
				entry := Function{names[0], family.name, names[1:], example, result, f.bind}
				registry.list = append(registry.list, entry)
			}
		}
	})
	return registry.list
}

// maxNodes bounds an expression, in which BETWEEN and the like repeat their operands.
const maxNodes = 200_000

// Call applies a function or an operator, by any of its names. "case" takes WHEN and THEN by turns, and then any ELSE.
func Call(name string, args ...*Expr) (*Expr, error) {
	list := Functions()
	at, isKnown := registry.byName[name]
	if !isKnown {
		return nil, unknownFunction(name)
	}
	e, err := list[at].bind(newCall(list[at].Name, args...))
	if err == nil && e.size > maxNodes {
		return nil, notice.New(notice.ExpressionTooLarge, "limit", maxNodes)
	}
	return e, err
}

func newCall(name string, args ...*Expr) *Expr {
	return &Expr{Name: name, Args: slices.Clone(args), Column: -1}
}

// otherFunctions are bound by the planner, and are here so that a misspelling of one is recognised.
const otherFunctions = "count sum avg min max collect_set collect_list percentile percentile_approx stddev variance " +
	"corr row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value " +
	"std stddev_pop stddev_samp var_pop var_samp explode posexplode inline stack json_tuple parse_url_tuple"

func unknownFunction(name string) error {
	names := strings.Fields(otherFunctions)
	if slices.Contains(names, name) {
		return notice.New(notice.NotAScalarFunction, "function", name)
	}
	for _, f := range Functions() {
		names = append(append(names, f.Name), f.Aliases...)
	}
	nearest, least := "", 1<<30
	for _, known := range names {
		distance := editDistance([]rune(name[:min(len(name), 64)]), []rune(known))
		if known[0] >= 'a' && known[0] <= 'z' && !strings.Contains(known, " ") && distance < least {
			nearest, least = known, distance
		}
	}
	return notice.New(notice.UnknownFunction, "function", name, "nearest", nearest)
}

// editDistance counts the insertions, deletions and replacements that turn a into b.
func editDistance(a, b []rune) int {
	costs := make([]int, len(b)+1)
	for k := range costs {
		costs[k] = k
	}
	for i := range a {
		diagonal := costs[0]
		costs[0]++
		for k := range b {
			if a[i] != b[k] {
				diagonal++
			}
			costs[k+1], diagonal = min(diagonal, costs[k]+1, costs[k+1]+1), costs[k+1]
		}
	}
	return costs[len(b)]
}
