package clean

import (
	"testing"

	"hiveprep/core/notice"
	"hiveprep/core/recipe"
)

// The page and the cluster scripts go by the list in package recipe.
func TestEveryTableStepIsRun(t *testing.T) {
	for _, name := range recipe.TableOps() {
		p := &patcher{Program: &Program{Table: new(recipe.Table)}}
		if err := p.run(recipe.Step{Op: recipe.New(name)}); notice.From(err, "").ID == notice.UnknownStep {
			t.Errorf("%s is not in patcher.run", name)
		}
	}
}
