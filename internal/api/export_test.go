package api

import (
	"log/slog"
	"net/http"
	"time"

	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/service"
)

// NewWithTimes is New with other times for its streams.
func NewWithTimes(svc *service.Service, a *auth.Auth, log *slog.Logger, heartbeat, readTimeout time.Duration) http.Handler {
	s := newServer(svc, a, log)
	s.heartbeat, s.readTimeout = heartbeat, readTimeout
	return s.handler()
}
