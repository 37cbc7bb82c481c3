package api

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/noderoll/noderoll/internal/service"
)

// NewWithTimes is New with other times for its streams.
func NewWithTimes(svc *service.Service, publicURL string, log *slog.Logger, heartbeat, readTimeout time.Duration) http.Handler {
	s := newServer(svc, publicURL, log)
	s.heartbeat, s.readTimeout = heartbeat, readTimeout
	return s.handler()
}
