package term

import (
	"math"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/gdamore/tcell/v2"

	"flipfire/ui/canvas"
)

func TestThePaletteComesFromTheTerminalsEnvironment(t *testing.T) {
	t.Setenv("COLORTERM", "truecolor")
	for env, want := range map[string]string{
		"TERM=xterm-256color":                    "38;5;16;48;5;44",
		"TERM=xterm-ghostty COLORTERM=truecolor": "38;5;16;48;5;44",
		"TERM=linux":                             "30 46",
		"TERM=unheard-of":                        "30 46",
		"":                                       "30 46",
		"TERM=foot NO_COLOR=please":              "7",
	} {
		synctest.Test(t, func(t *testing.T) {
			d := newDevice(80, 24)
			screen := d.attachScreen(t, 0)
			d.mustRun(t, strings.Fields(env), func(terminal *Terminal) {
				drawAndWait(terminal, func(c canvas.Canvas) { c.Text(0, 0, "x", canvas.Selected) })
			})
			var codes []string
			styleCode := regexp.MustCompile(`\x1b\[([0-9;]+)m`)
			for _, match := range styleCode.FindAllStringSubmatch(screen.Received(), -1) {
				codes = append(codes, match[1])
			}
			if got := strings.Join(codes, " "); got != want {
				t.Errorf("%s: the codes are %q, want %q", env, got, want)
			}
		})
	}
}

func TestColoursHaveContrastOnDarkAndLight(t *testing.T) {
	luminance := func(index int) float64 {
		r, g, b := tcell.PaletteColor(index).RGB()
		linear := func(c int32) float64 { return math.Pow((float64(c)/255+0.055)/1.055, 2.4) }
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	const minContrast = 2.9
	black, white := luminance(16), luminance(231)
	for colour := canvas.Dim; colour < canvas.Contrast; colour++ {
		if colour == canvas.Faint {
			continue
		}
		inBalanced := luminance(colourIndices[colour][balanced])
		inVivid := luminance(colourIndices[colour][vivid])
		if worst := min(inBalanced/black, white/inBalanced, inVivid/black); worst < minContrast {
			t.Errorf("colour %d has a contrast of %.1f", colour, worst)
		}
	}
}
