package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// server is flipfire serve in a process of its own, so that its CPU and memory do not include the load's.
type server struct {
	sshAddr, metricsURL string
	// stop kills the process and deletes its data.
	stop func()
}

var errNotStarted = errors.New("the server to measure did not start")

// The server prints these at its start, in this order.
var (
	sshPortPattern    = regexp.MustCompile(`ssh -p (\d+)`)
	metricsURLPattern = regexp.MustCompile(`http://\S+`)
)

// startServer returns a server with no limits on players, once it listens on loopback. The caller must stop it.
func startServer(ctx context.Context, program string) (*server, error) {
	dataDir, err := os.MkdirTemp("", "flipfire-bench")
	if err != nil {
		return nil, err
	}
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, "serve", "--data", dataDir, "--listen", "off",
		"--ssh", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--max-players", "0", "--max-per-address", "0")
	isSetting := func(variable string) bool { return strings.HasPrefix(variable, "FLIPFIRE_") }
	cmd.Env = slices.DeleteFunc(os.Environ(), isSetting)
	s := &server{stop: func() {
		kill()
		_ = cmd.Wait()
		_ = os.RemoveAll(dataDir)
	}}
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil || !s.readAddresses(output) {
		s.stop()
		return nil, errors.Join(errNotStarted, err)
	}
	return s, nil
}

// readAddresses takes the server's addresses from its output, and reports whether it got as far as the last.
func (s *server) readAddresses(output io.Reader) bool {
	lines := bufio.NewScanner(output)
	for s.metricsURL == "" && lines.Scan() {
		if match := sshPortPattern.FindStringSubmatch(lines.Text()); match != nil {
			s.sshAddr = "127.0.0.1:" + match[1]
		}
		s.metricsURL = metricsURLPattern.FindString(lines.Text())
	}
	return s.metricsURL != ""
}

// usage is the server's counters at one moment.
type usage struct{ cpuSeconds, residentBytes, ticks, lateTicks float64 }

func (s *server) usage() (usage, error) {
	response, err := http.Get(s.metricsURL)
	if err != nil {
		return usage{}, err
	}
	defer response.Body.Close()
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(response.Body)
	if err != nil {
		return usage{}, fmt.Errorf("the server's metrics: %w", err)
	}
	value := func(name string) float64 {
		metrics := families[name].GetMetric()
		if len(metrics) == 0 { // as for memory on macOS
			return 0
		}
		return metrics[0].GetCounter().GetValue() + metrics[0].GetGauge().GetValue() // it is one of the two
	}
	return usage{
		cpuSeconds:    value("process_cpu_seconds_total"),
		residentBytes: value("process_resident_memory_bytes"),
		ticks:         value("flipfire_ticks_total"),
		lateTicks:     value("flipfire_late_ticks_total"),
	}, nil
}
