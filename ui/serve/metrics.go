package serve

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"flipfire/net/link"
)

func (s *Server) listenMetrics(ctx context.Context) error {
	if s.config.Metrics == "" {
		return nil
	}
	listener, err := s.config.Network.Listen(s.config.Metrics)
	if err != nil {
		return err
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(prometheus.CollectorFunc(s.collectMetrics), collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		s.bikesServer.Stats() // waits for the tick in progress, so a server that is stuck does not answer
		fmt.Fprintln(w, "ok")
	})
	httpServer := &http.Server{
		Handler:      routes,
		ReadTimeout:  5 * time.Second,
		WriteTimeout: 10 * time.Second,
		IdleTimeout:  time.Minute,
	}
	s.Metrics = link.AddrPort(listener.Addr())
	context.AfterFunc(ctx, func() { _ = httpServer.Close() })
	s.running.Go(func() { _ = httpServer.Serve(listener) }) // it returns only when closed
	return nil
}

func (s *Server) collectMetrics(out chan<- prometheus.Metric) {
	const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue
	stats := s.bikesServer.Stats()
	for _, metric := range []struct {
		name, help string
		kind       prometheus.ValueType
		value      float64
	}{
		{"players", "SSH and native players connected.", gauge, float64(s.limiter.Players())},
		{"bikes_players", "Players in Bikes rooms.", gauge, float64(stats.Players)},
		{"rooms", "Bikes rooms.", gauge, float64(stats.Rooms)},
		{"matches", "Bikes rooms with a match running.", gauge, float64(stats.Matches)},
		{"ticks_total", "Ticks of all rooms.", counter, float64(stats.Ticks)},
		{"late_ticks_total", "Ticks that ended after the next was due.", counter, float64(stats.LateTicks)},
		{
			"bad_packets_total", "Malformed messages, and datagrams with no good token.",
			counter, float64(stats.BadPackets),
		},
		{"panics_total", "Panics recovered in a room or a connection.", counter, float64(stats.Panics)},
		{"sent_bytes_total", "Payload sent to Bikes clients.", counter, float64(stats.BytesSent)},
	} {
		desc := prometheus.NewDesc("flipfire_"+metric.name, metric.help, nil, nil)
		out <- prometheus.MustNewConstMetric(desc, metric.kind, metric.value)
	}
}
