package bench

import (
	"context"
	"fmt"
	"time"
)

// warmUp covers the countdown of the first round.
const warmUp = 2 * time.Second

// sample is the state of a loaded server, and what its Bikes players have been sent, at one moment.
type sample struct {
	usage
	at            time.Time
	frames, bytes int64
}

func takeSample(s *server, counters *outputCounters) (sample, error) {
	usage, err := s.usage()
	return sample{usage: usage, at: time.Now(), frames: counters.frames.Load(), bytes: counters.bytes.Load()}, err
}

// measureSSH loads a server with Bikes players, and times the keys of one more player in Gravity.
func measureSSH(ctx context.Context, o Options) ([]Figure, error) {
	s, err := startServer(ctx, o.Program)
	if err != nil {
		return nil, err
	}
	defer s.stop()
	idle, err := s.usage()
	if err != nil {
		return nil, err
	}
	var counters outputCounters
	for range o.SSHPlayers {
		player, err := s.connect("bikes", &counters)
		if err != nil {
			return nil, err
		}
		go player.playBikes()
	}
	probe, err := s.connect("gravity solo", new(outputCounters))
	if err != nil {
		return nil, err
	}
	time.Sleep(warmUp)

	before, err := takeSample(s, &counters)
	if err != nil {
		return nil, err
	}
	delays, err := probe.measureKeyDelays(ctx, o.Span)
	if err != nil {
		return nil, err
	}
	after, err := takeSample(s, &counters)
	if err != nil {
		return nil, err
	}

	playerSeconds := after.at.Sub(before.at).Seconds() * float64(o.SSHPlayers)
	frames := float64(after.frames - before.frames)
	bytes := float64(after.bytes - before.bytes)
	delay95 := delays[(len(delays)-1)*95/100]
	cpuMicroseconds := (after.cpuSeconds - before.cpuSeconds) * 1e6
	addedKiB := (after.residentBytes - idle.residentBytes) / 1024
	lateShare := (after.lateTicks - before.lateTicks) / max(1, after.ticks-before.ticks)
	prefix := fmt.Sprintf("SSH, %d players: ", o.SSHPlayers)
	return []Figure{
		{"ssh_frames", prefix + "frames with a change", frames / playerSeconds, "a second"},
		{"ssh_key_p95", prefix + "Tab to screen, 95th percentile", milliseconds(delay95), "ms"},
		{"ssh_bytes", prefix + "screen bytes to each", bytes / playerSeconds, "B/s"},
		{"ssh_cpu", prefix + "server CPU a frame", cpuMicroseconds / max(1, frames), "us"},
		{"ssh_memory", prefix + "server memory for each", addedKiB / float64(o.SSHPlayers+1), "KiB"},
		{"ssh_ticks_on_time", prefix + "ticks on time", 100 - 100*lateShare, "%"},
	}, nil
}
