package term

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// layout maps what the keys of a non-Latin layout type to what they type on a US keyboard.
type layout struct {
	// language starts the names of the locales for which this layout is the first guess.
	language string
	places   map[rune]rune
}

// usKeys are the rows of a US keyboard. A layout lists its own keys in this order, with a space for one to leave out.
const usKeys = "qwertyuiop[]" + "asdfghjkl;'" + "zxcvbnm,./" + "1234567890-=" + "?"

// layouts are in order of preference where they put one letter in different places.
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

func newLayout(language string, rows ...string) layout {
	places := map[rune]rune{}
	for i, r := range []rune(strings.Join(rows, "")) {
		if r != ' ' {
			places[r] = rune(usKeys[i])
		}
	}
	return layout{language, places}
}

// keyboard infers the layout in use from the locale, the letters typed, and the places
// that the terminal reports. The zero value starts from a Latin layout.
type keyboard struct {
	guess int // in layouts
	// nonLatin says that the last letter was not Latin, so that punctuation goes by guess too.
	nonLatin bool
}

func keyboardFor(env []string) keyboard {
	for _, name := range []string{"LC_ALL=", "LC_CTYPE=", "LANG="} {
		i := slices.IndexFunc(layouts, func(l layout) bool {
			prefix := name + l.language
			return slices.ContainsFunc(env, func(variable string) bool { return strings.HasPrefix(variable, prefix) })
		})
		if i >= 0 {
			return keyboard{guess: i}
		}
	}
	return keyboard{}
}

// place returns the US key in the place of the key that types r, and whether the layout is
// other than Latin. reported is the place that the terminal gave, or 0.
func (k *keyboard) place(r, reported rune) (place rune, nonLatin bool) {
	r = unicode.ToLower(r)
	fits := func(l layout) bool { return l.places[r] != 0 && (reported == 0 || l.places[r] == reported) }
	switch {
	case unicode.Is(unicode.Latin, r):
		k.nonLatin = false
	case r <= unicode.MaxASCII:
	case fits(layouts[k.guess]):
		k.nonLatin = true
	case slices.ContainsFunc(layouts, fits):
		k.guess = slices.IndexFunc(layouts, fits)
		k.nonLatin = true
	case unicode.In(r, unicode.Letter, unicode.Mark):
		k.nonLatin = false // the layout is unknown, and so is its punctuation
		return cmp.Or(reported, r), true
	}
	if k.nonLatin && fits(layouts[k.guess]) {
		place = layouts[k.guess].places[r]
		return place, place != r
	}
	return cmp.Or(reported, r), false
}

// Latin returns the name of the US key in the likeliest place of a non-Latin key, and any other name as it is.
func (name KeyName) Latin() KeyName {
	runes := []rune(name)
	if len(runes) != 1 {
		return name
	}
	place, _ := new(keyboard).place(runes[0], 0)
	return KeyName(place)
}
