package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

const (
	// firstCluster is the lowest code that a Cell uses for a cluster: a grapheme of several runes.
	firstCluster = unicode.MaxRune + 1
	// maxClusters and maxClusterBytes bound what players' text can make a canvas store.
	maxClusters     = 2048
	maxClusterBytes = 36 // the longest emoji has 35
)

// clusterTable numbers the clusters that were drawn on one grid, so that a Cell stays four bytes.
type clusterTable struct {
	texts []string
	codes map[string]rune
}

// code returns the code for cluster in a Cell. Once the table is full, a new cluster is reduced to its first rune.
func (t *clusterTable) code(cluster string) rune {
	if code, known := t.codes[cluster]; known {
		return code
	}
	if len(t.texts) == maxClusters {
		first, _ := utf8.DecodeRuneInString(cluster)
		return first
	}
	if t.codes == nil {
		t.codes = map[string]rune{}
	}
	stored := strings.Clone(cluster)
	code := firstCluster + rune(len(t.texts))
	t.codes[stored] = code
	t.texts = append(t.texts, stored)
	return code
}

// IsCluster reports whether c holds a grapheme of several runes. Such a cell has meaning only on its own grid.
func (c Cell) IsCluster() bool { return c.Rune() >= firstCluster }

// Grapheme returns the text of one of c's cells.
func (c Canvas) Grapheme(cell Cell) string {
	if cell.IsCluster() {
		return c.clusters.texts[cell.Rune()-firstCluster]
	}
	return string(cell.Rune())
}

// OutOfClusters reports whether c has seen so many different clusters that it draws new
// ones without their marks. Clear does not help: replace it with a New canvas.
func (c Canvas) OutOfClusters() bool {
	return c.clusters != nil && len(c.clusters.texts) == maxClusters
}

// nextGrapheme returns the first grapheme of text as printable does, and the text after it.
func nextGrapheme(text string) (grapheme string, width int, rest string) {
	isPrintableASCII := text[0] >= ' ' && text[0] <= '~'
	mayHaveMarks := len(text) > 1 && text[1] >= utf8.RuneSelf
	if isPrintableASCII && !mayHaveMarks {
		return text[:1], 1, text[1:]
	}
	grapheme, rest, _, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	grapheme, width = printable(grapheme)
	return grapheme, width, rest
}

// printable returns the longest printable prefix of a grapheme that a cell can hold, or "?" if there
// is none, and its width of at most 2 columns.
func printable(grapheme string) (shown string, width int) {
	end := 0
	for end < len(grapheme) {
		r, size := utf8.DecodeRuneInString(grapheme[end:])
		isJoiner := end > 0 && unicode.Is(unicode.Join_Control, r)
		isInvalid := r == utf8.RuneError && size == 1
		isAllowed := !isInvalid && (unicode.IsPrint(r) || isJoiner)
		if !isAllowed || end+size > maxClusterBytes {
			break
		}
		widthWithRune := uniseg.StringWidth(grapheme[:end+size])
		if widthWithRune > 2 {
			break
		}
		end += size
		width = widthWithRune
	}
	if end == 0 {
		return "?", 1
	}
	return grapheme[:end], width
}
