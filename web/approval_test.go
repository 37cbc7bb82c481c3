package web

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/oauth2-proxy/mockoidc"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/internal/worker"
)

func twoPersonPolicy() rollout.Policy {
	policy := rollout.DefaultPolicy()
	policy.Approval.Approvers, policy.Limit.MaxSurge = 2, rollout.Amount{Value: 50, Percent: true}
	return policy
}

// newTwoPersonSite asks for two approvers in the first of its clusters, and one in the rest.
func newTwoPersonSite(t *testing.T, clusters ...string) *site {
	url := pgtest.URL(t)
	return startSite(t, url, func(s *site) http.Handler {
		server := s.replica(url, time.Second, clusters...)
		server.svc = service.New(s.db.Store, service.Settings{Clusters: clusters, Policies: map[string]rollout.Policy{clusters[0]: twoPersonPolicy()}})
		return server.routes()
	})
}

func forTwo(r *rollout.Rollout) *rollout.Rollout {
	r.Plan.Policy = twoPersonPolicy()
	r.Digest = r.Plan.Digest()
	return r
}

// anotherApprover is not the one whom browse signs in.
func (s *site) anotherApprover(name string) visitor {
	s.provider.QueueUser(&mockoidc.MockUser{Subject: name, Email: name + "@example.com", Groups: []string{approvers}})
	v := s.stranger()
	v.get(auth.BeginPath).want(http.StatusOK, name+"@example.com")
	return v
}

func (v visitor) approve(r *rollout.Rollout) answer {
	return v.post(fmt.Sprintf("/rollouts/%d/approve", r.ID), url.Values{"plan_digest": {r.Digest}})
}

// work has a real worker look after a modelled cluster.
func (s *site) work(w *sim.World) {
	ctx, stop := context.WithCancel(s.t.Context())
	target := worker.Target{Name: sim.Cluster, Policy: twoPersonPolicy(), Selector: fleet.AutoscalerTags(sim.Cluster), Cloud: w, Cluster: w}
	var background sync.WaitGroup
	background.Go(func() { w.FollowWallClock(ctx) })
	background.Go(func() {
		worker.Run(ctx, s.db.Store, []worker.Target{target}, 5*tick, slog.New(slog.NewTextHandler(s.t.Output(), nil)))
	})
	s.t.Cleanup(func() { stop(); background.Wait() })
}

func (s *site) onScreen(b *browsertest.Browser) *rollout.Rollout {
	return s.db.Get(browsertest.Eval[int64](b, `Number(location.pathname.split("/")[2])`))
}

