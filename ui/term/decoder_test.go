package term

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf16"

	uv "github.com/charmbracelet/ultraviolet"
)

// describe returns an event in the notation of TestKeys: "-" marks a release, and "@" comes before the US key.
func describe(event Event) string {
	stroke := event.Stroke
	switch {
	case event.LostKeys:
		return "lost"
	case len(event.Paste) > 99:
		return fmt.Sprint("paste:", len(event.Paste))
	case event.Paste != "":
		return "paste:" + event.Paste
	case event.Mouse != nil:
		x, y := event.Mouse.Position()
		return fmt.Sprintf("mouse%d@%d,%d", event.Mouse.Buttons(), x, y)
	case stroke.Release:
		return "-" + string(stroke.USKey)
	case stroke.Name == "":
		return event.Key.Name()
	case stroke.Name != stroke.USKey:
		return string(stroke.Name + "@" + stroke.USKey)
	}
	return string(stroke.Name)
}

// win32 returns text as win32-input-mode sends it with synthetic releases. Key 0 is for text without a key.
func win32(key int, text string) (records string) {
	for _, unit := range utf16.Encode([]rune(text)) {
		records += fmt.Sprintf("\x1b[%d;0;%d;1;0;1_\x1b[%[1]d;0;%[2]d;0;0;1_", key, unit)
	}
	return records
}

func TestKeys(t *testing.T) {
	const (
		begin = "\x1b[200~"
		end   = "\x1b[201~"
	)
	stall := strings.Repeat("|", 15)
	heldD := "\x1b[68;32;100;1;0;1_|\x1b[68;32;100;0;0;1_"
	// In the input, "|" is a pause of 80 ms between two reads, and "||" one of 160 ms.
	for name, tc := range map[string]struct {
		input, want string
		releases    bool
	}{
		"two keys in one write": {"d ", "d space", false},
		"both forms of arrows":  {"\x1bOA\x1b[A", "up up", false},
		"a split arrow":         {"\x1b|[A\x1bO|D", "up left", false},
		"a lone escape":         {"\x1b||[A", "esc [ a", false},
		"escape, then a key":    {"\x1bq\x1b\x1b[B", "esc q esc down", false},
		"caps lock":             {"WASD", "w a s d", false},
		"Cyrillic":              {"цфЫ\xd0|\xb2", "ц@w ф@a ы@s в@d", false},
		"enter and backspace":   {"\r\n\x7f\x08\x13", "enter enter backspace backspace Ctrl+S", false},
		"an endless sequence":   {"\x1b]" + strings.Repeat("1", 2*maxSequence-2) + "||d", "d", false},
		"a reply is not a key":  {"\x1b]11;rgb:0000/0000/0000\x1b|\\\x1b[?0u\x1b[?9001;0$y", "", false},
		"mouse":                 {"\x1b[<0;3;4M\x1b[<0;3;4m", "mouse1@2,3 mouse0@2,3", false},
		"focus":                 {"\x1b[O\x1b[I", "lost", false},
		"kitty answers":         {"\x1b[?31u", "", true},
		"kitty": {
			"\x1b[?31u\x1b[97;;97u\x1b[1;1:1A\x1b[97;1:3u\x1b[1;1:3A\x1b[13;1:3u",
			"a up -a -up -enter", true,
		},
		"kitty, locks, layout":  {"\x1b[?31u\x1b[1092::97;65;1060u\x1b[1092::97;193:3u\x1b[57441;2u", "ф@a -a", true},
		"a claim that is false": {"\x1b[?9001;1$y\x1b[A", "up", false},
		"win32 answers":         {"\x1b[?9001;1$y", "", true},
		"win32": {
			"\x1b[68;32;100;1;0;60000_|\x1b[68;32;100;0;0;1_\x1b[38;72;0;1;256;1_",
			"d -d up", true,
		},
		"win32 passes a reply": {"\x1b[0;0;27;1;0;1_\x1b[0;0;91;1;0;1_\x1b[0;0;79;1;0;1_", "lost", false},

		"a paste": {
			"a" + begin + "b\x03\x1a\r\x1b[A\x1bO" + end + "c",
			"a paste:b\x03\x1a\r\x1b[A\x1bO c", false,
		},
		"a split paste": {"\x1b[2|00~a||\xd0|\xb6\x1b||[20||1~q", "paste:aж q", false},
		"a huge paste": {
			begin + strings.Repeat("s", 9*MaxPaste) + end + "q",
			fmt.Sprint("paste:", MaxPaste, " q"), false,
		},
		"a paste with no end": {begin + "ab" + strings.Repeat("|\x1b[0n", 15) + "|q|s", "paste:ab q s", false},
		"a paste on a bad link": {
			begin + "ab" + stall + "cd" + stall + "e" + end + "q",
			"paste:ab paste:cd paste:e q", false,
		},
		"a paste in win32": {
			win32(0, begin) + win32('S', "s") + win32(0, "😀") + win32(13, "\r") + win32(0, end),
			"paste:s😀\r", false,
		},
		"win32 in a plain paste":   {begin + win32('S', "s") + end, "paste:s", false},
		"an input method":          {"\x1b[0;;229u\x1b[0;;20320:22909u ", "paste:å paste:你好 space", false},
		"the old form of mouse":    {"\x1b[M |!!\x1b[Ma!!", "mouse1@0,0 mouse512@0,0", false},
		"win32 is known":           {"\x1b[?9001;2$y\x1b[A", "up", true},
		"synthetic releases":       {"\x1b[?9001;1$y" + win32('D', "d"), "d -d", false},
		"real releases, once late": {"\x1b[?9001;1$y" + heldD + win32('D', "d"), "d -d d -d", true},

		"Belarusian":          {"ўі", "ў@o і@b", false},
		"Serbian":             {"њасд", "њ@w а@a с@s д@d", false},
		"Greek":               {";ς;Γa;", "; ς@w ;@q γ@g a ;", false},
		"Hebrew":              {"ש'/ע", "ש@a '@w /@q ע@g", false},
		"Arabic":              {"صشل؟ز", "ص@w ش@a ل@g ؟@? ز@.", false},
		"Persian":             {"یط۱", "ی@d ط@x ۱@1", false},
		"Thai":                {"ไฟเั", "ไ@w ฟ@a เ@g ั@y", false},
		"Korean":              {"ㅈㅁㅎ", "ㅈ@w ㅁ@a ㅎ@g", false},
		"a reported position": {"\x1b[1100::97;1:3uуя", "-a у@w я@s", false},
	} {
		synctest.Test(t, func(t *testing.T) {
			d := newDevice(80, 24)
			d.mustRun(t, nil, func(terminal *Terminal) {
				for chunk := range strings.SplitSeq(tc.input, "|") {
					if chunk != "" {
						_, _ = d.keyboard.Write([]byte(chunk))
					}
					time.Sleep(80 * time.Millisecond)
				}
				var events []string
				for event, more := terminal.Poll(); more; event, more = terminal.Poll() {
					events = append(events, describe(event))
				}
				got := strings.Join(events, " ")
				releases := terminal.ReportsReleases()
				if got != tc.want || releases != tc.releases {
					t.Errorf("%s: got %q and releases %v; want %q and %v",
						name, got, releases, tc.want, tc.releases)
				}
			})
		})
	}
}

