package slack

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/limit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/slack/slacktest"
)

func signed(at time.Time, body string) http.Header {
	return slacktest.Sign(slacktest.SigningSecret, at, body)
}

func (w *world) wantRefused(body string, header http.Header, status int, words string) {
	w.t.Helper()
	if got, text := w.slack.Post(w.url, body, header); got != status || !strings.Contains(text, words) || !strings.Contains(text, "nothing was changed") {
		w.t.Errorf("got %d %q, want %d with %q", got, text, status, words)
	}
}

func TestForgedAndStaleRequestsChangeNothing(t *testing.T) {
	w := newWorld(t)
	operator, r, now := w.member(access.Operator), w.add("prod", rollout.Running), time.Now()
	body, huge := operator.Command("pause 1").Body, strings.Repeat("a", largestRequest+1)
	redated := signed(now.Add(-time.Hour), body)
	redated["X-Slack-Request-Timestamp"] = signed(now, body)["X-Slack-Request-Timestamp"]
	for _, header := range []http.Header{{}, slacktest.Sign("guess", now, body), slacktest.Sign("", now, body), signed(now, operator.Command("help").Body), redated} {
		w.wantRefused(body, header, http.StatusUnauthorized, "not signed")
	}
	w.wantRefused(body, signed(now.Add(-6*time.Minute), body), http.StatusUnauthorized, "5 minutes")
	w.wantRefused(body, signed(now.Add(10*time.Minute), body), http.StatusUnauthorized, "5 minutes")
	w.wantRefused(huge, signed(now, huge), http.StatusRequestEntityTooLarge, "512 KiB")
	for _, odd := range []string{"", "%", "payload=%7B"} {
		w.wantRefused(odd, signed(now, odd), http.StatusBadRequest, "neither")
	}
	socketOnly := w.replica(provider)
	socketOnly.settings.SigningSecret = ""
	socketOnly.wantRefused(body, slacktest.Sign("", now, body), http.StatusNotFound, "only in Socket Mode")

	w.wantCount(1, "slack_requests") // That of the link.
	w.wantState(r, rollout.Running)
	w.want(operator.Type("pause 1"), "Paused")
}

func TestAReplayDoesNotPauseWhatWasSinceResumed(t *testing.T) {
	w := newWorld(t)
	approver, r := w.member(access.Approver), w.add("prod", rollout.Running)
	for _, pause := range []slacktest.Request{approver.Command("pause 1"), approver.Pressing(w.deliver(r), "Pause")} {
		header := signed(time.Now(), pause.Body)
		w.slack.Post(w.url, pause.Body, header)
		w.want(w.slack.Answer(pause, 1), "Paused")
		w.want(approver.Type("resume 1"), "Running")

		header.Set("X-Slack-Signature", "v0="+strings.ToUpper(header.Get("X-Slack-Signature")[3:]))
		w.wantRefused(pause.Body, header, http.StatusConflict, "this very request before")
		w.slack.Post(w.replica(provider).url, pause.Body, header)
		w.want(w.slack.Answer(pause, 2), "this very request before")
		w.wantState(r, rollout.Running)
	}
}

func TestARequestFromBeforeTheLinkCannotBeReplayedAfterIt(t *testing.T) {
	w := newWorld(t)
	r, abort := w.add("prod", rollout.Running), w.slack.User("operator", w.url).Command("abort 1")
	header := signed(time.Now(), abort.Body)
	w.slack.Post(w.url, abort.Body, header)
	w.want(w.slack.Answer(abort, 1), "not linked")
	w.member(access.Operator)
	w.slack.Post(w.replica(provider).url, abort.Body, header)
	w.want(w.slack.Answer(abort, 2), "this very request before")
	w.wantState(r, rollout.Running)
}

func TestSocketModeReconnectsAndIgnoresARedelivery(t *testing.T) {
	w := newWorld(t).running()
	approver, r := w.member(access.Approver), w.add("prod", rollout.Running)
	approver.RequestURL = ""
	pause := approver.Send(approver.Command("pause 1"))
	w.want(w.slack.Answer(pause, 1), "Paused")
	w.slack.Disconnect()
	w.want(approver.Type("resume 1"), "Running")
	w.seen.Purge() // As if it came to another replica.
	w.want(w.slack.Answer(approver.Send(pause), 2), "this very request before")
	w.wantState(r, rollout.Running)
}

