package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

var noRoom = rollout.Blocker{
	Place:    rollout.Place{Group: "general", InstanceID: "i-1", Node: "node-1"},
	Obstacle: rollout.Obstacle{Code: "no_room", Subject: "pod shop/big", Cause: "it fits nowhere", Remedy: "Shrink it."},
}

func TestAPlanShowsItsForecast(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := draft("prod")
	r.Nodes[2].Blockers = append(r.Nodes[2].Blockers, rollout.Blocker{Obstacle: rollout.Obstacle{Code: "local_volume", Subject: "pod shop/db-0"}})
	r.Impact.Down, r.Impact.Moving = 4, 700
	v, path := s.member(approvers), s.insert(r)
	v.get(path).want(http.StatusOK, "This plan is being rehearsed", "Peak extra instances up to 2").without("Timeline")
	v.get(path+"/approve").want(http.StatusOK, "still being rehearsed")

	f := storetest.Forecast(r)
	f.Blockers, f.Caveats = append(f.Blockers, noRoom), []string{"Webhooks <b>are</b> not asked."}
	f.Changes[0].Differences = append(f.Changes[0].Differences, fleet.Difference{Field: "Tags[<b>]", To: "<b>"})
	f.Changes[0].Error = "an image is gone"
	s.db.Foresee(r, f)
	page := v.get(path).want(http.StatusOK,
		"Expected duration 10m", "Blocked nodes 2", "Peak extra instances 1", "Extra instance-hours 0.2", "At most 2 at a time",
		"Expected to end partly done after about 11m, with 2 nodes replaced in about 10m.", "Rehearsed on the cluster as it was",
		"Webhooks <b>are</b> not asked.",
		"ImageId ami-old (node-2025-01) ami-new (node-2025-02)", "MetadataOptions.<wbr>HttpTokens", "HttpTokens not set required",
		"UserData Changed; its content is never shown", "Not every difference is known: an image is gone.",
		"Workloads with downtime up to 4", "3 more workloads with downtime", "700 workloads (the first 2 are listed)",
		"Data of pod shop/db-0 is at risk on node node-2",
		"it fits nowhere. Shrink it. Foreseen by the rehearsal", "Would block 1 node: node-1",
		"node-0 canary 0s 3m 5m node-1 5m 8m 10m node-2 Never starts: held", `class="draining" d="M800 7h200v12H800z"`,
		"Replacement is usable 3m · history, 12 samples", "Moved pod is ready 30s · default",
	).without("being rehearsed")
	if times := strings.Count(page.markup, tightBudget.Remedy); times != 1 || strings.Contains(page.markup, "<b>") {
		t.Errorf("the scan's blocker is shown %d times in %s", times, page.markup)
	}
	v.get(path+"/approve").want(http.StatusOK, "2 nodes replaced in about 10m", "met 1 blocker with nodes in flight: pod shop/big", "shop/ledger and 3 more")
}

func TestARunningRolloutShowsItsTimeLeft(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := running("prod")
	v, path := s.member(approvers), s.insert(r)
	v.get(path).want(http.StatusOK).without("Time left", "still to come")
	s.db.Foresee(r, &forecast.Forecast{At: time.Now().Add(-48 * time.Hour), State: rollout.Running, Duration: 100*3600 + 1800, Blockers: []rollout.Blocker{noRoom}})
	v.get(path).want(http.StatusOK, "Time left about 2d 4h", "still to come", "Would block 1 node")
	v.get("/").want(http.StatusOK, "About 2d 4h left")
	v.get("/rollouts").want(http.StatusOK, "About 2d 4h left")

	s.save(end(r, rollout.Aborted, ""))
	v.get(path).want(http.StatusOK).without("Time left", "still to come", "Would block")
	v.get("/rollouts").want(http.StatusOK).without("4h left")
}

func TestBrowserGetsTheForecastWithoutAReload(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := draft("prod")
	b := s.browse(s.insert(r))
	b.WaitText("#verdict", "being rehearsed")
	browsertest.Eval[bool](b, `window.notReloaded = true`)
	s.db.Foresee(r, storetest.Forecast(r))
	b.WaitText("#verdict", "2 nodes replaced in about 10m")
	b.WaitUntil(`window.notReloaded && document.querySelector("#timeline .plot .draining").getBoundingClientRect().width > 20`)
}

// wide is a plan of many groups of 25 nodes.
func wide(groups int) *rollout.Rollout {
	plan := rollout.Plan{Cluster: "prod", Policy: rollout.DefaultPolicy()}
	for g := range groups {
		group := rollout.GroupPlan{Name: fmt.Sprint("group ", g), Target: fleet.Target{newLaunch}, Window: 7}
		for n := range 25 {
			id := fmt.Sprint("i-", g*25+n)
			group.Nodes = append(group.Nodes, rollout.PlannedNode{InstanceID: id, Name: "node-" + id, Zone: "eu-west-1a", Launch: oldLaunch, Reason: oldVersion})
		}
		plan.Groups = append(plan.Groups, group)
	}
	return new(rollout.New(plan, time.Now()))
}

func TestALargeRolloutSendsABoundedPageAndLinksToTheRest(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	r := wide(200)
	storetest.Block(r)
	v, path := s.member(approvers), s.insert(r)
	s.db.Foresee(r, storetest.Forecast(r))
	get := func(query string, parts ...string) answer {
		t.Helper()
		page := v.get(path+query).want(http.StatusOK, parts...)
		if len(page.markup) > 200_000 {
			t.Errorf("%s has %d bytes", query, len(page.markup))
		}
		return page
	}
	get("", "Blocked nodes 500", "1–10 of 500 blockers", "1–25 of 5000 nodes", "1–15 of 200 groups", `href="?blockers=2#blockers"`,
		"group 0 25 nodes 2 not replaced 0s 1 1h 55m", "?group=group+0#timeline")
	get("?blockers=999&nodes=200&timeline=-1&changes=x", "491–500 of 500", "pod data/store-4999", "node-i-4998", "?blockers=49&amp;changes=x&amp;nodes=200")
	get("?group=group+199", "Nodes of group 199", "node-i-4975 canary 0s 3m 5m", "Show every group").without("group 198 25 nodes")
	get("?group=nonsense", "1–25 of 5000 nodes")

	storetest.Halfway(r)
	s.save(r)
	if page := get("", "1–30 of 50 waits"); strings.Count(page.markup, `data-step="draining"`) != 25 {
		t.Error("the nodes in flight do not come first")
	}
}

func TestARehearsalThatFailedSaysSoAndShowsNoFigures(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), draft("prod")
	v, path := s.member(approvers), s.insert(r)
	s.db.Foresee(r, forecast.Failed(forecast.Scene{Rollout: r, Changes: storetest.Forecast(r).Changes, Now: time.Now()}, errors.New("it found no end")))
	v.get(path).want(http.StatusOK, "the rehearsal failed: it found no end", "Expected duration –", "ami-new (node-2025-02)").without("Timeline", "being rehearsed")
	v.get(path+"/approve").want(http.StatusOK, "the rehearsal failed")
}
