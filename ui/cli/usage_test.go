package cli

import (
	"strings"
	"testing"
)

func TestCommandLines(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	t.Setenv("FLIPFIRE_SSH", "off")
	for _, tc := range []struct {
		line       string
		status     int
		wantOutput string
	}{
		{"--version", statusDone, "flipfire version"},
		{"bikes --help", statusDone, "play against bots"},
		{"gravity join 127.0.0.1 --help", statusDone, "--launcher"},
		{"--glyphs unicode level list --announce=false --json", statusDone, `"game":"bikes"`},
		{"level export 2", statusDone, "title: Look Up"},
		{"man", statusDone, ".TH flipfire 6"},
		{"completion bash", statusDone, "complete -F _flipfire flipfire"},
		{"__complete bikes join --", statusDone, "\n--room\t"},
		{"completion fish", statusDone, "complete -c flipfire"},

		{"nope", statusUsage, `no command "nope"`},
		{"bikes", statusUsage, "solo, host, join;"},
		{"bikes join", statusUsage, "ADDR is missing"},
		{"bikes join a b", statusUsage, "too many"},
		{"bikes join h --loss 5", statusUsage, "percentage"},
		{"bikes join 127.0.0.1 --name", statusUsage, "needs an argument"},
		{"bikes join http://x", statusUsage, "not an address"},
		{"bikes solo --players 5", statusUsage, "from 2 to 4"},
		{"bikes solo --bots 0", statusUsage, "at least one bot"},
		{"bikes host --players 2 --bots 2", statusUsage, "none of the 2 seats"},
		{"--glyphs emoji gravity solo", statusUsage, "ascii, unicode"},
		{"gravity solo --json", statusUsage, "--headless"},
		{"gravity solo --launcher godot", statusUsage, "unity, unreal"},
		{"smoke --rtt 300", statusUsage, "with its unit"},
		{"smoke --rtt -1s", statusUsage, "negative"},
		{"serve --listen off", statusUsage, "nobody could play"},
		{"serve --authorized-keys=", statusUsage, "would let anybody in"},

		{"serve --ssh 127.0.0.1:0 --authorized-keys missing", statusFailed, "authorized keys: open missing"},
		{"bikes join 127.0.0.1:1 --headless --json", statusFailed, `{"ok":false,"error":"no Bikes server`},
		{"gravity solo --level nope --headless --json", statusFailed, `{"ok":false,"error":"there is no level`},
		{"gravity host --listen 127.0.0.1:0 --headless --duration 10ms --json", statusFailed, `"completed":false`},
		{"smoke --server 127.0.0.1:1", statusFailed, "FAIL  server"},
	} {
		var output strings.Builder
		status := Main(strings.Fields("flipfire "+tc.line), &output, &output)
		if status != tc.status || !strings.Contains(output.String(), tc.wantOutput) {
			t.Errorf("%s: want status %d and %q; got %d and:\n%s", tc.line, tc.status, tc.wantOutput, status, &output)
		}
	}
}
