package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/internal/audit"
)

const webhookSecret = "whsec_c2lnbmluZy1rZXktb2YtdGhlLXRlc3RzLW9ubHk="

type webhookJSON struct {
	Type string
	Data struct {
		Event   audit.Event
		Rollout struct{ State, Summary, URL string }
	}
}

// webhookTo is an entry of the configuration, for a receiver that lasts as long as the test.
func (s *stage) webhookTo(name string, receive http.HandlerFunc) string {
	receiver := httptest.NewServer(receive)
	s.Cleanup(receiver.Close)
	return fmt.Sprintf(`- {name: %s, url: %q, secret: %q, events: ["*"]}`, name, receiver.URL, webhookSecret)
}

func TestAWebhookHearsAWholeRolloutBesideDeadOnes(t *testing.T) {
	s := newStage(t, lab.Shop())
	verifier, err := standardwebhooks.NewWebhook(webhookSecret)
	s.must(err)
	var heard sync.Map
	s.serve(lab.Settings{More: "webhooks:\n" + strings.Join([]string{
		s.webhookTo("dead", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }),
		s.webhookTo("hanging", func(http.ResponseWriter, *http.Request) { <-t.Context().Done() }),
		s.webhookTo("live", func(_ http.ResponseWriter, r *http.Request) {
			body, err := io.ReadAll(r.Body)
			if err != nil {
				return // The test is over, and noderoll with it.
			}
			var got webhookJSON
			if err := verifier.Verify(body, r.Header); err != nil || json.Unmarshal(body, &got) != nil {
				t.Errorf("%s: %v", body, err)
			}
			heard.Store(got.Data.Event.ID, got)
		}),
	}, "\n")})
	plan := s.awaitPlan(rolloutJSON{})
	s.approve(plan)
	s.wantEnd(plan, "succeeded")

	var last webhookJSON
	for _, event := range slices.Backward(get[list[audit.Event]](s, fmt.Sprint("/audit?limit=500&rollout=", plan.ID)).Items) {
		s.until("the webhook hears of "+event.Action, func() bool {
			got, found := heard.Load(event.ID)
			last, _ = got.(webhookJSON)
			return found
		})
		if last.Data.Event != event || last.Type != event.Action || !slices.Contains(audit.ClusterActions(), last.Type) {
			t.Errorf("for %+v it heard %+v", event, last)
		}
	}
	if r := last.Data.Rollout; last.Type != "rollout.succeeded" || r.State != "succeeded" || r.URL != s.noderoll.URL+plan.path() || r.Summary == "" {
		t.Errorf("the last that it heard is %+v", last)
	}
}
