package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

const webhookSecret = "whsec_c2lnbmluZy1rZXktb2YtdGhlLXRlc3RzLW9ubHk="

type heard struct{ id, event string }

// receiver verifies and reports each request, and then answers as told.
func (s shell) receiver(answer http.HandlerFunc) (url string, requests <-chan heard) {
	verifier, err := standardwebhooks.NewWebhook(webhookSecret)
	s.check(err)
	all := make(chan heard, 1000)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var payload struct{ Type string }
		if err := verifier.Verify(body, r.Header); err != nil || json.Unmarshal(body, &payload) != nil {
			s.Errorf("%s: %v", body, err)
		}
		all <- heard{r.Header.Get("webhook-id"), payload.Type}
		answer(w, r)
	}))
	s.Cleanup(server.Close)
	return server.URL + "/hunter2", all
}

func (s shell) postAs(token, url, body string) {
	s.Helper()
	request, err := http.NewRequestWithContext(s.Context(), http.MethodPost, url, strings.NewReader(body))
	s.check(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := http.DefaultClient.Do(request)
	s.check(err)
	s.check(response.Body.Close())
	if response.StatusCode/100 != 2 {
		s.Fatalf("%s answered %s", url, response.Status)
	}
}

func TestServeTellsLiveReceiversDespiteDeadOnesAndAKill(t *testing.T) {
	s := newShell(t)
	database := storetest.Open(t, pgtest.URL(t))
	liveURL, live := s.receiver(func(http.ResponseWriter, *http.Request) {})
	hangingURL, hanging := s.receiver(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	deadURL, _ := s.receiver(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	s = s.withFile(fmt.Sprintf(`
clusters: [{name: prod}]
webhooks:
- {name: live, url: %s, secret_env: HOOK_SECRET, events: [token.created]}
- {name: hanging, url: %s, secret_env: HOOK_SECRET, events: [freeze], clusters: [prod]}
- {name: dead, url_env: DEAD_URL, secret: %s, events: [freeze]}
`, liveURL, hangingURL, webhookSecret)).with("NODEROLL_DATABASE_URL="+database.URL, "DEBUG=true")
	hears := func(requests <-chan heard, event string) heard {
		t.Helper()
		got := storetest.Receive(t, requests)
		s.contains(got.event, event)
		return got
	}

	// This command has no secrets, and no server runs yet.
	stdout, _ := s.start("token", "create", "--name=admin", "--role=admin").exits(0)
	token := strings.TrimSpace(stdout)
	s.refuses("webhooks[0].secret_env: HOOK_SECRET is not set", "serve")
	s = s.with("HOOK_SECRET="+webhookSecret, "DEAD_URL="+deadURL)
	first := s.start("serve")
	api := first.url() + "/api/v1"
	hears(live, "token.created")

	s.postAs(token, api+"/freeze", `{"cluster": "prod", "reason": "sale"}`)
	begun := hears(hanging, "freeze.set")
	for deadline := time.Now().Add(patience); !strings.Contains(s.get(api+"/deliveries", token, http.StatusOK), "hung up without answering"); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the dead receiver's delivery is not listed")
		}
	}
	shown := s.get(api+"/destinations", token, http.StatusOK) + s.get(api+"/deliveries", token, http.StatusOK) + s.get(api+"/audit", token, http.StatusOK)
	s.contains(shown, `"name":"webhook:dead","condition":"failing"`, `"action":"freeze.set","cluster":"prod"`, "webhooks.dead.events")

	s.check(first.cmd.Process.Kill())
	_, log := first.exits(-1)
	// Time passes: the dead replica's attempt is overdue, and its lead has lapsed.
	database.SQL("UPDATE river_job SET attempted_at = attempted_at - interval '2m'; DELETE FROM river_leader")
	second := s.start("serve")
	second.url()
	if again := hears(hanging, "freeze.set"); again != begun {
		t.Errorf("sent %v, then %v", begun, again)
	}
	s.check(second.cmd.Process.Signal(syscall.SIGTERM))
	_, laterLog := second.exits(0)

	s.contains(log, "deliveries have begun to fail", "webhook:dead")
	var stored string
	database.SQL("SELECT string_agg(j::text || d::text, '') FROM river_job j, destinations d", &stored)
	for _, secret := range []string{"hunter2", webhookSecret[len("whsec_"):], strings.TrimSuffix(deadURL, "/hunter2")} {
		if all := shown + log + laterLog + stored; strings.Contains(all, secret) {
			t.Errorf("%s is in:\n%s", secret, all)
		}
	}
}

func TestABrokenFileStopsNoRevocation(t *testing.T) {
	s := newShell(t).with("NODEROLL_DATABASE_URL=" + pgtest.URL(t))
	s.token("leaked")
	_, stderr := s.withFile("webhooks: [").start("token", "revoke", "1").exits(0)
	s.contains(stderr, "no webhook will hear of this command")
}
