package web

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
)

const aDay = 24 * time.Hour

// card is the part of a page from the section with that id to its end.
func (a answer) card(id string) answer {
	_, rest, _ := strings.Cut(a.markup, `<section id="`+id+`"`)
	a.markup, _, _ = strings.Cut(rest, "</section>")
	return a
}

var nextLink = regexp.MustCompile(`rel="next" href="([^"#]*)`)

func (a answer) nextQuery() string {
	return html.UnescapeString(nextLink.FindStringSubmatch(a.markup)[1])
}

// saveScanSince stores a scan that has been the same for so long.
func (s *site) saveScanSince(cluster string, scan drift.Scan, length time.Duration) {
	earlier := scan
	earlier.At = scan.At.Add(-length)
	s.saveScan(cluster, earlier)
	s.saveScan(cluster, scan)
}

func numbered(prefix string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("%s-%02d", prefix, i))
	}
	return names
}

func TestTheOverviewShowsEveryKindOfTrouble(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "staging", "dev", "edge", "lab")
	stuck := running("prod")
	stuck.State, stuck.Stop = rollout.Paused, &rollout.Stop{By: audit.System(), At: time.Now(), Reason: "launches fail", Trouble: true}
	s.insert(stuck)
	debtor := end(running("staging"), rollout.Aborted, "")
	debtor.Ledger = map[string]rollout.Account{"general": {Surplus: 1}}
	s.insert(debtor)
	s.saveScan("dev", drift.Scan{At: time.Now(), Error: "connection refused"})
	s.saveScan("edge", drift.Scan{At: time.Now(), Notice: "no group has the tag team=edge"})
	s.saveScan("lab", drift.Scan{At: time.Now().Add(-time.Hour), Groups: []drift.GroupReport{{Name: "general"}}})

	v := s.member(viewers)
	v.get("/").want(http.StatusOK, "Needs you 5 5 to look into").without("Up to date").card("attention").want(http.StatusOK,
		"prod Paused by trouble", "launches fail", "dev Unreachable connection refused", "no group has the tag team=edge",
		"lab May be out of date noderoll last read it 1h", "staging Owed by rollout 2", "has 1 instance more than before")
	v.get("/?show=trouble").card("clusters").want(http.StatusOK, "dev", "edge", "lab").without("prod", "staging")
	v.get("/clusters/dev").want(http.StatusOK, "connection refused", "makes no plan meanwhile")
	v.get("/clusters/staging").want(http.StatusOK, "The first scan has not finished", "has 1 instance more than before")
}

func TestADecisionNeedsOnlyThoseWhoMayTakeIt(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "staging", "dev")
	s.insert(draft("prod"))
	s.insert(draft("staging"))
	paused := running("dev")
	paused.Nodes[2].Blockers = nil
	paused.State, paused.Stop = rollout.Paused, &rollout.Stop{By: colleague, At: time.Now(), Reason: "lunch"}
	s.insert(paused)

	s.member(approvers).get("/").want(http.StatusOK, "2 plans to approve, 1 to look into").without("Waiting for others").
		card("attention").want(http.StatusOK, "prod", "staging", "lunch", `href="/review"`, "Review 2 plans together")
	s.member(stagingTeam).get("/").want(http.StatusOK, "1 plan to approve").without("/review", "prod")
	s.member(approvers).get("/rollouts").want(http.StatusOK, `href="/review"`)
	s.member(stagingTeam).get("/rollouts").want(http.StatusOK).without("/review")
	page := s.member(operators).get("/").want(http.StatusOK, "Nothing needs you").without("/review")
	page.card("others").want(http.StatusOK, "You need the approver role in cluster prod")
	page.card("running").want(http.StatusOK, "dev Paused", `role="progressbar"`)
}

func TestTheOverviewSaysHowLongNodesHaveBeenOutdated(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "staging")
	s.saveScanSince("prod", outdatedScan(2), 3*aDay)
	s.saveScanSince("staging", outdatedScan(1), 40*aDay)
	s.saveScanSince("staging", outdatedScan(4), 8*aDay)
	s.saveScan("staging", outdatedScan(8))
	s.member(viewers).get("/").want(http.StatusOK, "Outdated nodes 10 of 10 nodes", "Longest outdated 40d in staging",
		"Over 30 days 1 7 to 30 days 3 1 to 7 days 2 Under a day 4", "prod 2 outdated 0 of 2 current 3d")
}

func TestTheOverviewOfFiftyClustersIsPaged(t *testing.T) {
	t.Parallel()
	clusters := numbered("shop", 50)
	s := newSite(t, never, clusters...)
	for _, name := range clusters {
		s.insert(draft(name))
	}
	v := s.member(approvers)
	first := v.get("/").want(http.StatusOK, "Review 50 plans together", "1–5 of 50 tasks", "1–25 of 50 clusters").without("shop-25")
	v.get("/"+first.card("attention").nextQuery()).card("attention").want(http.StatusOK, "shop-05", "shop-09").without("shop-04")
	v.get("/"+first.card("clusters").nextQuery()).card("clusters").want(http.StatusOK, "shop-25", "shop-49").without("shop-24")
	v.get("/?q=+SHOP-3").card("clusters").want(http.StatusOK, "All 10", "shop-39").without("shop-40")
	v.get("/?q=nothing").want(http.StatusOK, "No clusters match")
	v.post("/scan", nil).want(http.StatusAccepted, "50 clusters")
}
