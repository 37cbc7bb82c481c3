package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/e2e/lab"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/slack/slacktest"
)

func TestARolloutThroughSlack(t *testing.T) {
	s, slack := newStage(t, lab.Shop()), slacktest.New(t)
	s.serve(lab.Settings{More: fmt.Sprintf("slack: {channel: rollouts, api_url: %q, bot_token: %s, app_token: %s, signing_secret: %s}",
		slack.APIURL, slacktest.BotToken, slacktest.AppToken, slacktest.SigningSecret)})
	overSocket, overHTTP := slack.User("oncall", ""), slack.User("oncall", s.noderoll.URL+"/slack/requests")
	want := func(m slacktest.Message, parts ...string) {
		t.Helper()
		if t.Logf("Slack shows:\n%s", m); !m.Has(parts...) {
			t.Fatalf("want %q", parts)
		}
	}

	stale := slack.Await("Rollout 1 in lab", "Awaiting approval")
	want(overSocket.Press(stale, "Approve"), "not linked")
	var code struct{ Code string }
	s.must(json.Unmarshal(s.call(http.MethodPost, "/slack/codes", nil, http.StatusCreated), &code))
	want(overSocket.Type("link "+code.Code), "You now act as pipeline")

	version := s.lab.Cloud.Publish(lab.Group, sim.Image{})
	slack.Await("Rollout 1 in lab", "Superseded")
	plan := slack.Await("Rollout 2 in lab", "Awaiting approval", "Expected to succeed")
	want(plan, "6 nodes")
	want(overSocket.Press(stale, "Approve"), "superseded", "nothing was changed")
	want(overHTTP.Type("status"), "Rollout 2: Awaiting approval", "6 of 6 nodes outdated")
	s.wantNoWrites()
	r := s.awaitPlan(rolloutJSON{})

	s.lab.Hold(lab.Apps()...)
	want(overSocket.Press(plan, "Approve"), "Approved to replace")
	s.awaitMidDrain()
	running := slack.Await("Running", "In flight")
	want(running, "0 of 6")
	want(overHTTP.Press(running, "Pause"), "Paused by pipeline")
	s.lab.Hold()
	slack.Await("Paused by pipeline")
	want(overSocket.Type("resume 2 the shop’s fine"), "Running")

	s.wantEnd(r, "succeeded")
	s.wantAllReplaced(version)
	want(slack.Await("Succeeded"), "6 of 6 nodes replaced")
	posts := slices.DeleteFunc(slack.Messages(), func(m slacktest.Message) bool { return m.Thread != "" })
	if len(posts) != 2 || len(posts[0].Buttons)+len(posts[1].Buttons) > 0 {
		t.Errorf("want a message for each plan, with no buttons left; got %v", posts)
	}
	if log := string(s.call(http.MethodGet, "/audit?action=rollout.approved", nil, http.StatusOK)); !strings.Contains(log, `"channel":"slack"`) {
		t.Errorf("the approval is audited as %s", log)
	}
	for _, secret := range []string{slacktest.BotToken, slacktest.AppToken, slacktest.SigningSecret, code.Code, "/respond/"} {
		if strings.Contains(s.noderoll.Tail(1<<20), secret) {
			t.Errorf("%s is in the log", secret)
		}
	}
}
