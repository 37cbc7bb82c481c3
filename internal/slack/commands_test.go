package slack

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/slack/slacktest"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestTextAsSlackSendsIt(t *testing.T) {
	t.Parallel()
	const node = "ip-10-0-1-2.ec2.internal"
	for sent, reason := range map[string]string{
		"skip 12 " + node: "",
		"Skip\u00a0 #12 <http://" + node + "|" + node + "> R&amp;D &lt;3 &amp;lt;":        "R&D <3 &lt;",
		"`skip 12 " + node + " it's slow`":                                                "it's slow",
		"noderoll rollouts skip `12` *" + node + "* --reason “the disk’s bad”":            "the disk’s bad",
		"skip <https://noderoll.example.com/rollouts/12> ‘" + node + "’ —reason=\"a  b\"": "a  b",
		"skip —reason why 12 ```" + node + "```":                                          "why",
		"skip 12 " + node + " \"all of it\"":                                              "all of it",
		"skip 12 " + node + " the \"old\" one — ask <@U1|ops> in <#C1|infra> <!here>":     `the "old" one — ask @ops in #infra @here`,
		"skip 12 " + node + " 'tis \"open":                                                `'tis "open`,
	} {
		c := must(parseTyped(sent))
		got := fmt.Sprintf("%s|%d|%s|%s|%s", c.verb, c.rolloutID(), c.next(), c.reason(), c.mistake())
		if want := "skip|12|" + node + "|" + reason + "|"; got != want {
			t.Errorf("%q is read as %q, not %q", sent, got, want)
		}
	}
}

func TestMistakesChangeNothingAndSayWhatToType(t *testing.T) {
	w := newWorld(t)
	admin, r := w.member(access.Admin), w.add("prod", rollout.Running)
	for text, words := range map[string]string{
		"pasue 1":                              `no command "pasue"`,
		"pause":                                "number is missing. Type /noderoll pause ID [REASON]",
		"pause prod":                           `"prod" is not the number`,
		"pause 99999999999999999999":           "is not the number",
		"pause 1 --force":                      "no option --force",
		"pause 1 --reason":                     "--reason",
		"pause 1 \x1b[2J":                      "not plain text",
		"pause 1 " + strings.Repeat("x", 1001): "shorten it to 1000",
		"pause 1 " + strings.Repeat("x", 9000): "too long",
		"show 1 2":                             "one word too many",
		"skip 1":                               "the node is missing",
		"skip 1 node-9":                        "does not plan to replace",
		"override 1 node-1":                    "the reason is missing",
		"override 1 node-1 why":                "no blocker or wait that can be overridden",
		"freeze":                               "the cluster is missing",
		"freeze \"\" why":                      "the cluster is missing",
		"freeze --all=false why":               "--all",
		"freeze prod till it is —all clear":    "--all must come first",
		"freeze prod unlike --cluster bank":    "--cluster must come first",
		"freeze prod":                          "needs a reason",
		"status nowhere":                       "no cluster",
		"list --state lost":                    "is not a state",
	} {
		w.want(admin.Type(text), words)
	}
	if changes := storetest.Changes(w.db.History(r.ID)); len(changes) > 0 {
		t.Errorf("got %+v", changes)
	}
	w.wantCount(0, "freezes")
}

func TestApproveShowsThePlanUnlessGivenItsDigest(t *testing.T) {
	w := newWorld(t)
	approver, r, second := w.member(access.Approver), w.add("prod", rollout.AwaitingApproval), w.add("quiet", rollout.AwaitingApproval)
	shown := w.want(approver.Type("approve 1 CVE | urgent"), "Awaiting approval", r.Digest)
	w.want(approver.Type("approve 1 "+second.Digest), "not the one given")
	w.wantState(r, rollout.AwaitingApproval)
	if answer := approver.Press(shown, "Approve"); !answer.Replaces || w.wantState(r, rollout.Approved).Approvals[0].Reason != "CVE | urgent" {
		t.Errorf("the reason is lost, or the buttons stay: %+v", answer)
	}
	w.want(approver.Type("approve 2 --digest "+second.Digest), "Approved to replace")
}

