package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/e2e/referee"
	"github.com/noderoll/noderoll/internal/api/apitest"
)

// The types below are the REST API as a client reads it, and not the server's own.

type list[T any] struct {
	Items []T    `json:"items"`
	Next  string `json:"next"`
}

type rolloutJSON struct {
	referee.Rollout
	Cluster   string         `json:"cluster"`
	Summary   string         `json:"summary"`
	Blockers  []obstacleJSON `json:"blockers"`
	WaitingOn []obstacleJSON `json:"waiting_on"`
	Forecast  struct {
		Warnings  []obstacleJSON `json:"warnings"`
		Rehearsal rehearsalJSON  `json:"rehearsal"`
	} `json:"forecast"`
	TimeLeft *float64 `json:"time_left_seconds"`
}

// rehearsalJSON is zero until there has been one.
type rehearsalJSON struct {
	At       time.Time `json:"at"`
	Outcome  string    `json:"outcome"`
	Duration float64   `json:"duration_seconds"`
	Replaced int       `json:"replaced"`
	Timings  []struct {
		Timings []struct {
			Samples int `json:"samples"`
		} `json:"timings"`
	} `json:"timings"`
}

func (r rolloutJSON) path() string { return fmt.Sprint("/rollouts/", r.ID) }

// obstacleJSON is a blocker, a wait or a warning.
type obstacleJSON struct {
	Code       string    `json:"code"`
	Subject    string    `json:"subject"`
	Message    string    `json:"message"`
	Remedy     string    `json:"remedy"`
	InstanceID string    `json:"instance_id"`
	Deadline   time.Time `json:"deadline"`
}

type groupJSON struct {
	Cluster  string `json:"cluster"`
	Name     string `json:"name"`
	Outdated int    `json:"outdated"`
	Current  int    `json:"current"`
	Error    string `json:"error"`
	Notice   string `json:"notice"`
}

func (s *stage) request(method, url string, body io.Reader) *http.Request {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), method, url, body)
	s.must(err)
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Header.Set("Content-Type", "application/json")
	// A connection must not be kept for after a restart.
	request.Close = true
	return request
}

// roundTrip holds each answer of the REST API to its OpenAPI document.
func (s *stage) roundTrip(request *http.Request) (*http.Response, error) {
	return apitest.Check(http.DefaultTransport, s.Error).RoundTrip(request)
}

func (s *stage) send(request *http.Request, wantStatus int) []byte {
	s.Helper()
	response, err := s.roundTrip(request)
	s.must(err)
	defer func() { s.must(response.Body.Close()) }()
	answer, err := io.ReadAll(response.Body)
	s.must(err)
	if response.StatusCode != wantStatus {
		s.Fatalf("%s %s: got %s, want %d: %s", request.Method, request.URL, response.Status, wantStatus, answer)
	}
	return answer
}

func (s *stage) call(method, path string, body io.Reader, wantStatus int) []byte {
	s.Helper()
	return s.send(s.request(method, s.noderoll.URL+"/api/v1"+path, body), wantStatus)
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

func (s *stage) approve(r rolloutJSON) {
	s.Helper()
	s.post(r.path()+"/approve", map[string]string{"plan_digest": r.Digest, "reason": "weekly job"}, http.StatusOK)
}

// tell skips, retries or overrides the node that has an obstacle.
func (s *stage) tell(r rolloutJSON, verb string, o obstacleJSON, reason string) {
	s.Helper()
	fields := map[string]string{"reason": reason}
	if verb == "override" {
		fields["code"], fields["subject"] = o.Code, o.Subject
	}
	s.post(r.path()+"/nodes/"+o.InstanceID+"/"+verb, fields, http.StatusOK)
}

// awaitPlan returns the lab's plan that awaits approval, once it is not the one given.
func (s *stage) awaitPlan(not rolloutJSON) rolloutJSON {
	s.Helper()
	var plans []rolloutJSON
	s.until("a plan awaits approval", func() bool {
		plans = get[list[rolloutJSON]](s, "/rollouts?state=awaiting_approval&cluster="+lab.Cluster).Items
		return len(plans) > 0 && plans[0].ID != not.ID
	})
	return get[rolloutJSON](s, plans[0].path())
}

// await reads a rollout until it is as wanted, and gives up if it ends otherwise.
func (s *stage) await(r rolloutJSON, what string, wanted func(rolloutJSON) bool) rolloutJSON {
	s.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(beat) {
		if r = get[rolloutJSON](s, r.path()); wanted(r) {
			return r
		}
		if time.Now().After(deadline) || slices.Contains([]string{"succeeded", "partial", "aborted", "superseded"}, r.State) {
			s.Fatalf("waited in vain until the rollout %s. It is %+v", what, r)
		}
	}
}

func (s *stage) awaitState(r rolloutJSON, state string) rolloutJSON {
	s.Helper()
	return s.await(r, "is "+state, func(r rolloutJSON) bool { return r.State == state })
}

func (s *stage) awaitStep(r rolloutJSON, instanceID, step string) {
	s.Helper()
	s.await(r, "has "+instanceID+" as "+step, func(r rolloutJSON) bool {
		return slices.ContainsFunc(r.Nodes, func(n referee.Node) bool { return n.InstanceID == instanceID && n.Step == step })
	})
}

// awaitObstacle returns the blocker, wait or warning that has the code and all the words.
func (s *stage) awaitObstacle(r rolloutJSON, code string, words ...string) (found obstacleJSON) {
	s.Helper()
	s.await(r, fmt.Sprintf("shows %s with %q", code, words), func(r rolloutJSON) bool {
		return slices.ContainsFunc(slices.Concat(r.Blockers, r.WaitingOn, r.Forecast.Warnings), func(o obstacleJSON) bool {
			found = o
			return o.Code == code && !slices.ContainsFunc(words, func(w string) bool { return !strings.Contains(o.Message, w) })
		})
	})
	return found
}

// events returns the audit events that a query finds, oldest first.
func (s *stage) events(query string) (events []referee.Event) {
	s.Helper()
	for cursor := ""; ; {
		page := get[list[referee.Event]](s, "/audit?limit=500&cursor="+cursor+"&"+query)
		if events, cursor = append(events, page.Items...), page.Next; cursor == "" {
			slices.Reverse(events)
			return events
		}
	}
}

func (s *stage) account() referee.Account {
	s.Helper()
	account := referee.Account{Events: s.events("cluster=" + lab.Cluster)}
	for _, r := range slices.Backward(get[list[rolloutJSON]](s, "/rollouts?cluster="+lab.Cluster).Items) {
		account.Rollouts = append(account.Rollouts, get[rolloutJSON](s, r.path()).Rollout)
	}
	return account
}
