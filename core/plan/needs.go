package plan

import (
	"slices"

	"hiveprep/core/expr"
	"hiveprep/core/sql"
)

// Needs is the columns that plans read whole, by table. A column is true if it is grouped by.
type Needs map[string]map[string]bool

// Add notes that a column is read whole.
func (n Needs) Add(table, column string, grouped bool) {
	if n[table] == nil {
		n[table] = map[string]bool{}
	}
	n[table][column] = n[table][column] || grouped
}

// A demand is the ids of a node's columns that are read whole, as in Needs.
type demand map[int]bool

func (d demand) use(grouped bool, exprs ...*expr.Expr) {
	for _, e := range exprs {
		for _, id := range e.Columns() {
			d[id] = d[id] || grouped
		}
	}
}

// AddPlan prunes a plan's columns to those that are worth loading beforehand. Past a cut to a few rows,
// further columns are read back for just those. A node that isKnown, which may be nil, is not run again.
func (n Needs) AddPlan(p *Plan, isKnown func(*Node) bool) {
	order, demands := []*Node{}, map[*Node]demand{}
	var visit func(*Node)
	visit = func(node *Node) {
		if demands[node] == nil {
			demands[node] = demand{}
			for _, input := range node.Inputs {
				visit(input)
			}
			order = append(order, node)
		}
	}
	visit(p.Root)
	for _, id := range p.Output {
		demands[p.Root][id] = false
	}
	isWanted := map[*Node]bool{p.Root: true}
	for _, node := range slices.Backward(order) {
		var inputs []demand
		runs := isWanted[node] && (isKnown == nil || !isKnown(node))
		for _, input := range node.Inputs {
			inputs, isWanted[input] = append(inputs, demands[input]), isWanted[input] || runs
		}
		if scan, isScan := node.Op.(Scan); isScan {
			for id, grouped := range demands[node] {
				n.Add(scan.Table, node.Columns[id].Name, grouped)
			}
			continue
		}
		passOn(node, demands[node], inputs)
		if runs {
			addOwn(node, inputs)
		}
	}
}

// fewRows is how many rows are quicker to read back one by one than in a pass.
const fewRows = 1000

// passOn hands what is read of a node to the inputs that it comes from.
func passOn(n *Node, read demand, inputs []demand) {
	width := len(n.Inputs[0].Columns)
	for id, grouped := range read {
		source, at := inputs[0], id
		switch op := n.Op.(type) {
		case Aggregate:
			continue
		case TopN:
			if op.N <= fewRows {
				continue
			}
		case Limit:
			if op.Count <= fewRows {
				continue
			}
		case Project:
			at = op.Columns[id]
			width = at + 1
		case Union:
			for _, input := range inputs {
				input[id] = input[id] || grouped
			}
		case Extend:
			if id >= width {
				source.use(grouped, op.Exprs[id-width])
			}
		case Join:
			if id >= width && !op.Marks {
				// What is brought to a few rows needs no dictionary of its whole column.
				inputs[1][id-width] = inputs[1][id-width] || grouped && !isSummary(n.Inputs[0])
			}
			grouped = grouped && (op.Kind != sql.Right || !isSummary(n.Inputs[1]))
		}
		if at < width {
			source[at] = source[at] || grouped
		}
	}
}

func isSummary(n *Node) bool {
	switch n.Op.(type) {
	case Aggregate, TopN, Limit:
		return true
	}
	return len(n.Inputs) == 1 && isSummary(n.Inputs[0])
}

// addOwn notes what an operator itself reads.
func addOwn(n *Node, inputs []demand) {
	switch op := n.Op.(type) {
	case Extend:
		return
	case Join:
		for _, key := range op.Keys {
			inputs[0].use(false, key.Left)
			inputs[1].use(false, key.Right)
		}
		if op.Rest != nil {
			rest := demand{}
			rest.use(false, op.Rest)
			passOn(&Node{Op: Join{}, Inputs: n.Inputs}, rest, inputs)
		}
		return
	case Aggregate:
		inputs[0].use(true, op.Keys...)
		for _, call := range op.Calls {
			inputs[0].use(call.Distinct, call.Args...)
		}
	case Window:
		inputs[0].use(true, op.Partition...)
	case TopN:
		inputs[0].use(true, op.Partition...)
	case Generate:
		inputs[0].use(true, op.Collection)
	}
	exprs, _ := n.Op.parts()
	inputs[0].use(false, exprs...)
}
