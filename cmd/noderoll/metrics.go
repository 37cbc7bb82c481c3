package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
)

// listenForScrapes returns nil for an empty address.
func listenForScrapes(address string) (net.Listener, error) {
	if address == "" {
		return nil, nil
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; set NODEROLL_METRICS_LISTEN to a free port of this host, like :9090", err)
	}
	return listener, nil
}

// serveScrapes serves the metrics' own port, if they have one. Its failure stops no rollout.
func (s server) serveScrapes(ctx context.Context) {
	if s.scrapes == nil {
		return
	}
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", s.metrics.Open())
	slog.Info("serving the metrics with no token", "url", localURL(s.scrapes)+"/metrics")
	if err := serveHTTP(ctx, s.scrapes, mux); err != nil {
		slog.Error("the metrics' port has failed", "error", err)
	}
}

func (s server) clusterNames() []string {
	names := make([]string, len(s.targets))
	for i, target := range s.targets {
		names[i] = target.Name
	}
	return names
}
