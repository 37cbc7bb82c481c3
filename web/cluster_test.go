package web

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/web/views"
)

const generalPage = "/clusters/prod/groups/general"

// mixedScan has the group general, whose first nodes are outdated and in one zone, and
// whose others are current and in another.
func mixedScan(outdated, current int) drift.Scan {
	scan := outdatedScan(outdated + current)
	g := &scan.Groups[0]
	g.Outdated, g.Current, g.Min, g.Desired, g.Max = outdated, current, 1, outdated+current, 99
	for i := range g.Instances {
		instance := &g.Instances[i]
		instance.ID, instance.Node = fmt.Sprint("i-", i), fmt.Sprint("node-", i)
		if i >= outdated {
			instance.Zone, instance.Launch, instance.Verdict = "eu-west-1b", newLaunch, drift.Verdict{Status: drift.Current}
		}
	}
	return scan
}

// answerRequest does a worker's part in the next request for a scan.
func (s *site) answerRequest(cluster string) {
	wake, cancel := s.db.Subscribe(cluster)
	defer cancel()
	for answered := false; !answered; {
		s.in(cluster, func(tx *store.Tx) error {
			request, err := tx.Request(s.t.Context())
			if answered = request != nil; !answered {
				return err
			}
			return tx.Answer(s.t.Context(), request.ID)
		})
		if !answered {
			select {
			case <-wake:
			case <-time.After(2 * time.Minute):
				s.t.Fatal("no scan was asked for")
			}
		}
	}
}

func TestAClusterAndAGroupShowWhatIsOutdatedAndWhy(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	scan := mixedScan(3, 2)
	scan.Groups = append(scan.Groups, drift.GroupReport{Name: "idle", TargetError: "the template is gone", NotPlanned: "Launch is suspended"})
	s.saveScanSince("prod", scan, 9*aDay)
	s.insert(end(draft("prod"), rollout.Rejected, "not today"))
	path := s.insert(running("prod"))

	v, zones := s.member(viewers), "eu-west-1a 3 outdated 0 of 3 current 9d eu-west-1b Up to date 2 of 2 current"
	v.get("/clusters/prod").want(http.StatusOK, "Outdated nodes 3 of 5 nodes", "Longest outdated 9d", "Last scan", "Rollout 2 Running", "not today", zones,
		"general workers version 4 (ami-0new) 3 outdated 2 of 5 current 9d 5 (1–99)", "the template is gone Unknown", "Not planned: Launch is suspended",
		"You need the operator role").without(`data-action="freeze"`)
	v.get("/clusters/prod?show=unplanned").card("groups").want(http.StatusOK, "idle").without("general")
	v.get(generalPage).want(http.StatusOK, "Desired size 5 minimum 1, maximum 99", "Image ami-0new", zones, "Rollout 2 Running", "not today",
		"node-0 i-0 eu-west-1a Outdated "+oldVersion+" 9d Draining", `href="`+path+`/nodes/i-0"`, "node-4 i-4 eu-west-1b Current").without(`name="node"`)
	v.get(generalPage+"?show=current&q=node-3").card("members").want(http.StatusOK, "i-3").without("i-4", "i-0")
	v.get("/clusters/prod/groups/idle").want(http.StatusOK, "Not planned: Launch is suspended", "the template is gone", "has no instances").without("Rollout 2", "not today")
	v.get("/clusters/prod/groups/gone").want(http.StatusNotFound, "The latest scan has no such group")
}

func TestAHiddenClusterIsTheSameAsNone(t *testing.T) {
	t.Parallel()
	withIt, withoutIt := newSite(t, never, "prod", "staging"), newSite(t, never, "staging")
	withIt.saveScan("prod", mixedScan(1, 1))
	hidden, absent := withIt.member(stagingTeam), withoutIt.member(stagingTeam)
	for _, path := range []string{"/clusters/prod", generalPage, streamPrefix + generalPage, "/freeze?cluster=prod"} {
		hidden.get(path).want(http.StatusNotFound, absent.get(path).text())
	}
	form := url.Values{"node": {"i-0"}, "reason": {"why not"}}
	for _, path := range []string{generalPage + "/choice", "/clusters/prod/plan", "/freeze?cluster=prod", "/unfreeze?cluster=prod"} {
		hidden.post(path, form).want(http.StatusNotFound, absent.post(path, form).text())
	}
}

func TestThePagesOfFiveThousandNodesStaySmall(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "solid")
	scan, r := storetest.Large(5000)
	storetest.Halfway(r)
	s.saveScan("prod", scan)
	s.insert(r)
	s.saveScan("solid", mixedScan(4000, 1000))
	v := s.member(operators)
	for path, want := range map[string]string{
		"/": "10000 nodes in 201 groups", "/clusters/prod": "1–25 of 200 groups", views.GroupPath("prod", scan.Groups[0].Name): "Replaced",
		"/clusters/solid/groups/general?members=100": "4951–5000 of 5000 nodes",
	} {
		if size := len(v.get(path).want(http.StatusOK, want).markup); size > 100_000 {
			t.Errorf("%s has %d bytes", path, size)
		}
	}
}

