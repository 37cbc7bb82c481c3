package slack

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/slack/slacktest"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// refusing has Slack refuse methods with those codes, and take the others.
func (w *world) refusing(codes map[string]string) {
	w.slack.Intercept(func(method string, answer http.ResponseWriter) bool {
		return codes[method] != "" && must(fmt.Fprintf(answer, `{"ok": false, "error": %q}`, codes[method])) > 0
	})
}

func TestAMessageInAnArchivedChannelMovesToTheNewOne(t *testing.T) {
	w := newWorld(t)
	r := w.add("prod", rollout.Running)
	w.deliver(r)
	w.refusing(map[string]string{"chat.update": "is_inactive"})
	w.settings.Channels["prod"] = slacktest.OtherChannel
	w.change(r, "", pauseInTrouble("no replacement joined"))
	w.deliver(r)
	if m := w.slack.Await("Paused by noderoll"); m.Channel != slacktest.OtherChannel || w.slack.Await("needs attention").Thread != m.TS {
		t.Errorf("got %+v", w.slack.Messages())
	}
}

func TestAMessageIsUpdatedAgainOnceTheAppIsBackInItsChannel(t *testing.T) {
	w := newWorld(t)
	r := w.add("prod", rollout.AwaitingApproval)
	w.deliver(r)
	w.refusing(map[string]string{"chat.update": "channel_not_found", "chat.postMessage": "channel_not_found"})
	w.change(r, "", func(r *rollout.Rollout) {
		r.State, r.EndedAt, r.Stop = rollout.Rejected, time.Now(), &rollout.Stop{By: audit.System()}
	})
	if err := w.Deliver(t.Context(), noticeOf(r, "rollout.rejected")); err == nil {
		t.Fatal("it counts as delivered")
	}
	w.refusing(nil)
	w.wantButtons(w.want(w.deliver(r), "Rejected"))
}

func TestAFaultInOneMessageDoesNotEndTheProcess(t *testing.T) {
	w := newWorld(t)
	r, sound := w.add("prod", rollout.Running), w.auth
	w.auth = nil
	err := w.refresh(t.Context(), store.RolloutRef{ID: r.ID, Cluster: "prod"}, audit.Event{})
	if err == nil || strings.Contains(err.Error(), "goroutine") || !strings.Contains(w.logged.String(), "nil pointer") {
		t.Fatalf("got %v, and the log has: %s", err, w.logged)
	}
	w.auth = sound
	w.deliver(r)
}

func TestAPlanThatOnlyWaitsIsLookedAtSeldom(t *testing.T) {
	w := newWorld(t)
	w.pace.idle = time.Hour
	r := w.add("prod", rollout.AwaitingApproval)
	const resting = "slack_messages WHERE due_at > now() + interval '30 minutes'"
	w.deliver(r)
	w.deliver(w.add("bank", rollout.Running))
	w.wantCount(0, resting)
	w.db.Foresee(r, storetest.Forecast(r))
	w.deliver(r)
	w.wantCount(1, resting)
}

func TestAChannelThatIsHeldBackDoesNotStopTheOthersProgress(t *testing.T) {
	w := newWorld(t)
	w.add("bank", rollout.Running)
	r := w.add("prod", rollout.Running)
	w.db.SQL("INSERT INTO slack_rates (name, barred_until) VALUES ('chat.postMessage in " + slacktest.OtherChannel + "', now() + interval '1 hour')")
	w.deliver(r)
	w.change(r, "", func(r *rollout.Rollout) { r.Nodes[0].Step = rollout.Replaced })
	w.db.SQL("INSERT INTO slack_messages (rollout_id, held_until, due_at) VALUES (1, now(), now() - interval '1 minute')")
	w.db.SQL("UPDATE slack_messages SET due_at = now() WHERE rollout_id = 2")
	for range 2 {
		w.sweepOnce(t.Context())
	}
	w.want(w.slack.Messages()[0], "Running: 1 of 2")
}

func TestAReplicaThatStopsDuringAPostLeavesNoSecondMessage(t *testing.T) {
	w := newWorld(t)
	w.pace.grace = time.Hour
	r := w.add("prod", rollout.Running)
	ctx, stop := context.WithCancel(t.Context())
	w.slack.Intercept(func(string, http.ResponseWriter) bool { stop(); return false })
	w.sweep(ctx)
	w.wantCount(1, "slack_messages WHERE ts <> ''")
	w.replica(provider).deliver(r)
	if all := w.slack.Messages(); len(all) != 1 {
		t.Errorf("got %v", all)
	}
}
