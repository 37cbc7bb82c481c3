package api

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/noderoll/noderoll/internal/service"
)

// NewWithHeartbeat is New with another time between heartbeats.
func NewWithHeartbeat(svc *service.Service, publicURL string, log *slog.Logger, every time.Duration) http.Handler {
	s := newServer(svc, publicURL, log)
	s.heartbeat = every
	return s.handler()
}
