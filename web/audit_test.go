package web

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/demo"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

const march = "from=2025-03-01&to=2025-03-31"

// patchedInMarch has an image that was replaced with an override, and one that was not.
func patchedInMarch(t *testing.T, reason string) *site {
	s, day := newSite(t, never, "prod", "staging"), storetest.Day
	s.db.See("prod", storetest.Scan(day(0), storetest.Old("i-1"), storetest.Old("i-2"), storetest.Old("i-3")))
	r := storetest.Rollout("prod", rollout.Succeeded)
	r.Nodes[0].Step, r.Nodes[1].Step, r.Approvals[0].Reason = rollout.Replaced, rollout.Replaced, "kernel fix"
	s.db.Add(r)
	by := audit.Actor{ID: "id", Name: "second@example.com", Channel: audit.API, Via: "pipeline (token:3)"}
	s.db.Log("prod", storetest.Event(r.ID, "rollout.running"),
		audit.Event{At: day(1), RolloutID: r.ID, Actor: by, Action: "refused.resume", Message: "Refused: you need the approver role in cluster prod"},
		audit.Event{At: day(1), RolloutID: r.ID, Actor: by, Action: "node.override", Subject: "node-1", InstanceID: "i-1", Message: "Overrode tight_budget on node node-1", Reason: reason})
	s.db.See("prod", storetest.Scan(day(2)))

	settings := storetest.Scan(day(20), storetest.Old("i-7"), storetest.Old("i-8"))
	settings.Groups[0].Target[0].Image = "ami-old"
	s.db.See("staging", settings)
	added, failure := storetest.Event(0, "config.added"), storetest.Event(0, "scan.failed")
	added.At, failure.At = day(20), day(29)
	s.db.Log("staging", added, failure)
	return s
}

// link returns the address of the link with that id.
func (a answer) link(id string) string {
	a.t.Helper()
	found := regexp.MustCompile(`id="` + id + `"[^>]* href="([^"]*)"`).FindStringSubmatch(a.markup)
	if found == nil {
		a.t.Fatalf("there is no link %s in:\n%s", id, a.markup)
	}
	return strings.ReplaceAll(found[1], "&amp;", "&")
}

func TestTheAuditPageExportsWhatItsFiltersMatch(t *testing.T) {
	t.Parallel()
	s := patchedInMarch(t, "=it is stuck")
	s.db.Log("prod", slices.Repeat([]audit.Event{storetest.Event(0, "pod.evict.done")}, 70)...)
	v := s.member(viewers)
	page := v.get("/audit?instance=i-1").want(http.StatusOK, "second@example.com", "via API with pipeline (token:3)", "=it is stuck").without("Refused:")
	v.get(page.link("export-csv")).want(http.StatusOK, "second@example.com,id,api,pipeline", ",'=it is stuck").without("Refused:")

	older := v.get(v.get("/audit?action=pod&" + march).link("older"))
	if lines := strings.Count(v.get(older.link("export-jsonl")).want(http.StatusOK).markup, "\n"); lines != 70 {
		t.Errorf("from the second page, the export has %d of 70 events", lines)
	}
	v.get("/audit.csv?from=yesterday").want(http.StatusBadRequest, "is not a date")
}

func TestReportsAndExportsShowOnlyWhatOneMayView(t *testing.T) {
	t.Parallel()
	v := patchedInMarch(t, "it is stuck").member(stagingTeam)
	for _, path := range []string{"/report", "/report.csv", "/audit", "/audit.csv", "/audit.jsonl"} {
		v.get(path+"?"+march).want(http.StatusOK, "staging").without("prod", "it is stuck", "node-1")
		hidden, missing := v.get(path+"?cluster=prod&"+march), v.get(path+"?cluster=none&"+march)
		clock := regexp.MustCompile(`\d\d:\d\d UTC`)
		if clock.ReplaceAllString(strings.ReplaceAll(hidden.markup, "prod", "none"), "") != clock.ReplaceAllString(missing.markup, "") {
			t.Errorf("%s tells a hidden cluster from one that does not exist:\n%s", path, hidden.markup)
		}
	}
}

func TestTheAuditPageSaysWhatAnEventConcernsAndWhatIsWithheld(t *testing.T) {
	t.Parallel()
	s := patchedInMarch(t, hostile)
	refusal := storetest.Event(0, "refused.revoke_token")
	refusal.Subject = "token:41"
	s.db.Log("", refusal)
	const withheld = "only to those who may view every cluster"
	v := s.member(viewers)
	page := v.get("/audit").want(http.StatusOK, "token:41", `href="/audit?instance=i-1"`)
	if strings.Contains(page.markup, hostile) || !strings.Contains(page.text(), hostile) {
		t.Errorf("the reason is not shown as text:\n%s", page.markup)
	}
	v.get("/audit?action=token").want(http.StatusOK, "No event matches").without(withheld)
	s.member(stagingTeam).get("/audit?action=refused").want(http.StatusOK, withheld).without("token:41")
}