func TestTheLocaleIsTheFirstGuessAtTheLayout(t *testing.T) {
	for locale, want := range map[string]rune{"": 'f', "LANG=bg_BG.UTF-8": 'd', "LC_ALL=sr_RS LANG=ru_RU": 'a'} {
		guesser := newLayoutGuesser(strings.Fields(locale))
		if got, _ := guesser.usKey('а', 0); got != want {
			t.Errorf("%q: the US key is %c, want %c", locale, got, want)
		}
	}
}

func FuzzKeys(f *testing.F) {
	for _, seed := range []string{
		"d \x1b[A\x1bOB", "\x1b[1092::97;65:3;1060u", "\x1b[68;32;100;1;0;1_", "\x1b]11;rgb:00/00/00\x1b\\",
		"\x1b[<0;3;4M", "é\x1b[?31u", "\x1b[200~a\x1b[201~",
	} {
		f.Add([]byte(seed), uint8(3))
	}
	f.Fuzz(func(t *testing.T, input []byte, split uint8) {
		done := make(chan struct{})
		close(done)
		terminal := &Terminal{cancel: func(error) {}, done: done, writer: newPacedWriter(func() {})}
		decode := func(size int) (events []string) {
			emit := func(event uv.Event, sequence []byte) {
				terminal.handleInput(event, sequence)
				events = append(events, fmt.Sprintf("%T", event))
			}
			d := newDecoder(emit)
			for chunk := range slices.Chunk(input, size) {
				d.feed(chunk)
				if len(d.pending) > maxSequence {
					t.Fatalf("%d bytes are pending", len(d.pending))
				}
			}
			d.expire()
			return events
		}
		whole := decode(max(1, len(input)))
		pieces := decode(1 + int(split))
		if len(input) <= maxSequence && fmt.Sprint(whole) != fmt.Sprint(pieces) {
			t.Errorf("in one read: %v; in pieces: %v", whole, pieces)
		}
	})
}