func TestBrowserEditVoidsAnApprovalAndTwoOthersMustApprove(t *testing.T) {
	t.Parallel()
	s, w := newTwoPersonSite(t, sim.Cluster), quickWorld()
	w.AddGroup(sim.Group{Name: "batch", Desired: 1})
	w.AddGroup(sim.Group{Name: "fresh", Desired: 1})
	w.AddGroup(sim.Group{Name: "workers", Desired: 4})
	w.Deployment("shop/cart", 2, sim.Pods{On: []string{"workers-1", "workers-3"}})
	w.Publish("batch", sim.Image{})
	w.Publish("workers", sim.Image{})
	s.work(w)
	second, third, b := s.anotherApprover("second"), s.anotherApprover("third"), s.browse("/review")
	b.Click("#plans header a")
	b.WaitText("#approval", "Needs 2 approvals")
	b.Click("[data-action=approve]")
	b.WaitText("dialog", "Yours is not the last approval")
	b.Click("[data-confirm=approve]")
	b.WaitText("#notice", "still needs 1 more approval")
	b.WaitText("#why-not-approve", "already has your approval")
	first := s.onScreen(b)

	b.Click("a[data-action=edit]")
	b.WaitText("#saving", "It voids 1 approval, by approver@example.com")
	b.WaitText("#saving", "You will not be able to approve")
	b.Click("[name=group][value=batch]")
	b.Click("#picker [value=workers-2]")
	b.Type("[name=find]", "fresh")
	b.WaitUntil(`document.querySelectorAll("#picker input").length === 1 && location.search.includes("find=fresh")`)
	b.Click("#picker [value=fresh-1]")
	b.Click("#finder [name=show]")
	browsertest.Eval[bool](b, `finder.find.value = "", finder.requestSubmit(), true`)
	b.WaitUntil(`[...document.querySelectorAll("#picker :checked")].map(box => box.value).sort().join() === "fresh-1,workers-1,workers-3,workers-4"`)
	b.Type("[name=reason]", hostile)
	setSurge := func(surge string) {
		browsertest.Eval[bool](b, `editor.max_surge.focus(), editor.max_surge.select(), true`)
		b.Do(chromedp.KeyEvent(surge))
		b.Click("[data-confirm=edit]")
	}
	setSurge("75%")
	b.WaitText("#edit-refusal", "above this cluster's limit of 50%")
	b.WaitText("#edit-summary", "This edit drops 1 group, leaves out 1 node, adds 1 node and changes the pace.")
	b.Inspect("edit")
	setSurge("50%")

	b.WaitText("#why-not-approve", "edited by you; ask someone else")
	for _, want := range []string{"Adds 1 node not known to be outdated: fresh-1", "Leaves out 2 outdated nodes: batch-1, workers-2", "Goes at 50%"} {
		b.WaitText("#moves", want)
	}
	b.WaitText("#approval", "Edited by approver@example.com")
	b.WaitText("#approval", "Needs 2 approvals")
	b.WaitText("#events", hostile)
	edited := s.onScreen(b)
	s.member(approvers).approve(edited).want(http.StatusForbidden, "edited by you")
	second.approve(first).want(http.StatusConflict, "is superseded")
	second.get(fmt.Sprint("/rollouts/", first.ID)).want(http.StatusOK, "its approvals are void", fmt.Sprint("Open the later plan, rollout ", edited.ID))

	second.approve(edited).want(http.StatusOK)
	b.WaitText("#approval", "Needs 1 more approval")
	third.get(fmt.Sprintf("/rollouts/%d/approve", edited.ID)).want(http.StatusOK, "Yours is the last approval needed", "Leaves out 2 outdated nodes")
	if writes := w.Writes(sim.Evict, sim.Terminate); len(writes) > 0 {
		t.Fatalf("with one approval: %v", writes)
	}
	third.approve(edited).want(http.StatusOK)
	b.WaitText("#rollout[data-state=succeeded]", "4 of 4 nodes replaced")

	// The story is put together from the events of a real worker.
	b.Click(fmt.Sprintf("#cells a[href$=%q]", edited.Nodes[1].InstanceID))
	b.Wait("#steps [data-stage=draining]")
	b.Wait("#steps [data-stage=replaced][aria-current]")
	b.WaitText("#pods", "shop/cart")
	b.WaitText("#events", "terminate "+edited.Nodes[1].InstanceID)
	b.Inspect("story-replaced")
}

// crowded has more of everything than a plan's first screen shows.
func crowded(cluster string) *rollout.Rollout {
	r := wide(8)
	for i := range r.Plan.Groups {
		r.Plan.Groups[i].Target = fleet.Target{{TemplateID: "lt-1", TemplateName: "workers", Version: 4, Image: fmt.Sprintf("ami-%017d", i)}}
	}
	r.Plan.Cluster, r.Impact = cluster, draft(cluster).Impact
	r.Impact.Warnings = append(r.Impact.Warnings, rollout.Warning{Code: "waited_for", Message: strings.Repeat("Job data/report is waited for. ", 20)})
	storetest.Block(r)
	return r
}

