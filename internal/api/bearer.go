package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/noderoll/noderoll/internal/access"
)

type principalKey struct{}

func (s *server) authenticate(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token := bearerToken(r.Header.Get("Authorization"))
		if token == "" {
			writeProblem(w, problem(http.StatusUnauthorized, "send the header Authorization: Bearer TOKEN, with a token from noderoll token create"))
			return
		}
		// This is every request's first read, so it is where a silent database shows.
		read, cancel := context.WithTimeout(r.Context(), s.readTimeout)
		p, err := s.svc.TokenPrincipal(read, token)
		cancel()
		if err != nil {
			writeProblem(w, s.problemFor(r.Context(), err))
			return
		}
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), principalKey{}, p)))
	})
}

func bearerToken(header string) string {
	scheme, token, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

func principalOf(ctx context.Context) access.Principal {
	p, _ := ctx.Value(principalKey{}).(access.Principal)
	return p
}
