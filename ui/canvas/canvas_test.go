package canvas

import (
	"image"
	"slices"
	"strings"
	"testing"
)

func TestAnyTextKeepsItsColumns(t *testing.T) {
	for _, tc := range []struct{ text, ascii, unicode string }{
		{"Zoë", "Zoe|", "Zoë|"},
		{"玩家", "????|", "玩家|"},
		{"\x1b[1m\a\u202e", "?[1m??|", "?[1m??|"},
		{"สวัสดี", "????|", "สวัสดี|"},
		{"q\u0323\u0301", "q|", "q\u0323\u0301|"},
		{"👩\u200d🚀", "??|", "👩\u200d🚀|"},
		{"x" + strings.Repeat("\u0301", 999), "x|", "x" + strings.Repeat("\u0301", 17) + "|"},
		{"1234567玩", "1234567", "1234567"},
	} {
		for unicode, want := range map[bool]string{false: tc.ascii, true: tc.unicode} {
			c := New(8, 1)
			c.Unicode = unicode
			c.Text(0, 0, tc.text, 0)
			c.Set(Width(tc.text), 0, '|', 0)
			if got := c.String(); got != want+"\n" {
				t.Errorf("%q with Unicode %v drew %q, want %q", tc.text, unicode, got, want)
			}
		}
	}
}

func TestDrawingIsClipped(t *testing.T) {
	c := New(5, 3)
	sprite := New(3, 3)
	inner := c.Sub(image.Rect(1, 1, 4, 9))
	inner.Text(-1, 0, "abcde", 0)
	inner.Fill(image.Rect(2, 1, 99, 99), '#', 0)
	inner.Text(0, -1, "above", 0)
	sprite.Set(2, 2, '@', 0)
	c.Blit(image.Pt(-2, -2), sprite)
	New(0, 0).Panel(9, 9, "no room", Dim).Centre(0, "at all", 0)
	if got, want := c.String(), "@\n bcd\n   #\n"; got != want {
		t.Errorf("drew %q, want %q", got, want)
	}
}

func TestTheLastHintAlwaysFits(t *testing.T) {
	c := New(18, 1)
	c.Hints(0, []Hint{{"W", "go"}, {"Space", "fire"}, {"Esc", "menu"}})
	if got, want := c.String(), "  W go  Esc menu\n"; got != want {
		t.Errorf("drew %q, want %q", got, want)
	}
}

func TestGraphemesStayWhole(t *testing.T) {
	for width, want := range []string{"", "วั", "วั ", "วั玩", "วั玩ดี", "วั玩ดี "} {
		if got := Fit("วั玩ดี", width); got != want {
			t.Errorf("Fit to %d gave %q, want %q", width, got, want)
		}
	}
	if got, want := Wrap("🇹🇭🇬🇷ดี", 3), []string{"🇹🇭", "🇬🇷ดี"}; !slices.Equal(got, want) {
		t.Errorf("Wrap gave %q, want %q", got, want)
	}
	c := New(2, 1)
	c.Unicode = true
	sprite := New(1, 1)
	sprite.Unicode = true
	c.Text(0, 0, "วั", 0)
	sprite.Text(0, 0, "ดี", 0)
	c.Blit(image.Pt(1, 0), sprite)
	c.Restyle(0, 0, Selected)
	if got := c.String(); got != "วัดี\n" {
		t.Errorf("Blit and Restyle left %q", got)
	}
}

func TestWrap(t *testing.T) {
	if got, want := Wrap("a bb ccc dddddd", 4), []string{"a bb", "ccc", "dddd", "dd"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
