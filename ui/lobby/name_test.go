package lobby

import (
	"path/filepath"
	"testing"

	"flipfire/ui/profile"
)

func TestAGeneratedNameIsStableOnlyForAStoredProfile(t *testing.T) {
	store, err := profile.Open(filepath.Join(t.TempDir(), "settings.json"), 0)
	if err != nil {
		t.Fatal(err)
	}
	stored := map[string]bool{}
	guests := map[string]bool{}
	for range 20 {
		stored[generateName(store)] = true
		guests[generateName(new(profile.Store))] = true
	}
	if len(stored) != 1 || len(guests) == 1 {
		t.Errorf("one player was called %v, and twenty guests %v", stored, guests)
	}
}
