package kit

import (
	"testing"

	"hiveprep/core/recipe"
)

func TestEveryTableStepHasAQuery(t *testing.T) {
	for _, op := range recipe.TableOps() {
		if stepQueries[op] == nil {
			t.Errorf("%s is not in stepQueries, so it cannot run on a cluster", op)
		}
	}
}

func TestStepWithoutAQueryIsRefusedUnlessOff(t *testing.T) {
	for choice, want := range map[string]bool{"": true, recipe.Off: false} {
		why := stepWithoutQuery(
			&recipe.Table{TableSteps: []recipe.Step{{Op: new(recipe.Dedupe)}, {Op: recipe.Unknown("new"), Choice: choice}}})
		if refused := why != nil; refused != want {
			t.Errorf("with the choice %q: %v", choice, why)
		}
	}
}
