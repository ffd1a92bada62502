package term

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"flipfire/ui/canvas"
)

// checkFrameBytes checks the output for a frame with colours, characters beyond ASCII, and
// characters that are wide only in East Asian locales.
func checkFrameBytes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDevice(80, 24)
		screen := d.attachScreen(t, 0)
		d.mustRun(t, []string{"TERM=xterm-256color"}, func(terminal *Terminal) {
			terminal.Unicode = true
			drawAndWait(terminal, func(c canvas.Canvas) {
				x := c.Text(0, 23, "é─█", canvas.Steel.Style())
				c.Text(x, 23, "ж", canvas.Plain.On(canvas.Sand))
				c.Set(79, 23, '|', 0)
			})
		})
		const want = "\x1b[2J\x1b[24;1H\x1b[m\x1b[38;5;68mé─█\x1b[m\x1b[48;5;137mж\x1b[24;80H\x1b[m|"
		if got := screen.Received(); !strings.Contains(got, want) {
			t.Errorf("the terminal got %q, want it to contain %q", got, want)
		}
	})
}

func TestFrameBytes(t *testing.T) { checkFrameBytes(t) }

func TestTheProcessEnvironmentDoesNotAffectFrames(t *testing.T) {
	for _, env := range []string{
		"LC_ALL=C", "LC_ALL=POSIX", "LC_ALL=en_US.ascii", "LC_ALL=en_US.ISO646", "LC_ALL=nonsense.",
		"LC_ALL= LC_CTYPE=ja_JP.eucJP", "LC_ALL= LC_CTYPE= LANG=de_DE.ISO-8859-15@euro",
		"NO_COLOR=1", "TERM=dumb COLORTERM=truecolor TCELL_TRUECOLOR=disable TCELL_ALTSCREEN=disable",
		"LINES=3 COLUMNS=5", "LINES=-1 COLUMNS=80", "LINES=24 COLUMNS=-1", "LINES=2000000000 COLUMNS=2000000000",
	} {
		t.Run(env, func(t *testing.T) {
			for variable := range strings.FieldsSeq(env) {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			want := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "NO_COLOR=") })
			checkFrameBytes(t)
			got := os.Environ()
			slices.Sort(got)
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Error("a variable other than NO_COLOR was changed")
			}
		})
	}
}

// Some variables are read when a package is initialised, so this needs a new process.
func TestTheEnvironmentAtStartDoesNotAffectFrames(t *testing.T) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestFrameBytes$", "-test.v")
	child.Env = append(os.Environ(), "RUNEWIDTH_EASTASIAN=1", "LC_ALL=ja_JP.eucJP", "NO_COLOR=1", "TERM=vt100")
	child.Env = append(child.Env, "GORACE=atexit_sleep_ms=0")
	output, err := child.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "--- PASS: TestFrameBytes") {
		t.Errorf("%v:\n%s", err, output)
	}
}
