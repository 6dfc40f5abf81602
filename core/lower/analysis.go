package lower

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/sql"
	"hiveprep/core/table"
)

// A Table is what lowering must know of a cleaned table.
type Table interface {
	TargetName() string
	Columns() []table.Column
	// Formerly maps the names that columns had to those that they have.
	Formerly() map[string]string
	// OffsetsOf names the column that has the offsets of a column's timestamps, if there is one.
	OffsetsOf(name string) string
}

// A World is what an analysis is lowered in.
type World struct {
	Recipe *recipe.Recipe
	Tables map[string]Table // by their names in the recipe
	// Ask answers a query on which the HiveQL depends, such as for the largest
	// category. It gives nil where there are no rows yet.
	Ask func(*sql.Query) ([]*table.Vector, error)
}

// A Query is an analysis as HiveQL, with what must be told beside its rows.
type Query struct {
	Tree  *sql.Query
	Picks []Pick
	Zone  string // the offset at which times are given, if they had several
}

type lowering struct {
	World
	active []string // the analyses under way, to catch one that needs itself
	done   map[string]*relation
	common []source
}

// Analysis lowers one.
func (w World) Analysis(a recipe.Analysis) (*Query, error) {
	l := &lowering{World: w, done: map[string]*relation{}}
	rows, err := l.plan(a)
	if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(slices.Clone(a.Columns), func(name string) bool {
		return slices.Contains(rows.optional, name)
	})
	if len(names) == 0 {
		for _, c := range rows.columns {
			names = append(names, c.Name)
		}
	}
	order := rows.order
	for i := 0; i < len(names) && rows.order == nil; i++ { // Hive promises no order unless it is asked for one
		if _, err := rows.keys(names[i]); err == nil {
			order = append(order, ordering{name: names[i]})
		}
	}
	for _, o := range order { // Hive sorts only by what it selects
		if !slices.Contains(names, o.name) && !o.isImplied {
			names = append(names, o.name)
		}
	}
	order = slices.DeleteFunc(slices.Clone(order), func(o ordering) bool { return !slices.Contains(names, o.name) })
	columns := make([]column, len(names))
	for i, name := range names {
		if columns[i], err = rows.column(name); err != nil {
			return nil, err
		}
	}
	return &Query{l.query(rows, columns, order), rows.picks, rows.zone}, nil
}

// Rows is a query of no column, for the rows of a table that pass some filters.
func (w World) Rows(name string, filters []recipe.Step) (*sql.Query, error) {
	l := &lowering{World: w, done: map[string]*relation{}}
	rows, err := l.plan(recipe.Analysis{From: name, Plan: filters})
	if err != nil {
		return nil, err
	}
	return l.query(rows, []column{{Column: table.Column{Name: "_row"}, expr: fill("1")}}, nil), nil
}

// source returns the rows of a table or an analysis.
func (l *lowering) source(name string) (*relation, error) {
	if t := l.Tables[name]; t != nil {
		return scan(name, t), nil
	}
	a := l.Recipe.Analysis(name)
	if a == nil {
		return nil, notice.New(notice.MissingTable, "table", name)
	}
	if l.done[name] == nil {
		rows, err := l.plan(*a)
		if err != nil {
			return nil, err
		}
		l.done[name] = rows.nested(recipe.Unique(strings.ReplaceAll(name, "-", "_"), "_", l.isTaken))
		l.common = append(l.common, l.done[name].from)
	}
	return l.done[name], nil
}

func (l *lowering) isTaken(name string) bool {
	for _, t := range l.Tables {
		if t.TargetName() == name {
			return true
		}
	}
	return slices.ContainsFunc(l.common, func(s source) bool { return s.name == name })
}

func (l *lowering) plan(a recipe.Analysis) (*relation, error) {
	if slices.Contains(l.active, a.ID) {
		return nil, notice.New(notice.CircularAnalysis, "analysis", a.ID)
	}
	l.active = append(l.active, a.ID)
	defer func() { l.active = l.active[:len(l.active)-1] }()

	a = a.Active()
	rows, err := l.source(a.From)
	for i := 0; err == nil && i < len(a.Plan); i++ {
		rows, err = l.operate(rows, a.Plan[i])
	}
	return rows, err
}

func (l *lowering) operate(in *relation, step recipe.Step) (*relation, error) {
	switch op := step.Op.(type) {
	case *recipe.Filter:
		return l.filter(in.open(), *op)
	case *recipe.Derive:
		return l.derive(in.open(), op)
	case *recipe.Explode:
		return explode(in.open(), op)
	case *recipe.Join:
		return l.join(in, op)
	case *recipe.Lookup:
		return l.lookup(in, op)
	case *recipe.Group:
		return l.group(in.open(), op)
	case *recipe.Top:
		return top(in, op)
	case *recipe.Sort:
		return sortBy(in, op)
	}
	return nil, notice.New(notice.UnknownStep, "op", step.Name(), "table", l.active[0])
}

func scan(name string, t Table) *relation {
	r, columns := &relation{clauses: clauses{from: source{name: t.TargetName()}}}, t.Columns()
	for _, c := range columns {
		r.columns = append(r.columns, column{Column: c, expr: Name(c.Name)})
	}
	for i, c := range columns {
		if c.Type.Kind != table.Timestamp {
			continue
		}
		if offsets := t.OffsetsOf(c.Name); offsets != "" {
			r.columns[i].clock, r.columns[table.Find(columns, offsets)].clock = name+"."+c.Name, name+"."+c.Name
		}
	}
	formerly := t.Formerly()
	for _, was := range slices.Sorted(maps.Keys(formerly)) {
		if c, err := r.column(formerly[was]); err == nil && !r.has(was) {
			c.Name = was
			r.columns = append(r.columns, c)
		}
	}
	return r
}

// ask gives some values of a relation that can still be grouped, by a key if there is one.
func (l *lowering) ask(r *relation, key sql.Expr, values ...sql.Expr) ([]*table.Vector, error) {
	asked := *r
	if key != nil {
		asked.groupBy, values = []sql.Expr{key}, slices.Insert(values, 0, key)
	}
	var columns []column
	for i, value := range values {
		columns = append(columns, column{Column: table.Column{Name: "c" + strconv.Itoa(i)}, expr: value})
	}
	return l.Ask(l.query(&asked, columns, nil))
}