func TestStrangersChangeAndSeeNothing(t *testing.T) {
	w := newWorld(t)
	admin := w.signIn("admin", access.Admin)
	r := w.add("prod", rollout.AwaitingApproval)
	plan, foreigner := w.deliver(r), w.linkedTo("admin", admin)
	foreigner.Team = "T0AWAY"
	for words, u := range map[string]slacktest.User{"not linked": w.slack.User("stranger", w.url), "only from the Slack workspace": foreigner} {
		w.want(u.Press(plan, "Approve"), words, "nothing was changed")
		for _, text := range []string{"approve 1 " + r.Digest, "show 1", "status", "unlink"} {
			if answer := w.want(u.Type(text), words); answer.Has("prod") {
				t.Errorf("a stranger learnt: %s", answer)
			}
		}
	}
	w.want(foreigner.Type("link "+w.codeOf(admin)), "only from the Slack workspace")
	w.wantCount(1, "slack_links")
	w.wantState(r, rollout.AwaitingApproval)
}

// The database is let go only after every acknowledgement, so none can have waited for it.
func TestRequestsAreAcknowledgedWhileTheDatabaseIsStuck(t *testing.T) {
	w := newWorld(t)
	w.work = newCrew(2)
	w.running()
	overHTTP, r := w.member(access.Operator), w.add("prod", rollout.Running)
	overSocket := overHTTP
	overSocket.RequestURL = ""
	w.work.slots <- struct{}{} // Both are to be had only once the link's request has ended.
	w.work.slots <- struct{}{}
	<-w.work.slots
	<-w.work.slots
	conn := must(pgx.Connect(t.Context(), w.db.URL))
	must(conn.Exec(t.Context(), "BEGIN; LOCK TABLE slack_requests"))

	show, pause := overHTTP.Send(overHTTP.Command("show 1")), overSocket.Send(overSocket.Command("pause 1"))
	w.want(overHTTP.Type("abort 1"), "busy", "nothing was changed")
	w.wantState(r, rollout.Running)
	if err := conn.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	w.want(w.slack.Answer(show, 1), "Rollout 1 in prod")
	w.want(w.slack.Answer(pause, 1), "Paused")
}

func TestAFloodIsLimitedForItsSenderAlone(t *testing.T) {
	w := newWorld(t)
	w.limits = limit.New(limit.Sizes{Changes: limit.Rate{PerSecond: 0.001, Burst: 2}, Failures: limit.Rate{PerSecond: 0.001, Burst: 1}})
	operator, r := w.member(access.Operator), w.add("prod", rollout.Running)
	w.want(operator.Type("help"), "Commands")
	w.want(operator.Type("pause 1"), "You have asked for more than")
	w.wantState(r, rollout.Running)
	w.wantRefused("", http.Header{}, http.StatusUnauthorized, "not signed")
	w.wantRefused("", http.Header{}, http.StatusTooManyRequests, "not signed")
	w.want(w.member(access.Approver).Type("pause 1"), "Paused")
}

func TestAnAnswerFallsBackAndItsAddressStaysSecret(t *testing.T) {
	w := newWorld(t)
	w.slack.Intercept(func(method string, _ http.ResponseWriter) bool {
		if method == "response_url" {
			panic(http.ErrAbortHandler)
		}
		return false
	})
	u := w.slack.User("viewer", w.url)
	help := u.Send(u.Command("help"))
	w.want(u.Ephemeral(), "Commands")

	w.answer(t.Context(), request{responseURL: help.ResponseURL, channelID: "C0PRIVATE"}, say("Hello."), false)
	if log := w.logged.String(); !strings.Contains(log, "cannot answer") || strings.Contains(log, must(url.Parse(help.ResponseURL)).Path) {
		t.Errorf("the log has: %s", log)
	}
}

// This only compares addresses.
func TestAnswersGoOnlyToSlack(t *testing.T) {
	t.Parallel()
	const hosted, standIn = "https://slack.example/api/", "http://127.0.0.1:1/api/"
	for _, c := range []struct {
		api, address string
		allowed      bool
	}{
		{hosted, "https://hooks.slack.com/commands/1", true}, {hosted, "https://slack.example/1", true}, {standIn, "http://127.0.0.1:2/1", true},
		{hosted, "http://hooks.slack.com/1", false}, {hosted, "https://hooks.slack.com.evil.example/", false}, {hosted, "https://hooks.slack.com@evil.example/", false},
		{hosted, "https://127.0.0.1/", false}, {hosted, "", false}, {standIn, "https://hooks.slack.com/1", false}, {standIn, "http://evil.example/", false},
	} {
		b := &Bot{}
		if b.settings.APIURL = c.api; b.ofSlack(c.address) != c.allowed {
			t.Errorf("%+v does not hold", c)
		}
	}
}
