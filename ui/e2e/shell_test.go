//go:build linux

package e2e

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"flipfire/ui/term/termtest"
)

func TestNohupOutlivesAHangUp(t *testing.T) {
	t.Parallel()
	for line, guest := range map[string]string{
		"serve --listen 127.0.0.1:0 --ssh off":         "bikes",
		"gravity host --headless --listen 127.0.0.1:0": "gravity",
	} {
		t.Run(guest, func(t *testing.T) {
			t.Parallel()
			host := command(t, "", "nohup", append([]string{binary}, strings.Fields(line)...)...)
			log := termtest.NewScreen(t, 200, 50, io.Discard)
			host.Stdout = log
			host.Stderr = log
			if err := host.Start(); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = host.Wait() })
			addr := log.Await(`127\.0\.0\.1:\d+`)
			_ = host.Process.Signal(syscall.SIGHUP)
			w := openWindow(t, command(t, "", binary, guest, "join", addr))
			if got := w.Await("Esc |flipfire: .*"); got != "Esc " {
				t.Error(got)
			}
		})
	}
}

func TestATerminalGameEndsOnAHangUpThatItsParentIgnores(t *testing.T) {
	w := openWindow(t, command(t, "", "/bin/sh", "-c", `trap "" HUP; exec "$0" gravity solo`, binary))
	w.Await("Opposites")
	_ = w.cmd.Process.Signal(syscall.SIGHUP)
	w.awaitRestored()
	w.awaitExit(0)
}

func TestCompletionInRealShells(t *testing.T) {
	t.Parallel()
	for name, shell := range map[string]struct {
		program, option, script, setUp string
	}{
		"bash":         {"bash", "--norc", "script", "source ./script"},
		"zsh in fpath": {"zsh", "-f", "_flipfire", "fpath=($PWD $fpath); autoload compinit; compinit -uD"},
		"zsh sourced":  {"zsh", "-f", "script", "autoload compinit; compinit -uD; source ./script"},
		"fish":         {"fish", "--no-config", "script", "set fish_autosuggestion_enabled 0; source ./script"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := exec.LookPath(shell.program); err != nil {
				t.Skip(err)
			}
			t.Parallel()
			cmd := command(t, "PATH="+filepath.Dir(binary)+":/usr/bin:/bin", shell.program, shell.option, "-i")
			cmd.Dir = t.TempDir()
			script := must(command(t, "", binary, "completion", shell.program).Output())
			for _, file := range []string{shell.script, "my level.txt", "store.txt", "storage/x", "hoax"} {
				path := filepath.Join(cmd.Dir, file)
				_ = os.MkdirAll(filepath.Dir(path), 0o700)
				if err := os.WriteFile(path, script, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			w := openWindow(t, cmd)
			w.Type(shell.setUp + "; echo set''up\r")
			w.Await("setup")
			// Each is unique only if no other command's flag, and no unwanted file, is offered.
			for typed, rest := range map[string]string{
				"gr":                              "avity",
				"--name level bikes ho":           "st",
				"bikes host --l":                  "isten",
				"gravity host --le":               "vel",
				"bikes join [::1]:7 --sp":         "ectate",
				"gravity solo --level my":         `\ level.txt`,
				"gravity solo --level=my":         `\ level.txt`,
				"gravity solo --level storage/":   "x",
				"gravity solo --level saw":        "mill",
				"bikes solo --strength=h":         "ard",
				"serve --ssh :22 --data sto":      "rage/",
				"serve --authorized-keys ./store": ".txt",
				"level check hoax my":             `\ level.txt`,
				"completion z":                    "sh",
			} {
				w.Type("flipfire " + typed + "\t")
				w.Await(regexp.QuoteMeta(typed + rest))
				w.Type("\x15")
				w.Until("an empty line", func() bool { return !strings.Contains(w.String(), typed+rest) })
			}
		})
	}
}
