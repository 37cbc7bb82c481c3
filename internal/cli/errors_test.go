package cli

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestWrongArgumentsChangeNothing(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.AwaitingApproval))
	for want, args := range map[string][]string{
		`unknown command "aprove"`:                  {"rollouts", "aprove"},
		"ID is missing; see `noderoll rollouts sho": {"rollouts", "show"},
		"NODE is missing":                           {"rollouts", "skip", "1"},
		`unexpected argument "2"`:                   {"rollouts", "reject", "1", "2"},
		`"prod" is not a rollout's id`:              {"rollouts", "reject", "prod"},
		`"noderoll_…" is not a rollout's id`:        {"rollouts", "show", s.env["NODEROLL_TOKEN"]},
		"there is no rollout 9":                     {"rollouts", "watch", "9"},
		"use text, json or yaml":                    {"rollouts", "reject", "1", "-o", "xml"},
		`"done" is not a state`:                     {"rollouts", "list", "--state=done"},
		`no cluster "prd"; this token may view pro`: {"rollouts", "list", "--cluster=prd"},
		`no cluster "stage"`:                        {"groups", "stage"},
		"--limit is negative":                       {"rollouts", "list", "--limit=-1"},
		"--digest is empty":                         {"rollouts", "approve", "1", "--digest="},
		"--node is empty":                           {"rollouts", "plan", "prod", "--node="},
		"CLUSTER is empty":                          {"scan", ""},
		"need --watch":                              {"rollouts", "plan", "prod", "--timeout=1h"},
		"with its unit":                             {"rollouts", "watch", "1", "--timeout=30"},
		"say what to change":                        {"rollouts", "edit", "1"},
		"must be 1 or more":                         {"rollouts", "edit", "1", "--max-in-flight=0"},
		"either a cluster or --all":                 {"freeze", "--reason=incident"},
		"needs --reason":                            {"rollouts", "override", "1", "node-1"},
		"the reason is not plain text":              {"rollouts", "reject", "1", "--reason=\x1b[2J"},
	} {
		s.refuses(want, args...)
	}
	s.as(access.Viewer).refuses("you need the approver role in cluster prod to reject", "rollouts", "reject", "1")
	s.wantState(1, rollout.AwaitingApproval)
}

func TestSettingsAreForgivenOrExplained(t *testing.T) {
	s := newShell(t)
	for _, suffix := range []string{"/", "/api/v1", "/api/v1/"} {
		s.with("NODEROLL_URL", s.server.URL+suffix).with("NODEROLL_TOKEN", s.env["NODEROLL_TOKEN"]+"\n").prints("groups").has("prod")
	}
	s.with("NODEROLL_URL", "").refuses("NODEROLL_URL is not set", "groups")
	s.with("NODEROLL_TOKEN", "noderoll_"+strings.Repeat("A", 26)).refuses("refused NODEROLL_TOKEN", "groups")
	s.with("NODEROLL_URL", strings.Replace(s.server.URL, "http:", "https:", 1)).refuses("speaks plain HTTP", "groups")

	untrusted := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request got past the certificate") }))
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	s.with("NODEROLL_URL", untrusted.URL).refuses("or set SSL_CERT_FILE", "groups")
	untrusted.Close()
	s.with("NODEROLL_URL", untrusted.URL).refuses("cannot reach "+untrusted.URL, "rollouts", "watch", "1")
}

func answering(status int, contentType, body string) proxy {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, strings.ReplaceAll(body, "HEADER", r.Header.Get("Authorization")))
	}
}

