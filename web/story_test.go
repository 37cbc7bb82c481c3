package web

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// halfway is a rollout over three zones that has run for an hour.
func halfway(groups int) *rollout.Rollout {
	r := wide(groups)
	for _, g := range r.Plan.Groups {
		for i := range g.Nodes {
			g.Nodes[i].Zone = "eu-west-1" + string(rune('a'+i%3))
		}
	}
	storetest.Block(r)
	storetest.Halfway(r)
	r.StartedAt = r.StartedAt.Add(-time.Hour)
	for i := range r.Nodes {
		if n := &r.Nodes[i]; n.Step == rollout.Replaced {
			n.StartedAt = r.StartedAt.Add(time.Duration(i%50) * time.Minute)
			n.Since = n.StartedAt.Add(8 * time.Minute)
		}
	}
	return r
}

func eventOf(r *rollout.Rollout, minutesAgo int, action, subject, reason string) audit.Event {
	return audit.Event{
		At: r.CreatedAt.Add(time.Duration(-minutesAgo) * time.Minute), RolloutID: r.ID, InstanceID: "i-0", Actor: audit.System(),
		Action: action, Subject: subject, Message: "Logged " + action, Reason: reason,
	}
}

func TestAStoryTellsOneNodesStepsPodsAndObstacles(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod", "staging"), withBarePod(running("prod"))
	r.StartedAt = r.CreatedAt.Add(-time.Hour)
	r.Nodes[0].Overrides = []rollout.Waiver{{Offer: barePod.Override, Choice: rollout.Choice{By: colleague, At: time.Now(), Reason: "its owner agreed"}}}
	v, path := s.member(approvers), s.insert(r)
	other := eventOf(r, 9, "pod.evict.done", "shop/elsewhere", "")
	other.InstanceID = "i-1"
	events := []audit.Event{
		eventOf(r, 50, "node.surging", "node-0", "it is the canary"), eventOf(r, 49, "instance.enter_standby.done", "i-0", ""),
		eventOf(r, 48, "node.proving", "node-0", ""), eventOf(r, 41, "node.draining", "node-0", ""), other,
	}
	for range service.MaxLimit {
		events = append(events, eventOf(r, 30, "pod.evict.refused", "shop/front-1", "its budget is spent"))
	}
	s.db.Log("prod", append(events, eventOf(r, 20, "pod.evict.intent", "shop/cart-1", ""), eventOf(r, 20, "pod.evict.done", "shop/cart-1", ""))...)

	v.get(path+"/nodes/i-0").offers("Skip node node-0").without("shop/elsewhere", "shop/debug: it has no controller", "shop/cart: it allows").want(http.StatusOK,
		"Queued took 10m", "It is the canary. took 2m", "usable replacement took 7m", "Cordoned 41m so far since", "Verifying (still to come)",
		"Launched from version 3", "workers version 3, ami-0old", "workers version 4, ami-0new", "4 of 6 pods left",
		"shop/cart-1 20m ago Evicted", "shop/front-1 Refused 498 times Its budget is spent.", "leaves out the earliest events",
		"its budget is recovering", "colleague@example.com overrode", "Reason: its owner agreed", "Logged instance.enter_standby.done")
	blocked := v.get(path+"/nodes/i-1").offers("Override for pod shop/debug on node node-1", "Skip node node-1")
	blocked.without("its budget is recovering")
	if buttons := nodeButton.FindAllString(blocked.markup, -1); len(buttons) != 2 {
		t.Errorf("a button is repeated among %q", buttons)
	}
	v.get(path+"/nodes/i-9").want(http.StatusNotFound, "does not plan to replace")
	for _, page := range []string{"/nodes/i-0", "/cell?group=general", "/edit"} {
		s.member(stagingTeam).get(path + page).want(http.StatusNotFound).without("node-0")
	}
}

func TestATimelineJoinsWhatHasHappenedToWhatIsExpected(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), running("prod")
	r.StartedAt = time.Now().Add(-time.Hour)
	after := func(minutes time.Duration) time.Time { return r.StartedAt.Add(minutes * time.Minute) }
	r.Nodes[0].Step, r.Nodes[0].StartedAt, r.Nodes[0].Since = rollout.Replaced, after(1), after(31)
	r.Nodes[1].Step, r.Nodes[1].StartedAt, r.Nodes[2].Blockers = rollout.Draining, after(31), nil
	v, path := s.member(viewers), s.insert(r)
	v.get(path).want(http.StatusOK, "node-0 canary 1m 30m 31m node-1 31m – – node-2 Queued").without("~")

	turn := func(id string, start, end forecast.Seconds) forecast.Turn {
		return forecast.Turn{Place: rollout.Place{InstanceID: id}, Outcome: rollout.Replaced, Started: true, Start: start * 60, End: end * 60}
	}
	s.db.Foresee(r, &forecast.Forecast{At: after(60), State: rollout.Running, Duration: 3600, Timeline: []forecast.Turn{turn("i-1", 0, 40), turn("i-2", 40, 60)}})
	v.get(path).want(http.StatusOK, "node-0 canary 1m 30m 31m node-1 31m 1h 9m ~1h 40m node-2 ~1h 40m 20m ~2h", `class="now"`)
	v.get(path+"/nodes/i-2").want(http.StatusOK, "Expected to start in about 3")

	r.Nodes[1].Step, r.Nodes[1].Since, r.Nodes[2].Step = rollout.Kept, after(45), rollout.Kept
	s.save(end(r, rollout.Aborted, ""))
	v.get(path).want(http.StatusOK, "node-1 Kept 31m 14m 45m node-2 Kept").without("~", `class="now"`)
}