func TestTheReportPage(t *testing.T) {
	t.Parallel()
	v := patchedInMarch(t, hostile).member(viewers)
	page := v.get("/report?"+march).want(http.StatusOK,
		"1 March 2025 to 31 March 2025", "Final", "ami-old", "2025-03-01 12:00", "2 replaced", "1 left otherwise", "earlier@example.com", "kernel fix",
		"after 2d", "2025-03-03 12:00", "second@example.com", "Only settings had changed", "after 10d 12h", "node-7", "i-8, since 2025-03-21 12:00",
		"could not be scanned for 1d 12h", "The records of staging begin at 2025-03-21 12:00", "Covers prod, staging")
	if strings.Contains(page.markup, hostile) || !strings.Contains(page.text(), hostile) {
		t.Errorf("the reason is not shown as text:\n%s", page.markup)
	}
	v.get(page.link("export-csv")).want(http.StatusOK, "period,,,,,final,2025-03-01 00:00:00,2025-04-01 00:00:00", "addition,staging")
	v.get("/report").want(http.StatusOK, "So far", "node-7").without("kernel fix", "records of")
	v.get("/report?to=2025-02-28").want(http.StatusOK, "There are no records for this period", "Covers no cluster", `value="2025-01-30"`)
	v.get("/report?to=0001-01-01").want(http.StatusBadRequest, "is not a date")
	v.get("/report?from=2025-03-02&to=2025-03-01").want(http.StatusBadRequest, "swap From and To", `value="2025-03-02"`).without("Export CSV")
	v.get("/report?from=2999-01-01").want(http.StatusBadRequest, "has not begun")
}

func TestACleanReportNamesItsClusters(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "prod", "staging")
	s.db.Log("prod", storetest.Event(0, "config.added"))
	s.member(viewers).get("/report?"+march).want(http.StatusOK, "No scan found an outdated node", "This covers prod.")
}

func TestBrowserFiltersTheLogAndPrintsTheReport(t *testing.T) {
	t.Parallel()
	s := patchedInMarch(t, "The budget can never allow an eviction, and its owner agreed to a restart")
	b := s.browse("/")
	b.Open(s.URL + "/audit")
	b.Inspect("audit")
	b.Type("[name=actor]", "second@example.com"+kb.Enter)
	b.WaitUntil(`document.querySelectorAll("[data-event]").length === 2`)
	b.Click(`.segments a[href*="override"]`)
	b.WaitUntil(`document.querySelectorAll("[data-event]").length === 1 && location.search.includes("actor=")`)

	b.Open(s.URL + "/report?" + march)
	b.Inspect("report")
	b.Click("#still-outdated summary")
	b.Wait("#still-outdated details:not([open])")
	browsertest.Eval[bool](b, `addEventListener("beforeprint", () => window.printed = document.querySelector("#still-outdated").innerText), true`)
	b.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		paper, err := chromedp.Run(ctx, chromedp.PrintToPDF(func(p *cdppage.PrintToPDFParams) { p.PreferCSSPageSize = new(true) }))
		return errors.Join(err, os.WriteFile(filepath.Join(t.ArtifactDir(), "report.pdf"), paper, 0o600))
	}))
	b.WaitUntil(`window.printed?.includes("node-8") && !document.querySelector("#still-outdated details").open`)
}

func TestBrowserShowsTheDemosLogAndReport(t *testing.T) {
	t.Parallel()
	b := browsertest.New(t)
	b.Open(startWorkers(t, demo.Interval, demo.Start(t.Context())))
	b.Click("nav a[href='/report']")
	b.WaitText("#colophon", "Covers analytics, staging, storefront, tools.")
	b.WaitText("[data-status=gone]", "Approved by demo")
	b.Inspect("report-demo")
	b.Click("nav a[href='/audit']")
	b.Click("#log a[href*='instance=']")
	b.Wait("[name=instance][value^='i-']")
	b.Inspect("audit-demo")
}

func BenchmarkReportPage(b *testing.B) {
	s, _, _ := largeSite(b, 5000)
	timePage(b, s.newcomer(), "/report", "5000 nodes", func() {})
}
