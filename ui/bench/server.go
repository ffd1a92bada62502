package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// server is flipfire serve in a process of its own, so that its CPU and memory are its alone.
type server struct {
	ssh, metricsURL string
	stop            func()
}

var doorLine = regexp.MustCompile(`ssh -p (\d+)|(http://\S+)`)

func startServer(ctx context.Context, program string) (*server, error) {
	data, err := os.MkdirTemp("", "flipfire-bench")
	if err != nil {
		return nil, err
	}
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, "serve", "--data", data, "--listen", "off",
		"--ssh", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--max-players", "0", "--max-per-address", "0")
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "FLIPFIRE_") })
	s := &server{stop: func() {
		kill()
		_, _ = cmd.Wait(), os.RemoveAll(data)
	}}
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	for lines := bufio.NewScanner(output); err == nil && lines.Scan(); {
		if door := doorLine.FindStringSubmatch(lines.Text()); door != nil && door[1] != "" {
			s.ssh = "127.0.0.1:" + door[1]
		} else if door != nil {
			s.metricsURL = door[2]
			return s, nil
		}
	}
	s.stop()
	return nil, errors.Join(errors.New("the server to measure did not start"), err)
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
	value := func(name string) float64 {
		for _, metric := range families[name].GetMetric() {
			return metric.GetCounter().GetValue() + metric.GetGauge().GetValue()
		}
		return 0 // memory, on macOS
	}
	if err != nil {
		return usage{}, fmt.Errorf("the server's metrics: %w", err)
	}
	return usage{
		value("process_cpu_seconds_total"), value("process_resident_memory_bytes"), value("flipfire_ticks_total"), value("flipfire_late_ticks_total"),
	}, nil
}