func TestAProxysAnswerIsNotTakenForTheServers(t *testing.T) {
	s := newShell(t)
	for want, answer := range map[string]proxy{
		"answered 200 OK with text/html, which is not from": answering(200, "text/html; charset=utf-8", "<h1>Sign in</h1> HEADER"),
		"answered 403 Forbidden with text/html":             answering(403, "text/html", "<h1>Denied</h1> HEADER"),
		"answered 502 Bad Gateway; check that noderoll":     answering(502, "text/html", "<h1>Bad Gateway</h1>"),
		"JSON that this command cannot read":                answering(200, "application/json", `{"ok": true}`),
		"saw Bearer … [2J":                                  answering(400, "application/problem+json", `{"detail": "saw HEADER\u001b[2J"}`),
	} {
		s.behind(answer)
		s.refuses(want, "rollouts", "list")
		s.refuses(want, "rollouts", "pause", "1")
	}
	s.behind(answering(200, "application/json", `{"items": [], "next": "same"}`))
	s.refuses("cannot read", "rollouts", "list")

	s.behind(func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	s.times.Answer = time.Second
	s.refuses("nothing came for 1s; check the network, and that noderoll is running. The change may have been made", "rollouts", "pause", "1")
}

func TestNoRedirectIsFollowed(t *testing.T) {
	s := newShell(t)
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the redirect was followed") }))
	defer other.Close()
	for _, status := range []int{http.StatusFound, http.StatusPermanentRedirect} {
		s.behind(func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			http.Redirect(w, r, other.URL+r.URL.Path+"?state=hunter2", status)
		})
		s.refuses("redirects to "+other.URL+", and the token is never sent on", "rollouts", "pause", "1")
	}
}

func TestNamesAndReasonsCannotSteerTheTerminalOrForgeLines(t *testing.T) {
	s := newShell(t)
	const steering = "\x1b\a\r\x7f\u009b\u202e\u2028"
	hostile := "x" + steering + "\nFORGED"
	planned := storetest.Rollout("prod", rollout.AwaitingApproval).Plan
	planned.Groups[0].Name, planned.Groups[0].Nodes[0].Name, planned.Groups[0].Nodes[0].Reason = hostile, hostile, hostile
	plan, aborted := rollout.New(planned, storetest.Epoch), storetest.Rollout("prod", rollout.Aborted)
	plan.Nodes[0].Blockers = []rollout.Blocker{{Obstacle: rollout.Obstacle{Subject: hostile, Override: rollout.Offer{Lift: rollout.LiftVolume, Effect: hostile}}}}
	aborted.Stop.By.Name, aborted.Stop.Reason, aborted.Stop.Remedy, aborted.Nodes[0].Name = hostile, hostile, hostile, hostile
	s.add(aborted)
	s.add(&plan)
	s.db.Log("prod", audit.Event{At: storetest.Epoch, RolloutID: 1, Actor: audit.Actor{ID: "a", Name: hostile, Channel: audit.Web}, Action: "rollout.aborted", Message: hostile, Reason: hostile})
	s.prints("freeze", "prod", "--reason=x\nFORGED")

	check := func(what string, output *transcript) {
		text := output.has("FORGED").String()
		if strings.ContainsAny(text, steering) || regexp.MustCompile(`(?m)^\s*FORGED`).MatchString(text) {
			t.Errorf("%s printed %q", what, text)
		}
	}
	for _, format := range formats {
		for _, args := range [][]string{{"rollouts", "list"}, {"rollouts", "show", "1"}, {"rollouts", "show", "2"}, {"freezes"}} {
			check(fmt.Sprint(args, format), s.prints(append(args, "-o", format)...))
		}
		check("watch as "+format, s.start("rollouts", "watch", "1", "-o", format).exits(exitAborted).stdout)
	}
	check("an error", s.start("rollouts", "override", "2", "i-1", "--reason=r", "--"+hostile).exits(exitError).stderr)
	s.prints("__complete", "rollouts", "skip", "2", "").is("i-1\tx FORGED, queued\nnode-2\tx FORGED, queued\ni-2\tx FORGED, queued\n:36\n")
	s.with("NO_COLOR", "1").startOnTerminal("rollouts", "approve", "2").answers("n\n").exits(exitError).stdout.has("FORGED").lacks("\x1b", "\a", "\u009b", "\u202e", "\nFORGED")
}
