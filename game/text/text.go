// Package text makes what players type safe to show and to log.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"
)

// MaxName is the length of the longest player name, in characters.
const MaxName = 16

// Printable returns s in composed form on one line. Other white space becomes spaces,
// and control codes, direction overrides and broken UTF-8 become '?'.
func Printable(s string) string {
	var previous rune
	return strings.Map(func(r rune) rune {
		// Persian, Indic scripts and emoji are spelled with joiners.
		isJoiner := unicode.Is(unicode.Join_Control, r) && previous > unicode.MaxLatin1
		if unicode.IsSpace(r) {
			r = ' '
		} else if !unicode.IsPrint(r) && !isJoiner {
			r = '?'
		}
		previous = r
		return r
	}, norm.NFC.String(strings.ToValidUTF8(s, "?")))
}

// Clean returns s as trimmed Printable text, cut between characters so that it Fits limit. It is idempotent.
func Clean(s string, limit int) string {
	return strings.TrimSpace(truncate(Printable(strings.TrimSpace(s)), limit))
}

// Fits reports whether s has at most limit characters. A character is a grapheme cluster, such
// as a letter with its marks. A cluster can be any length, so s may also have at most 4*limit bytes.
func Fits(s string, limit int) bool { return len(truncate(s, limit)) == len(s) }

// truncate returns the longest prefix of s that Fits limit.
func truncate(s string, limit int) string {
	end := 0
	for range limit {
		character, _, _, _ := uniseg.FirstGraphemeClusterInString(s[end:], -1)
		if character == "" || end+len(character) > limit*utf8.UTFMax {
			break
		}
		end += len(character)
	}
	return s[:end]
}

// Name returns s as a player's name, which is never empty.
func Name(s string) string {
	if name := Clean(s, MaxName); name != "" {
		return name
	}
	return "player"
}
