// Package text makes what players type safe to show and to log.
package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// MaxName is the length of the longest player name, in characters.
const MaxName = 16

// Clean returns the first limit characters of s as one trimmed line of printable text.
// Control codes, direction overrides and broken UTF-8 become '?'. Clean is idempotent.
func Clean(s string, limit int) string {
	var line []rune
	for _, r := range norm.NFC.String(strings.TrimSpace(strings.ToValidUTF8(s, "?"))) {
		if len(line) == limit {
			break
		}
		switch {
		case unicode.IsSpace(r):
			r = ' '
		case !unicode.IsPrint(r):
			r = '?'
		}
		line = append(line, r)
	}
	return strings.TrimSpace(string(line))
}

// Name returns s as a player's name, which is never empty.
func Name(s string) string {
	if name := Clean(s, MaxName); name != "" {
		return name
	}
	return "player"
}
