package e2e

import (
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/referee"
)

// traffic counts noderoll's requests at its gate. Unlike the referee it holds none up.
type traffic struct {
	mu sync.Mutex
	counts
}

type counts struct {
	// kubernetes is by verb, with evictions apart from other creations.
	kubernetes             map[string]int
	awsReads, terminations int
	lastTermination        time.Time
}

func (t *traffic) filter(via lab.Route, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if via.ToAWS {
			// Counted once it is answered.
			defer t.countAWS(r.FormValue("Action"))
		} else {
			t.countKubernetes(verbOf(r))
		}
		next.ServeHTTP(w, r)
	})
}

func (t *traffic) countAWS(action string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if strings.HasPrefix(action, "Describe") {
		t.awsReads++
	} else if action == string(referee.Terminate) {
		t.terminations, t.lastTermination = t.terminations+1, time.Now()
	}
}

func (t *traffic) countKubernetes(verb string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.kubernetes[verb]++
}

func (t *traffic) reset() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts = counts{kubernetes: map[string]int{"watch": 0, "list": 0, "get": 0, "patch": 0, "evict": 0}}
}

func (t *traffic) soFar() counts {
	t.mu.Lock()
	defer t.mu.Unlock()
	c := t.counts
	c.kubernetes = maps.Clone(c.kubernetes)
	return c
}

func verbOf(r *http.Request) string {
	// After the group and version, a path alternates between a resource and a name.
	_, path, _ := strings.Cut(r.URL.Path, "/v1/")
	switch {
	case strings.HasSuffix(path, "/eviction"):
		return "evict"
	case r.Method != http.MethodGet:
		return strings.ToLower(r.Method)
	case r.URL.Query().Get("watch") == "true":
		return "watch"
	case strings.Count(path, "/")%2 == 0:
		return "list"
	}
	return "get"
}