func TestBrowserShowsAPlanInOneScreenAndItsSuccessorAtOnce(t *testing.T) {
	t.Parallel()
	s, r := newTwoPersonSite(t, "prod"), crowded("prod")
	r.Plan.Tailoring = &rollout.Tailoring{Usual: rollout.Pace{MaxSurge: rollout.Amount{Value: 1}, MaxInFlight: 5}}
	r.Authors, r.Nodes[0].Chosen = []audit.Actor{{ID: "author", Name: hostile}}, true
	forTwo(r).Approvals = []rollout.Approval{{By: colleague, At: time.Now(), Digest: r.Digest, Reason: hostile}}
	s.saveScan("prod", outdatedScan(2))
	path := s.insert(r)
	s.db.Foresee(r, storetest.Forecast(r))
	b := s.browse(path)
	for _, want := range []string{"Hand-picked by " + hostile, "Approved by colleague@example.com", "Lapses in 23h", "Reason: " + hostile, "Needs 1 more approval"} {
		b.WaitText("#approval", want)
	}
	b.Resize(1280, 800)
	if bottom := browsertest.Eval[float64](b, `brief.getBoundingClientRect().bottom`); bottom > 800 {
		t.Errorf("what an approver needs ends %.0f pixels down", bottom)
	}
	b.Inspect("plan-crowded")

	end(r, rollout.Superseded, "").Stop.Successor = r.ID + 1
	s.save(r)
	s.insert(forTwo(draft("prod")))
	b.Click("#successor")
	b.WaitText("#rollout[data-state=awaiting_approval] h1", fmt.Sprint("Rollout ", r.ID+1))
}

func TestBrowserApprovesAndPausesWithAThumb(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, time.Second, "prod"), draft("prod")
	path := s.insert(r)
	s.expect(approvers)
	b := browsertest.New(t)
	b.Phone()
	press := func(selector string) {
		t.Helper()
		b.Wait(selector)
		box := browsertest.Eval[struct{ Top, Bottom, Width, Height float64 }](b, fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect().toJSON()`, selector))
		if box.Top < 700 || box.Bottom > 844 || box.Height < 44 || box.Width < 44 {
			t.Errorf("%s is at %+v, out of a thumb's reach", selector, box)
		}
		b.Click(selector)
	}

	b.Open(s.URL + path)
	b.Click("a[data-action=sign-in]")
	press("[data-action=approve]")
	b.WaitText("dialog", "It starts at once")
	b.Inspect("approve")
	b.Phone()
	press("[data-confirm=approve]")
	b.Wait("#rollout[data-state=approved]")
	r = s.stored(r)
	r.State, r.StartedAt = rollout.Running, time.Now()
	s.save(r)
	b.Wait("#rollout[data-state=running]")

	// The next alert comes when the session is over, and links to the pause itself.
	browsertest.Eval[bool](b, `fetch("/sign-out", {method: "POST"}), true`)
	b.WaitText(".outage", "Your session has ended")
	s.expect(approvers)
	b.Open(s.URL + path + "/pause")
	b.Click("a[data-action=sign-in]")
	b.WaitText("dialog", "No new eviction")
	s.wantState(r, rollout.Running)
	press("[data-confirm=pause]")
	b.WaitText("#stop", "Paused by approver@example.com")
	b.WaitUntil(`location.hash === ""`)
	press("[data-action=resume]")
}

func TestAStreamTellsEachApproverTheirOwnReason(t *testing.T) {
	t.Parallel()
	s, r := newTwoPersonSite(t, "prod"), forTwo(draft("prod"))
	path, first, second := s.insert(r), s.member(approvers), s.anotherApprover("second")
	first.approve(r).want(http.StatusOK)
	for _, page := range []string{path, "/review"} {
		first.watch(page).until(update, "already has your approval")
		if _, data := second.watch(page).next(); strings.Contains(data, "your approval") || !strings.Contains(data, "Needs 1 more approval") {
			t.Errorf("the second approver was sent %s", data)
		}
	}
}
