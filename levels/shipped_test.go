package levels_test

import (
	"testing"

	"flipfire/levels"
)

func TestShippedNamesAreUniqueAndOpen(t *testing.T) {
	seen := map[string]bool{}
	for _, entry := range levels.Shipped() {
		doc, err := levels.Open(entry.Name)
		if err != nil || doc.Game() != entry.Game || doc.Check() != nil || seen[entry.Name] {
			t.Errorf("%s: opened with %v, seen before: %v", entry.Name, err, seen[entry.Name])
		}
		seen[entry.Name] = true
	}
}

func TestAFileIsNotTheShippedLevelOfItsName(t *testing.T) {
	level := must(must(levels.Parse("dir/sawmill", []byte(sample))).Level())
	if _, inCampaign := levels.After(level.Name); inCampaign || level.Name != "./sawmill" {
		t.Errorf("it is called %q", level.Name)
	}
}

func TestTemplatesPassTheChecks(t *testing.T) {
	for _, game := range []levels.Game{levels.Gravity, levels.Bikes} {
		doc := levels.Template(game, "dir/mine.txt")
		if err := doc.Check(); err != nil || doc.Game() != game || doc.Title() != "mine" {
			t.Errorf("%s: title %q, error %v", game, doc.Title(), err)
		}
	}
}
