package levels_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"flipfire/levels"
)

func TestFolderHeadersGivesTheSameGamesAndTitlesAsFolder(t *testing.T) {
	dir := t.TempDir()
	padding := strings.Repeat("\n", 100_000)
	for name, content := range map[string]string{
		"level.txt":     sample + padding,
		"arena.txt":     must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(arenaSample)),
		"junk.txt":      "?",
		"untitled.json": packetSample,
		"titled.json":   strings.Replace(packetSample, "{", `{"title": "Jam",`+padding, 1),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := must(levels.Folder(dir))
	for i := range want {
		want[i].Err = ""
	}
	if got := must(levels.FolderHeaders(dir)); len(got) != 5 || !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}
