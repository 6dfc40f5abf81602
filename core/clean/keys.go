package clean

import (
	"slices"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// checkKey refuses a column whose mask gives different values the same text.
func (c Cover) checkKey(name string) *notice.Notice {
	if slices.Contains(c.Methods, recipe.LastFour) {
		return notice.New(notice.KeyIsLastFour, "column", name)
	}
	return nil
}

// CheckMatch refuses to match a column with another table's key, unless equal texts mean equal values.
func CheckMatch(column string, own Cover, table, key string, other Cover) *notice.Notice {
	if why := own.checkKey(column); why != nil {
		return why
	}
	if len(own.Methods)+len(other.Methods) > 0 && (own.mark() != other.mark() || own.isMixed()) {
		return notice.New(notice.KeyMasks, "column", column, "key", key, "other", table)
	}
	return nil
}
