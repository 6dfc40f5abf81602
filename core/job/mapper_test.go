package job_test

import (
	"strings"
	"testing"

	"hiveprep/core/job"
	"hiveprep/core/notice"
	"hiveprep/core/recipe"
	"hiveprep/internal/must"
)

func TestMapperStopsAtAHeaderInAnotherOrder(t *testing.T) {
	saved := must.Get(recipe.Load(must.Get(load(nil, files("t.csv", "id,name,city\n1,Ann,Oslo\n")...)).SaveRecipe()))
	for text, want := range map[string]string{
		"id,name,city\n2,Bo,Rome\nID,Name,City\n3,city,Lima\n": "2\x01Bo\x01Rome\n3\x01city\x01Lima\n",
		"id,city,name\n2,Rome,Bo\n":                            notice.MapOtherOrder,
		"no,id,name,city\n1,2,Bo,Rome\n":                       notice.MapOtherOrder,
		"2,Bo,Rome\n\"City\",\"id\",\"name\"\r\nLima,3,Cy\n":   notice.MapOtherOrder,
	} {
		var out strings.Builder
		if _, err := (job.Mapper{Table: &saved.Tables[0]}).Run(ctx, strings.NewReader(text), &out); err != nil {
			out.WriteString(notice.From(err, "").ID)
		}
		wantEqual(t, text, out.String(), want)
	}
}
