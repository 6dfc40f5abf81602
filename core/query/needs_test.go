package query

import (
	"maps"
	"testing"

	"hiveprep/core/recipe"
)

// A dictionary of every video id would triple the memory that a large crawl takes.
func TestACrawlGroupsOnlyByCategory(t *testing.T) {
	got := FindNeeds(recipe.ForJob("video"), recipe.ForJob("video").Analyses, func(table string) bool { return table == "video" })["video"]
	if want := map[string]bool{"videoid": false, "category": true, "views": false, "ratings": false}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
