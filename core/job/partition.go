package job

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"hiveprep/core/answer"
	"hiveprep/core/hive"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/core/store"
	"hiveprep/core/table"
)

// MaxPartitions bounds a table's partitions.
const MaxPartitions = 1000

// maxKey keeps a partition's folder within what file systems and the metastore take.
const maxKey = 255

// Partitions lists the table's partitions in order. An unpartitioned table has one, with no keys.
func (t *Table) Partitions(ctx context.Context) ([]store.Partition, error) {
	first := t.Program.Written - t.Program.Keys()
	names := table.Names(t.Columns()[first:])
	if len(names) == 0 {
		return []store.Partition{{Rows: int64(t.Rows())}}, nil
	}
	count := recipe.Aggregate{
		Function: "count", As: recipe.Unique("n", "_", func(name string) bool { return slices.Contains(names, name) }),
	}
	plan := recipe.StepsOf(
		&recipe.Group{Columns: names, Aggregates: []recipe.Aggregate{count}},
		&recipe.Top{Column: count.As, Ties: recipe.RowNumber, N: MaxPartitions + 1},
		&recipe.Sort{Columns: names})
	t.Budget.Begin()
	result, err := t.job.asker.Analyse(ctx, t.job.Recipe,
		recipe.Analysis{From: t.Name(), Plan: plan, Columns: append(slices.Clip(names), count.As)})
	if err != nil {
		return nil, err
	}
	if result.Rows > MaxPartitions {
		return nil, notice.New(notice.PartitionLimit, "table", t.Name(), "keys", strings.Join(names, ", "), "limit",
			MaxPartitions)
	}
	values, err := result.Values(ctx, MaxPartitions)
	if err != nil {
		return nil, err
	}
	partitions := make([]store.Partition, result.Rows)
	for row, keys := range answer.Cells(values[:len(names)], math.MaxInt) {
		partitions[row] = store.Partition{Keys: keys, Rows: values[len(names)].Int(row)}
		for i, key := range keys {
			if hive.FolderSize(names[i], key) > maxKey {
				return nil, notice.New(notice.PartitionTooLong, "table", t.Name(), "column", names[i], "limit", maxKey)
			}
		}
	}
	return partitions, t.checkDistinct(partitions, names)
}

// checkDistinct refuses keys that differ only in their last spaces, which a metastore's database overlooks.
func (t *Table) checkDistinct(partitions []store.Partition, names []string) error {
	for i, name := range names {
		spelled := map[string]string{}
		for _, p := range partitions {
			key := *cmp.Or(p.Keys[i], new(""))
			trimmed := strings.TrimRight(key, " ")
			if first, isSeen := spelled[trimmed]; isSeen && first != key {
				return notice.New(notice.PartitionsCollide, "table", t.Name(), "column", name, "value", trimmed)
			}
			spelled[trimmed] = key
		}
	}
	return nil
}

// KeyWarning tells of the first key that a metastore in latin1 cannot hold, or is nil.
func KeyWarning(partitions []store.Partition) *notice.Notice {
	for _, p := range partitions {
		for _, key := range p.Keys {
			if key != nil && strings.ContainsFunc(*key, func(r rune) bool { return r > unicode.MaxLatin1 }) {
				return notice.New(notice.NonLatinKey, "value", *key)
			}
		}
	}
	return nil
}
