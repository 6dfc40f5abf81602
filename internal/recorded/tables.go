package recorded

import (
	_ "embed"
	"encoding/base64"
	"encoding/hex"
	"math/big"
	"strconv"
	"strings"
	"time"

	"hiveprep/core/table"
	"hiveprep/internal/must"
)

// Each table has comments, its name, its columns as in CREATE TABLE, and a JSON array for each row.
//
//go:embed tables.txt
var tablesFile string

// A Table is one that cases query.
type Table struct {
	Name    string
	Columns []table.Column
	Vectors []*table.Vector
}

// Tables makes the tables that cases query. Their vectors are flat.
func Tables() (tables []Table) {
	for _, block := range blocks(tablesFile) {
		_, block = cutComment(block)
		lines := strings.Split(block, "\n")
		var rows [][]string
		for _, line := range lines[2:] {
			rows = append(rows, members(line))
		}
		t := Table{Name: lines[0]}
		for i, definition := range strings.Split(lines[1], ", ") {
			name, typeName, _ := strings.Cut(definition, " ")
			column := table.Column{Name: name}
			must.Do(column.Type.UnmarshalText([]byte(typeName)))
			var cells []*table.Vector
			for _, row := range rows {
				cells = append(cells, hold(column.Type, row[i]))
			}
			t.Columns, t.Vectors = append(t.Columns, column), append(t.Vectors, table.Concat(column.Type, cells...))
		}
		tables = append(tables, t)
	}
	return tables
}

// hold makes a vector of one JSON value. It shares no code with the casts that the cases test.
func hold(t table.Type, value string) *table.Vector {
	v := &table.Vector{Type: t}
	switch text := scalar(value); {
	case value == "null":
		return table.Nulls(t, 1)
	case t.IsNested():
		var held []byte
		for i, member := range values(t, value) {
			held = table.AppendMember(held, 0, hold(t.Members()[i%len(t.Members())].Type, member), 0)
		}
		v.AppendText(held)
	case t.Kind == table.Binary:
		v.AppendText(hex.AppendEncode(nil, must.Get(base64.StdEncoding.DecodeString(text))))
	case t.IsText():
		v.AppendText([]byte(text))
	case t.Kind == table.Decimal: // the file gives every digit of the scale
		unscaled, _ := new(big.Int).SetString(strings.Replace(text, ".", "", 1), 10)
		return table.FromBigs(t, []*big.Int{unscaled})
	default:
		v.Ints = []int64{holdNumber(t, text)}
	}
	return v
}

func holdNumber(t table.Type, text string) int64 {
	switch t.Kind {
	case table.Boolean:
		return map[string]int64{"true": 1}[text]
	case table.Float, table.Double:
		return table.FromFloat(float(t, text))
	case table.Date:
		return must.Get(time.Parse(time.DateOnly, text)).UnixMicro() / table.Day
	case table.Timestamp:
		return must.Get(time.Parse(time.DateTime, text)).UnixMicro()
	}
	return must.Get(strconv.ParseInt(text, 10, 64))
}
