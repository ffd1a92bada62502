//go:build linux

package e2e

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"flipfire/ui/bench"
	"flipfire/ui/term/termtest"
)

// startListening runs the binary with no terminal until it prints the address that it listens on, and returns that.
func startListening(t *testing.T, args ...string) (cmd *exec.Cmd, stdout *strings.Builder, addr string) {
	cmd = command(t, "", binary, args...)
	stdout = new(strings.Builder)
	log := termtest.NewScreen(t, 200, 50, io.Discard)
	cmd.Stdout = stdout
	cmd.Stderr = log
	if args[0] == "serve" { // which prints its addresses to stdout
		cmd.Stdout = log
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return cmd, stdout, log.Await(`127\.0\.0\.1:\d+`)
}

func TestAServerThatStopsIsAPlainFailure(t *testing.T) {
	t.Parallel()
	messages := map[os.Signal]string{syscall.SIGTERM: "server has stopped", syscall.SIGKILL: "server"}
	for signal, message := range messages {
		server, _, addr := startListening(t, "serve", "--listen", "127.0.0.1:0", "--ssh", "off")
		w := openGame(t, "bikes", "join", addr)
		_ = server.Process.Signal(signal)
		w.awaitExit(1)
		w.Await("flipfire: .*" + message)
		w.awaitRestored()
	}
}

func TestTwoHeadlessProcessesAgree(t *testing.T) {
	t.Parallel()
	type outcome struct {
		OK, Completed bool
		Winner, Level string
	}
	for game, options := range map[string]string{
		"bikes":   "--players 2 --bots 0 --rounds 1 --arena pit",
		"gravity": "--launcher unreal",
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			hostArgs := strings.Fields(game + " host --headless --json --listen 127.0.0.1:0 " + options)
			host, hostOutput, addr := startListening(t, hostArgs...)
			guestOutput, guestErr := command(t, "", binary, game, "join", addr, "--headless", "--json").Output()
			hostErr := host.Wait()
			var hosted, joined outcome
			hostJSONErr := json.Unmarshal([]byte(hostOutput.String()), &hosted)
			guestJSONErr := json.Unmarshal(guestOutput, &joined)
			err := errors.Join(guestErr, hostErr, hostJSONErr, guestJSONErr)
			finished := hosted.Winner != "" || hosted.Completed
			if err != nil || hosted != joined || !hosted.OK || !finished {
				t.Errorf("the host saw %+v and the guest %+v: %v", hosted, joined, err)
			}
		})
	}
}

func TestBenchMeasuresEveryFigure(t *testing.T) {
	t.Parallel()
	args := strings.Fields("bench --json --ssh-players 4 --native-players 4 --duration 500ms")
	output, err := command(t, "", binary, args...).Output()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	var result struct{ Figures []bench.Figure }
	if err := json.Unmarshal(output, &result); err != nil || len(result.Figures) == 0 {
		t.Fatalf("%v: %s", err, output)
	}
	for _, figure := range result.Figures {
		mayBeNegative := figure.Unit == "KiB" // memory is a difference between two moments
		mayBeZero := figure.Unit != "B/s" && figure.Unit != "ms"
		if (figure.Value < 0 && !mayBeNegative) || (figure.Value == 0 && !mayBeZero) {
			t.Errorf("%+v", figure)
		}
	}
}