func TestAnOverrideIsOfThePodThatWasShown(t *testing.T) {
	w := newWorld(t)
	approver, r := w.member(access.Approver), w.add("prod", rollout.Running)
	w.change(r, "", func(r *rollout.Rollout) { barePod(&r.Nodes[1], "pod shop/debug", "first") })
	offer := w.want(approver.Type("override 1 node-2 it is idle"), "Nothing is set aside yet", "pod shop/debug It has no controller.")
	if asks := offer.Buttons[0].Asks; asks != "Override for pod shop/debug? Its work is lost." {
		t.Errorf("it asks: %s", asks)
	}
	w.change(r, "", func(r *rollout.Rollout) { barePod(&r.Nodes[1], "pod shop/debug", "namesake") })
	w.want(approver.Press(offer, "Override"), "no longer on offer")
	w.wantCount(0, "audit_events WHERE action = 'node.override'")
	w.want(approver.Press(approver.Type("override 1 i-2 it is idle"), "Override"), "Set aside pod shop/debug on node-2")
	w.wantCount(1, "audit_events WHERE action = 'node.override' AND reason = 'it is idle'")
}

func TestEveryCommandWorksWithTheManifestsScopesAndNeedsThemAll(t *testing.T) {
	w := newWorld(t).running()
	w.db.Listening()
	admin := w.member(access.Admin)
	admin.RequestURL = ""
	w.db.AnswerOnce("prod", w.db.Scanned("prod"), storetest.Rollout("prod", rollout.AwaitingApproval))
	tried := map[string]bool{"link": true}
	try := func(text string, parts ...string) slacktest.Message {
		t.Helper()
		tried[strings.Fields(text)[0]] = true
		return w.want(admin.Type(text), parts...)
	}
	w.wantButtons(try("plan prod patch day", "Rollout 1 in prod"), "Approve", "Reject")
	try("status", "• prod Rollout 1: Awaiting approval", "2 of 3 nodes outdated", "bank Not scanned yet")
	try("approve 1", "Awaiting approval")
	w.slack.Await("Rollout 1 in prod")
	try("reject 1 not today", "Rejected by admin@example.com: not today")
	w.slack.Await("Rejected by")
	r := w.add("prod", rollout.Running)
	w.slack.Await("Rollout 2 in prod")
	try("scan", "Asked for a scan of prod, bank, quiet")
	try("skip 2 node-1", "Skipped node-1", "1 skipped")
	try("retry 2 i-1", "Trying again: node-1")
	try("override 2 node-1 why", "no blocker")
	try("pause 2", "Paused")
	try("resume 2", "Running")
	try("freeze prod an incident", "Froze cluster prod")
	w.wantButtons(try("show 2", "Frozen by admin@example.com", "an incident"), "Pause", "Abort")
	try("unfreeze --cluster prod", "Lifted the freeze of cluster prod")
	w.wantState(r, rollout.Running)
	try("abort 2", "Aborting")
	w.slack.Await("Aborting")
	if watch := try("watch 2", "its message in #"+slacktest.Channel); !strings.Contains(strings.Join(watch.Live, " "), "/archives/") {
		t.Errorf("it links to %q", watch.Live)
	}
	if listed := try("list prod --state rejected", "Rollout 1 in prod Rejected"); listed.Has("Rollout 2") {
		t.Errorf("got %s", listed)
	}
	help := try("help")
	try("unlink", "Unlinked")
	for _, c := range w.commands() {
		if w.want(help, "/noderoll "+c.verb); !tried[c.verb] {
			t.Errorf("%s was not tried", c.verb)
		}
	}
	w.answer(t.Context(), request{channelID: slacktest.Channel}, say("This has no response URL."), false)
	wantScopesOf(t, w.slack.Calls())
}

func wantScopesOf(t *testing.T, calls map[string]int) {
	var manifest struct {
		OAuth struct{ Scopes struct{ Bot []string } } `yaml:"oauth_config"`
	}
	if err := yaml.Unmarshal(must(os.ReadFile("../../deploy/slack-manifest.yaml")), &manifest); err != nil {
		t.Fatal(err)
	}
	needed := map[string]bool{"commands": true}
	for method, scope := range slacktest.Scopes {
		if needed[scope] = true; calls[method] == 0 {
			t.Errorf("%s was never called", method)
		}
	}
	delete(needed, "")
	if want := slices.Sorted(maps.Keys(needed)); !slices.Equal(manifest.OAuth.Scopes.Bot, want) {
		t.Errorf("the manifest asks for %v, and the calls need %v", manifest.OAuth.Scopes.Bot, want)
	}
}
