package term

import (
	"os"
	"sync"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
	"golang.org/x/text/encoding"
)

// tcell takes settings from the environment of the process, but one process draws for many
// terminals, each with an environment of its own. This file keeps those settings from having any effect.

func init() {
	// tcell encodes its output in the character set of LC_ALL, LC_CTYPE or LANG. Make every one of them
	// pass UTF-8 through: the canvas already holds only ASCII for a player who wants that.
	tcell.SetEncodingFallback(tcell.EncodingFallbackUTF8)
	for _, builtIn := range []string{"US-ASCII", "ASCII", "ISO646"} {
		tcell.RegisterEncoding(builtIn, encoding.Nop)
	}
	// tcell's own init sets this from RUNEWIDTH_EASTASIAN.
	uniseg.EastAsianAmbiguousWidth = 1
}

// initMu keeps one initIgnoringEnv from restoring LINES while another needs it unset.
var initMu sync.Mutex

// initIgnoringEnv calls screen.Init. It changes the environment for the two variables
// that tcell has no way to override:
//
//   - NO_COLOR is removed for good, because tcell reads it in Init and again at every change of style,
//     and would drop colours for all. A terminal's own NO_COLOR is in the env given to Run.
//   - LINES is removed during the call, because Init allocates LINES times COLUMNS cells before it
//     asks for the real size, and crashes if that number is negative or huge.
func initIgnoringEnv(screen tcell.Screen) error {
	initMu.Lock()
	defer initMu.Unlock()
	_ = os.Unsetenv("NO_COLOR") // these calls fail only for an invalid name
	if lines, isSet := os.LookupEnv("LINES"); isSet {
		_ = os.Unsetenv("LINES")
		defer func() { _ = os.Setenv("LINES", lines) }()
	}
	return screen.Init()
}
