package text

import (
	"strings"
	"testing"
)

func TestName(t *testing.T) {
	for typed, want := range map[string]string{
		" Ada ":                "Ada",
		"":                     "player",
		"\x1b[2Jx\a":           "?[2Jx?",
		"a\nb\u202ec\x9b":      "a b?c?",
		"Zoe\u0308":            "Zoë",
		"玩家":                   "玩家",
		"[red]tags":            "[red]tags",
		"fifteen letters more": "fifteen letters",

		"می\u200cروم a\u200db":   "می\u200cروم a?b",
		strings.Repeat("ดี", 9):  strings.Repeat("ดี", 9),
		strings.Repeat("ดี", 11): strings.Repeat("ดี", 10),
		"fifteen letters🇹🇭x":     "fifteen letters🇹🇭",
	} {
		if got := Name(typed); got != want || Name(got) != got {
			t.Errorf("Name(%q) = %q, then %q; want %q", typed, got, Name(got), want)
		}
	}
}
