package term

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// layout maps what the keys of a non-Latin layout type to what they type on a US keyboard.
type layout struct {
	// localePrefix starts the names of the locales for which this layout is the first guess.
	localePrefix string
	toUS         map[rune]rune
}

// usKeys are the rows of a US keyboard. A layout lists its own keys in this order, with a space to skip one.
const usKeys = "qwertyuiop[]" + "asdfghjkl;'" + "zxcvbnm,./" + "1234567890-=" + "?"

// layouts is in order of preference, for letters that several layouts put in different positions.
var layouts = []layout{
	newLayout("ru_", "йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю."),
	newLayout("uk_", "йцукенгшщзхї", "фівапролджє", "ячсмитьбю."),
	newLayout("be_", "йцукенгшўзх'", "фывапролджэ", "ячсмітьбю."),
	newLayout("sr_", "љњертзуиопшђ", "асдфгхјклчћ", "жџцвбнм,. "),
	newLayout("mk_", "љњертѕуиопшѓ", "асдфгхјклчќ", "зџцвбнм,./"),
	newLayout("bg_", ",уеишщксдзц;", "ьяаожгтнвмч", "юйъэфхпрлб"),
	newLayout("bg_", "явертъуиопшщ", "асдфгхйкл;'", "зьцжбнм,./"), // traditional phonetic
	newLayout("bg_", "чшертъуиопящ", "асдфгхйкл;'", "зжцвбнм,./"), // standard phonetic
	newLayout("el_", ";ςερτυθιοπ[]", "ασδφγηξκλ '", "ζχψωβνμ,./"),
	newLayout("he_", "/'קראטוןםפ  ", "שדגכעיחלךף,", "זסבהנמצתץ."),
	newLayout("ar_", "ضصثقفغعهخحجد", "شسيبلاتنمكط", "ئءؤرﻻىةوزظ", "١٢٣٤٥٦٧٨٩٠-=", "؟"),
	newLayout("fa_", "ضصثقفغعهخحجچ", "شسیبلاتنمکگ", "ظطزرذدپو./", "۱۲۳۴۵۶۷۸۹۰-=", "؟"),
	newLayout("th_", "ๆไำพะัีรนยบล", "ฟหกดเ้่าสวง", "ผปแอิืทมใฝ", "ๅ/-ภถุึคตจขช", "ฦ"),
	newLayout("ko_", "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ[]", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ;'", "ㅋㅌㅊㅍㅠㅜㅡ,./"),
	newLayout("ka_", "ქწერტყუიოპ[]", "ასდფგჰჯკლ;'", "ზხცვბნმ,./"),
}

func newLayout(localePrefix string, rows ...string) layout {
	toUS := map[rune]rune{}
	for i, r := range []rune(strings.Join(rows, "")) {
		if r != ' ' {
			toUS[r] = rune(usKeys[i])
		}
	}
	return layout{localePrefix: localePrefix, toUS: toUS}
}

// has reports whether l has a key that types r, in the position of usKey unless that is 0.
func (l layout) has(r, usKey rune) bool {
	found := l.toUS[r]
	return found != 0 && (usKey == 0 || found == usKey)
}

// layoutGuesser infers the layout in use from the locale, the letters typed, and the key positions
// that the terminal reports. The zero value assumes a Latin layout until another letter is typed.
type layoutGuesser struct {
	guess int // an index into layouts
	// active says that the last letter was one of that layout's, so that punctuation is mapped by it too.
	active bool
}

// newLayoutGuesser returns a guesser whose first guess comes from the locale in env.
func newLayoutGuesser(env []string) layoutGuesser {
	for _, name := range []string{"LC_ALL=", "LC_CTYPE=", "LANG="} {
		for i, l := range layouts {
			matches := func(variable string) bool { return strings.HasPrefix(variable, name+l.localePrefix) }
			if slices.ContainsFunc(env, matches) {
				return layoutGuesser{guess: i}
			}
		}
	}
	return layoutGuesser{}
}

// usKey returns the US key in the position of the key that types r, and whether the key belongs to
// a non-Latin layout. reported is the US key according to the terminal, or 0. It updates the guess.
func (g *layoutGuesser) usKey(r, reported rune) (usKey rune, nonLatin bool) {
	r = unicode.ToLower(r)
	if unicode.Is(unicode.Latin, r) {
		g.active = false
	} else if r > unicode.MaxASCII {
		known := g.selectLayoutWith(r, reported)
		if !known && unicode.In(r, unicode.Letter, unicode.Mark) {
			g.active = false // the layout is unknown, and so is its punctuation
			return cmp.Or(reported, r), true
		}
	}
	if g.active && layouts[g.guess].has(r, reported) {
		usKey = layouts[g.guess].toUS[r]
		return usKey, usKey != r
	}
	return cmp.Or(reported, r), false
}

// selectLayoutWith activates a layout that has the given key, keeping the current guess if it can.
// It reports whether there is one.
func (g *layoutGuesser) selectLayoutWith(r, reported rune) bool {
	if !layouts[g.guess].has(r, reported) {
		i := slices.IndexFunc(layouts, func(l layout) bool { return l.has(r, reported) })
		if i < 0 {
			return false
		}
		g.guess = i
	}
	g.active = true
	return true
}

// Latin returns the name of the US key in the likeliest position of a non-Latin key, and any other name unchanged.
func (name KeyName) Latin() KeyName {
	runes := []rune(name)
	if len(runes) != 1 {
		return name
	}
	var guesser layoutGuesser
	usKey, _ := guesser.usKey(runes[0], 0)
	return KeyName(usKey)
}
