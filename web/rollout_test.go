package web

import (
	"math"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestALinkToACommandLeadsToThePageWithItsButton(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "staging")
	path, fromLink := s.insert(running("prod")), http.Header{"Accept": {"text/html,*/*"}}
	v := s.member(viewers)
	for link, want := range map[string]string{
		path + "/pause":            "You need the operator role",
		path + "/approve":          "Node map",
		path + "/skip?node=i-1":    "Why it is planned",
		path + "/skip?node=i-9":    "Node map",
		"/review/approve?plan=1:a": "Review plans",
	} {
		v.do(http.MethodGet, link, nil, fromLink.Clone()).want(http.StatusOK, "Sign out", want)
	}
	s.member(stagingTeam).do(http.MethodGet, path+"/pause", nil, fromLink.Clone()).want(http.StatusNotFound)
}

func TestAPlansFirstScreenKeepsItsRowsForWarnings(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), draft("prod")
	r.Impact.Warnings = append(r.Impact.Warnings, rollout.Warning{Code: "data_loss", Message: "Pod shop/cache-1 loses its emptyDir."})
	v, path := s.member(viewers), s.insert(r)
	v.get(path).want(http.StatusOK, "is down while it moves. Pod shop/cache-0 loses its emptyDir. Pod shop/cache-1 loses its emptyDir. All downtime and warnings",
		"A replica on a blocked node stays up")
}

func TestEveryLinkWithinARolloutsPageLeadsSomewhere(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "staging", "edge")
	v, plan := s.member(viewers), crowded("prod")
	paths := []string{s.insert(plan), s.insert(running("prod")), s.insert(draft("staging")), s.insert(end(running("edge"), rollout.Aborted, ""))}
	s.db.Foresee(plan, storetest.Forecast(plan))
	for _, path := range paths {
		page := v.get(path).want(http.StatusOK, `href="#node-lists"`)
		for _, link := range regexp.MustCompile(`<a [^>]*href="#([^"]+)"`).FindAllStringSubmatch(page.markup, -1) {
			if !strings.Contains(page.markup, ` id="`+link[1]+`"`) {
				t.Errorf("%s has no #%s", path, link[1])
			}
		}
	}
}

func TestBrowserShowsAStopByAPersonAFreezeAndTroubleDifferently(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), running("prod")
	b, seen := s.browse(s.insert(r)), map[string]string{}
	for _, c := range []struct {
		cause string
		stop  rollout.Stop
		want  string
	}{
		{"command", rollout.Stop{By: colleague}, "Paused by colleague@example.com"},
		{"freeze", rollout.Stop{By: colleague, Frozen: true}, "goes on by itself when an admin lifts the freeze"},
		{"trouble", rollout.Stop{By: audit.System(), Trouble: true}, "noderoll paused this rollout by itself"},
	} {
		c.stop.At, c.stop.Reason = time.Now(), "the "+c.cause
		r.State, r.Stop = rollout.Paused, &c.stop
		s.save(r)
		b.WaitText("#stop", c.want)
		b.WaitText("#stop", "Reason: the "+c.cause)
		for _, look := range browsertest.Eval[[]string](b, `(box => [getComputedStyle(box).background, box.querySelector("use").getAttribute("href")])(document.querySelector("#stop .callout"))`) {
			if other, taken := seen[look]; taken {
				t.Errorf("%s and %s both have %s", other, c.cause, look)
			}
			seen[look] = c.cause
		}
		b.Inspect("stopped-by-" + c.cause)
	}
}

func TestAPlanThatIsNotAssessedClaimsNothing(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), wide(1)
	r.Unassessed = true
	s.member(approvers).get(s.insert(r)).without("No workload is expected", "No node is known", "0 pods").
		want(http.StatusOK, "Workloads with downtime –", "Blocked nodes –", "Not known until the next scan", "approve it after the next scan")
}

func TestALongTimelineOpensAtThePresent(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod")
	v, path := s.member(viewers), s.insert(halfway(40))
	v.get(path).want(http.StatusOK, "16–30 of 40 groups")
	v.get(path+"?timeline=1").want(http.StatusOK, "1–15 of 40 groups")
}

func TestBrowserKeepsTheReadersPlaceInALargeRollout(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), halfway(60)
	b := s.browse(s.insert(r))
	b.Phone()
	b.Click("#approved-plan summary")
	const link = `document.querySelector("#nodes tbody tr:nth-child(3) a")`
	focused := browsertest.Eval[string](b, `cells.scrollTop = 100, `+link+`.focus(), nodes.scrollIntoView(), document.activeElement.closest("tr").dataset.instance`)
	const top = `nodes.getBoundingClientRect().top`
	before := browsertest.Eval[float64](b, top)

	// The waits above go, and another node comes first in the list.
	r.Waits, r.Nodes[0].Step = nil, rollout.Draining
	s.save(r)
	b.Wait("#nodes tbody tr:first-child[data-instance=i-0]")
	b.WaitText("#waits", "Nothing at the moment")
	if after := browsertest.Eval[float64](b, top); math.Abs(after-before) > 2 {
		t.Errorf("the list moved on the screen from %v to %v", before, after)
	}
	for what, holds := range map[string]string{
		"the focus":        `document.activeElement.closest("tr")?.dataset.instance === "` + focused + `"`,
		"the map's scroll": `cells.scrollTop === 100`,
		"the open plan":    `document.querySelector("#approved-plan").open`,
	} {
		if !browsertest.Eval[bool](b, holds) {
			t.Errorf("an update lost %s", what)
		}
	}
}

func TestAWaitKeepsItsSentenceAndIsRoutineOnlyWhileYoung(t *testing.T) {
	t.Parallel()
	s, r := newSite(t, never, "prod"), running("prod")
	w := &r.Waits[0]
	w.Remedy = "Fix the unready replica."
	v, path := s.member(viewers), s.insert(r)
	v.get(path).want(http.StatusOK, "for pod shop/front-1: its budget is recovering. Fix the unready replica.").without("data-routine")
	// In the future, so that it is young however slow the machine.
	w.Since = time.Now().Add(time.Hour)
	s.save(r)
	v.get(path).want(http.StatusOK, "data-routine")
	w.NeedsPerson = true
	s.save(r)
	v.get(path).want(http.StatusOK).without("data-routine")
}
