package exec_test

import (
	"context"
	"math"
	"testing"

	"hiveprep/core/exec"
	"hiveprep/core/plan"
	"hiveprep/core/sql"
	"hiveprep/core/table"
	"hiveprep/internal/recorded"
)

type inMemory struct{ recorded.Table }

func (t inMemory) Rows() int { return t.Vectors[0].Len() }

func (t inMemory) Column(_ context.Context, name string, rows []uint32) (*table.Vector, error) {
	return t.Vectors[table.Find(t.Columns, name)].Take(rows, nil), nil
}

// answerer runs queries in one engine, so that each meets what the earlier ones left there.
func answerer(tables ...recorded.Table) func(query string) ([]table.Column, []*table.Vector, error) {
	engine := &exec.Engine{Tables: map[string]exec.Table{}}
	for _, t := range tables {
		engine.Tables[t.Name] = inMemory{t}
	}
	return func(query string) ([]table.Column, []*table.Vector, error) {
		q, err := sql.ParseQuery(query)
		if err != nil {
			return nil, nil, err
		}
		p, err := plan.Bind(q, func(name string) (string, []table.Column) {
			if t, isThere := engine.Tables[name].(inMemory); isThere {
				return name, t.Columns
			}
			return "", nil
		})
		if err != nil {
			return nil, nil, err
		}
		result, err := engine.Run(context.Background(), p)
		if err != nil {
			return nil, nil, err
		}
		vectors, err := result.Values(context.Background(), math.MaxInt)
		return result.Columns, vectors, err
	}
}

func TestRecordedQueries(t *testing.T) {
	recorded.Replay(t, "testdata/*.sql", answerer(recorded.Tables()...))
}
