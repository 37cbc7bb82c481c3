package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// edited posts an edit that is accepted, and returns the new plan.
func (v visitor) edited(r *rollout.Rollout, scan drift.Scan, form url.Values) *rollout.Rollout {
	v.t.Helper()
	v.db.AnswerOnce("prod", scan, nil)
	led := v.post(fmt.Sprintf("/rollouts/%d/edit", r.ID), form).want(http.StatusOK).header.Get("HX-Redirect")
	next := v.db.Get(v.stored(r).Stop.Successor)
	if led != fmt.Sprint("/rollouts/", next.ID) || next.Digest == r.Digest {
		v.t.Errorf("led to %q; the new plan is rollout %d, with the digest %s", led, next.ID, next.Digest)
	}
	return next
}

func TestAnEditAmong5000NodesLeavesOutAndPutsBack(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), wide(200)
	scan := scanOf(r)
	s.saveScan("prod", scan)
	v, path := s.member(operators), s.insert(r)
	if page := v.get(path+"/edit").want(http.StatusOK, "1–25 of 5000 nodes", "up to 25%", "Nodes, up to 50", "new digest"); len(page.markup) > 100_000 {
		t.Errorf("the page has %d bytes", len(page.markup))
	}
	v.get(path+"/edit?find=+I-4999+").want(http.StatusOK, "node-i-4999").without("node-i-4998")

	var names []string
	for _, n := range r.Nodes[1:] {
		names = append(names, n.Name)
	}
	r = v.edited(r, scan, url.Values{"leave_out": {strings.Join(names, ",\r\n ") + "\r\n"}, "max_surge": {" 2 "}, "max_in_flight": {""}})
	path = fmt.Sprint("/rollouts/", r.ID)
	v.get(path).want(http.StatusOK, "Nodes to replace 1", "Leaves out 4999 outdated nodes: node-i-1,", "Goes at 2 of a group and 50 in the cluster")
	v.get(path+"/edit?show=left-out").want(http.StatusOK, "of 4999 nodes", "left out").without(`value="node-i-0"`)

	r = v.edited(r, scan, url.Values{"groups_offered": {""}, "group": {"group 0", "group 199"}, "add": {"i-7"}})
	if len(r.Nodes) != 27 || r.Node("i-7") == nil || r.Node("i-4999") == nil {
		t.Errorf("the plan has %+v", r.Nodes)
	}
}

func TestBrowserEditsAcrossPagesAndReviewsByKeyboardAlone(t *testing.T) {
	t.Parallel()
	s, r, staging, edge := newSite(t, time.Second, "prod", "staging", "edge"), wide(2), draft("staging"), draft("edge")
	s.saveScan("prod", scanOf(r))
	s.insert(staging)
	s.insert(edge)
	b := s.browse(s.insert(r))
	press := func(selector, keys string) {
		t.Helper()
		tabTo(t, b, selector)
		b.Do(chromedp.KeyEvent(keys))
	}
	press("#edit", kb.Enter)
	b.WaitText("#edit-summary", "changed nothing yet")
	press("[data-id=i-1]", " ")
	press("#picker [rel=next]", kb.Enter)
	b.WaitText("#picker:focus", "26–50 of 50")
	press("[data-id=i-26]", " ")
	b.WaitText("#edit-summary", "leaves out 2 nodes")
	b.Do(chromedp.Reload())
	b.WaitText("#edit-summary", "leaves out 2 nodes")
	s.db.AnswerOnce("prod", scanOf(r), nil)
	press("[data-confirm=edit]", kb.Enter)
	b.WaitText("#moves", "Leaves out 2 outdated nodes: node-i-1, node-i-26.")
	browsertest.Eval[bool](b, `setTimeout(() => history.back()), true`)
	b.Wait("#rollout[data-state=superseded]")

	// Its editor cannot approve it, so it is not among all that can be ticked.
	b.Open(s.URL + "/review")
	b.WaitText("#plans [data-cluster=prod]", "Leaves out 2 outdated nodes")
	b.Wait("#tick-all")
	press("#tick-all", kb.Enter)
	b.WaitText("#ticks", "2 plans are ticked")
	press("[data-action=approve]", kb.Enter)
	b.WaitText("dialog h2", "Approve 2 plans?")
	b.Inspect("review-confirmation")
	press("[data-confirm=approve]", kb.Enter)
	b.WaitText("#results:focus", "You approved 2 of 2 plans")
	s.wantState(staging, rollout.Approved)
	s.wantState(edge, rollout.Approved)
}

func TestTheEditorSaysFirstThatAClusterCannotBeRead(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	v, path := s.member(operators), s.insert(draft("prod"))+"/edit"
	v.get(path).want(http.StatusOK, "prod has no good scan")
	s.saveScan("prod", drift.Scan{At: time.Now(), Error: "connection refused"})
	v.get(path).want(http.StatusOK, "prod has no good scan", "connection refused")
}

func scanOf(r *rollout.Rollout) drift.Scan {
	scan := drift.Scan{Cluster: r.Plan.Cluster, At: r.CreatedAt, GroupsAt: r.CreatedAt}
	for _, g := range r.Plan.Groups {
		report := drift.GroupReport{Name: g.Name, Target: g.Target, Outdated: len(g.Nodes)}
		report.Desired = len(g.Nodes)
		for _, n := range g.Nodes {
			report.Instances = append(report.Instances, drift.InstanceReport{
				ID: n.InstanceID, Node: n.Name, Zone: n.Zone, Launch: n.Launch, Verdict: drift.Verdict{Status: drift.Outdated, Reason: n.Reason},
			})
		}
		scan.Groups = append(scan.Groups, report)
	}
	return scan
}

func TestARefusedEditNamesTheCauseAndChangesNothing(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), draft("prod")
	s.saveScan("prod", scanOf(r))
	v, path := s.member(operators), s.insert(r)+"/edit"
	for form, want := range map[string]string{
		"":                  "changes nothing",
		"groups_offered=":   "leaves no node",
		"leave_out=nowhere": "nowhere",
		"max_surge=fast":    `"fast" is not a number of nodes or a percentage`,
		"max_surge=90%25":   "limit of 25%",
		"max_in_flight=0":   "use a whole number from 1",
		"max_in_flight=51":  "choose from 1 to 50",
	} {
		v.post(path, must(url.ParseQuery(form))).want(http.StatusBadRequest, want)
	}
	viewer := s.member(viewers)
	viewer.get(path).want(http.StatusForbidden, "You need the operator role")
	viewer.post(path, url.Values{"leave_out": {"i-0"}}).want(http.StatusForbidden)
	if changes := storetest.Changes(s.db.History(r.ID)); len(changes) > 0 {
		t.Errorf("the log has %+v", changes)
	}
	v.get(s.insert(running("prod"))+"/edit").want(http.StatusConflict, "nothing to edit")
}