func tabTo(t *testing.T, b *browsertest.Browser, selector string) {
	t.Helper()
	const most = 50
	for range most {
		if b.Do(chromedp.KeyEvent(kb.Tab)); browsertest.Eval[bool](b, fmt.Sprintf(`document.activeElement.matches(%q)`, selector)) {
			return
		}
	}
	t.Fatalf("%d tabs do not reach %s", most, selector)
}

func TestBrowserGoesFromTheMapToAStoryByKeyboardAlone(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, time.Second, "prod"), halfway(2)
	r.Nodes[4].Name, r.Nodes[4].Step = hostile, rollout.Draining
	b := s.browse(s.insert(r))
	tabTo(t, b, "#cells a")
	b.Do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowDown))
	b.Wait("#cells a[href$='/i-4'].active:focus")
	if stops := b.Count("#cells a:not([tabindex='-1'])"); stops != 1 {
		t.Errorf("the map has %d tab stops", stops)
	}

	r.Nodes[4].Step = rollout.Held
	s.save(r)
	b.Wait("#cells a[href$='/i-4'].bad:focus")
	b.Inspect("running")
	b.Do(chromedp.KeyEvent(kb.Enter))
	b.WaitText("body[data-stream=live] h1", "Node "+hostile)
	tabTo(t, b, "[data-action=skip]")
	b.Do(chromedp.KeyEvent(kb.Enter))
	b.Wait("dialog [name=reason]:focus")
	b.Do(chromedp.KeyEvent(hostile[:9]))
	r.Nodes[4].Blockers = []rollout.Blocker{{Obstacle: tightBudget, Since: time.Now()}}
	s.save(r)
	b.WaitText("#blockers", tightBudget.Cause)
	b.Do(chromedp.KeyEvent(hostile[9:] + kb.Tab + kb.Tab + kb.Enter))
	b.WaitText("#choices", "Reason: "+hostile)
	b.Inspect("story")
	if b.Count("main img") > 0 {
		t.Error("text became markup")
	}
}

func TestBrowserOpensANodeOnAMapOf5000(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), halfway(200)
	path := s.insert(r)
	s.db.Foresee(r, storetest.Forecast(r))
	b := s.browse(path)
	b.WaitText("#map-legend", "Blocked\n500")
	b.Inspect("running-5000")
	at := browsertest.Eval[[]float64](b, `(box => [box.x + 2.5 * 7, box.y + 1.5 * 7])(cells.querySelectorAll("svg")[1].getBoundingClientRect())`)
	for _, event := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
		b.Do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
			_, err := cdp.Call(ctx, t, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: event, X: at[0], Y: at[1], Button: input.MouseButtonLeft, ClickCount: 1})
			return err
		}))
	}
	b.WaitText("h1", "Node node-i-32")
}

func TestEveryNodeOfOneHugeGroupIsOnTheMap(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), halfway(40)
	var nodes []rollout.PlannedNode
	for _, g := range r.Plan.Groups {
		nodes = append(nodes, g.Nodes...)
	}
	r.Plan.Groups = []rollout.GroupPlan{{Name: hostile, Nodes: nodes}}
	for i := range r.Nodes {
		r.Nodes[i].Group = hostile
	}
	v, path, group := s.member(viewers), s.insert(r), "?group="+url.QueryEscape(hostile)
	if page := v.get(path).want(http.StatusOK, `viewBox="0 0 80 15"`); strings.Contains(page.markup, "<img src=x") {
		t.Error("the group's name became markup")
	}
	v.get(path+"/cell"+group+"&x=1&y=6").want(http.StatusOK, "Node node-i-4 ")
	v.get(path+"/cell"+group+"&x=1&y=5").want(http.StatusOK, "1–240 of 1000 nodes on the map")
	if page := v.get(path + group + "&map=5"); strings.Count(page.markup, `class="cell `) != 40 || !page.has(`aria-label="node-i-999: Blocked"`) {
		t.Errorf("the last page of the map is %s", page.markup)
	}
}
