package lobby

import (
	"path/filepath"
	"testing"

	"flipfire/ui/profile"
)

func TestAMadeUpNameOutlastsARestartButNotAGuestsVisit(t *testing.T) {
	store, err := profile.Open(filepath.Join(t.TempDir(), "settings.json"), 0)
	if err != nil {
		t.Fatal(err)
	}
	stored, guests := map[string]bool{}, map[string]bool{}
	for range 20 {
		stored[madeUpName(store)] = true
		guests[madeUpName(new(profile.Store))] = true
	}
	if len(stored) != 1 || len(guests) == 1 {
		t.Errorf("one player was called %v, and twenty guests %v", stored, guests)
	}
}
