package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/referee"
)

// The types below are the REST API as a client reads it, and not the server's own.

type list[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next"`
}

type rolloutJSON struct {
	ID        int64    `json:"id"`
	Cluster   string   `json:"cluster"`
	State     string   `json:"state"`
	Digest    string   `json:"plan_digest"`
	Summary   string   `json:"summary"`
	Leftovers []string `json:"leftovers"`
	Owed      []string `json:"owed"`
}

func (r rolloutJSON) path() string { return fmt.Sprint("/rollouts/", r.ID) }

func (r rolloutJSON) declared() referee.Declared {
	return referee.Declared{Leftovers: r.Leftovers, Owed: r.Owed}
}

type groupJSON struct {
	Cluster  string `json:"cluster"`
	Name     string `json:"name"`
	Outdated int    `json:"outdated"`
	Current  int    `json:"current"`
	Error    string `json:"error"`
	Notice   string `json:"notice"`
}

type eventJSON struct {
	Action string `json:"action"`
	Reason string `json:"reason"`
	Actor  struct {
		Name string `json:"name"`
	} `json:"actor"`
}

func (s *stage) createToken() {
	s.Helper()
	token, err := s.noderoll.Token(s.Context(), "pipeline")
	s.must(err)
	s.token = token
}

func (s *stage) call(method, path string, body io.Reader, wantStatus int) []byte {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), method, s.noderoll.URL+"/api/v1"+path, body)
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Content-Type", "application/json")
	// A connection must not be kept for after a restart.
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	defer func() { s.must(response.Body.Close()) }()
	answer, err := io.ReadAll(response.Body)
	s.must(err)
	if response.StatusCode != wantStatus {
		s.Fatalf("%s %s: got %s, want %d: %s", method, path, response.Status, wantStatus, answer)
	}
	return answer
}

func get[T any](s *stage, path string) (value T) {
	s.Helper()
	s.must(json.Unmarshal(s.call(http.MethodGet, path, nil, http.StatusOK), &value))
	return value
}

func (s *stage) post(path string, fields map[string]string, wantStatus int) {
	s.Helper()
	body, err := json.Marshal(fields)
	s.must(err)
	s.call(http.MethodPost, path, bytes.NewReader(body), wantStatus)
}

// awaitPlan returns the lab's plan that awaits approval, once it is not the one given.
func (s *stage) awaitPlan(not rolloutJSON) (plan rolloutJSON) {
	s.Helper()
	s.until("a plan awaits approval", func() bool {
		plans := get[list[rolloutJSON]](s, "/rollouts?state=awaiting_approval&cluster="+lab.Cluster).Items
		if len(plans) > 0 {
			plan = plans[0]
		}
		return len(plans) > 0 && plan.ID != not.ID
	})
	return plan
}

func (s *stage) awaitState(r rolloutJSON, state string) rolloutJSON {
	s.Helper()
	s.until("the rollout is "+state, func() bool {
		r = get[rolloutJSON](s, r.path())
		return r.State == state
	})
	return r
}

// history returns a rollout's audit events by action.
func (s *stage) history(r rolloutJSON) map[string][]eventJSON {
	s.Helper()
	events := map[string][]eventJSON{}
	for cursor := ""; ; {
		page := get[list[eventJSON]](s, fmt.Sprintf("/audit?rollout=%d&cursor=%s", r.ID, cursor))
		for _, event := range page.Items {
			events[event.Action] = append(events[event.Action], event)
		}
		if cursor = page.Next; cursor == "" {
			return events
		}
	}
}

// wantAudited checks that each call that the outside world saw has a stored intent.
func (s *stage) wantAudited(r rolloutJSON) {
	s.Helper()
	history, seen := s.history(r), s.effort()
	for action, calls := range map[string]int{
		"pod.evict": seen.Evictions, "instance.enter_standby": seen.Surges, "instance.terminate": seen.Terminations,
	} {
		if stored := len(history[action+".intent"]); stored < calls {
			s.Errorf("%s was called %d times, and the audit log has %d intents", action, calls, stored)
		}
	}
}