func TestAChoiceIsCheckedBeforeItIsPlanned(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	scan := mixedScan(1, 1)
	s.saveScan("prod", scan)
	open := draft("prod")
	open.Approvals = []rollout.Approval{{By: colleague, At: time.Now(), Digest: open.Digest}}
	s.insert(open)
	v, choice, form := s.member(operators), generalPage+"/choice", url.Values{"node": {"i-0", "i-1", "i-1", "i-gone"}}
	v.post(choice, form).want(http.StatusOK, "Plan to replace 2 nodes in general?", "exactly node-0, node-1.", "1 node not known to be outdated",
		"leaves out 1 chosen node", "takes the place of rollout 1", "voids 1 approval").without("i-gone")
	v.post(choice, nil).want(http.StatusBadRequest, "tick at least one")
	v.post("/clusters/prod/plan", form).want(http.StatusBadRequest, "i-gone")
	viewer := s.member(viewers)
	viewer.post(choice, form).want(http.StatusForbidden, "operator role")
	viewer.post("/clusters/prod/plan", form).want(http.StatusForbidden, "operator role")

	scan.Groups[0].Unsupported = "it has weights"
	s.saveScan("prod", scan)
	v.get(generalPage).want(http.StatusOK, "cannot roll this group: it has weights").without(`name="node"`)
	v.post(choice, form).want(http.StatusConflict, "it has weights")
	s.wantState(open, rollout.AwaitingApproval)
}

func TestEveryNodeOfAHugeGroupCanBeChosen(t *testing.T) {
	t.Parallel()
	s, scan, form := newSite(t, never, "prod"), mixedScan(0, 5000), url.Values{}
	for i := range scan.Groups[0].Instances {
		scan.Groups[0].Instances[i].ID = fmt.Sprintf("i-%017x", i)
		form.Add("node", scan.Groups[0].Instances[i].ID)
	}
	s.saveScan("prod", scan)
	v := s.member(operators)
	v.post(generalPage+"/choice", form).want(http.StatusOK, "Plan to replace 5000 nodes")
	form.Add("node", "i-gone")
	v.post("/clusters/prod/plan", form).want(http.StatusBadRequest, "i-gone")
}

func TestBrowserReachesAGroupOfAnyName(t *testing.T) {
	t.Parallel()
	s, scan := newSite(t, time.Second, "prod"), drift.Scan{At: time.Now()}
	for _, name := range []string{".", "..", "...", "a/../b//c", "100%", "%2F", "x/%2F?y#z", `é \ +`, hostile} {
		scan.Groups = append(scan.Groups, drift.GroupReport{Name: name})
	}
	s.saveScan("prod", scan)
	b := s.browse("/clusters/prod")
	for i, link := range browsertest.Eval[[]string](b, `[...document.querySelectorAll("#groups .name a")].map(a => a.href)`) {
		b.Open(link)
		b.Wait("body[data-stream=live]")
		if got := b.Text("h1"); got != scan.Groups[i].Name || b.Count("#target") != 1 {
			t.Errorf("%s shows %q: %s", link, got, b.Text("main"))
		}
	}
}

func TestBrowserPlansNodesChosenOnSeveralPages(t *testing.T) {
	t.Parallel()
	s := newSite(t, time.Second, "prod")
	s.saveScanSince("prod", mixedScan(3, 2), 9*aDay)
	b := s.browse("/")
	b.Click("#clusters [data-cluster=prod] a")
	b.Click("[data-group=general] a")
	b.Click("#choose-page")
	b.WaitText("#choice", "5 chosen")
	b.Click("#choose-none")
	b.Wait("#plan-chosen:disabled")
	b.Click("[value=i-0]")
	b.Type("#members-search", "node-4"+kb.Enter)
	b.WaitText("#choice", "1 chosen, 1 not on this page")
	b.Click("[value=i-4]")
	b.Click("#plan-chosen")
	b.WaitText("dialog", "exactly node-0, node-4.")
	b.Inspect("plan-chosen")
	b.Type("[name=reason]", "a failing disk")
	b.Click("[data-confirm]")
	s.answerRequest("prod")
	b.Wait("#rollout[data-state=awaiting_approval]")
	if nodes := must(s.db.Rollout(t.Context(), 1)).Plan.Groups[0].Nodes; len(nodes) != 2 || nodes[0].InstanceID != "i-0" || !nodes[1].Chosen {
		t.Errorf("planned %+v", nodes)
	}

	b.Open(s.URL + generalPage)
	b.WaitText("[data-instance=i-4]", "Planned")
	b.Wait("#plan-chosen:disabled")
}
