package clean

import (
	"maps"
	"slices"
	"testing"

	"hiveprep/core/recipe"
)

// The page and the cluster scripts go by the list in package recipe.
func TestEveryTableStepIsListed(t *testing.T) {
	run, listed := slices.Sorted(maps.Keys(tableSteps)), slices.Sorted(slices.Values(recipe.TableOps))
	if !slices.Equal(run, listed) {
		t.Errorf("tableSteps has %v, but recipe.TableOps has %v", run, listed)
	}
}
