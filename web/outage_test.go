package web

import (
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func siteOnOwnDatabase(t *testing.T) (*site, *pgtest.Own) {
	database := pgtest.NewOwn(t)
	return startSite(t, database.URL, func(s *site) http.Handler { return s.replica(database.URL, time.Second, "prod").routes() }), database
}

func TestEveryPageNamesAnOutage(t *testing.T) {
	t.Parallel()
	s, database := siteOnOwnDatabase(t)
	v, path := s.member(approvers), s.insert(running("prod"))
	open := v.watch(path)
	open.want(update)

	database.Stop()
	for _, page := range []string{"/", "/rollouts", path, "/audit", signInPath} {
		if got := v.get(page).want(http.StatusServiceUnavailable, "cannot reach its database", "comes back by itself"); got.header.Get("Refresh") == "" {
			t.Errorf("%s would not come back", page)
		}
	}
	v.post(path+"/skip?node=i-0", nil).want(http.StatusServiceUnavailable, "cannot reach its database", "then try again")
	if got := v.do(http.MethodPost, "/sign-out", nil, http.Header{}).want(http.StatusServiceUnavailable, "then try again"); got.header.Get("Refresh") != "" {
		t.Error("the answer to a form would be reloaded")
	}
	open.until(noDatabase, "")
	v.watch(path).want(noDatabase)
}

func TestAnotherFaultIsNoOutage(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	v := startSite(t, url, func(s *site) http.Handler { return s.replica(url, never, "prod").routes() }).member(viewers)
	storetest.Open(t, url).SQL("DROP TABLE scans")
	v.get("/").want(http.StatusInternalServerError, "its log has the cause").without("scans", "database")
}

func TestASilentDatabaseIsAnOutageToo(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	link := pgtest.NewLink(t, url)
	s := startSite(t, url, func(s *site) http.Handler {
		direct, cutOff := s.replica(url, never, "prod"), s.replica(link.URL, never, "prod")
		cutOff.patience = 200 * time.Millisecond
		front := http.NewServeMux()
		front.Handle("/", direct.routes())
		front.Handle("/rollouts", cutOff.routes())
		return front
	})
	v := s.member(viewers)
	link.Cut()
	v.get("/rollouts").want(http.StatusServiceUnavailable, "cannot reach its database")
}

func TestBrowserRecoversFromAnOutage(t *testing.T) {
	t.Parallel()
	s, database := siteOnOwnDatabase(t)
	r := withBarePod(running("prod"))
	path := s.insert(r)
	b := s.browse(path)
	browsertest.Eval[bool](b, `window.notReloaded = true`)
	b.Click("#blockers [data-action=override]")
	b.Type("[name=reason]", "it is mine")

	database.Stop()
	b.WaitText(".outage", "cannot reach its database")
	b.Click("[data-confirm=override]")
	b.WaitText("dialog [role=alert]", "cannot reach its database")
	database.Start()
	b.Wait("body[data-stream=live]")
	b.Click("[data-confirm=override]")
	b.WaitText("#choices", "Reason: it is mine")
	b.WaitUntil("window.notReloaded")

	database.Stop()
	b.Open(s.URL + path)
	b.WaitText("h1", "The database is away")
	database.Start()
	b.Wait("body[data-stream=live] #choices")
}

func TestBrowserFollowsItsStreamToAnotherReplica(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	var serving atomic.Int32
	s := startSite(t, url, func(s *site) http.Handler {
		replicas := []http.Handler{s.replica(url, never, "prod").routes(), s.replica(url, never, "prod").routes()}
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { replicas[serving.Load()].ServeHTTP(w, r) })
	})
	r := running("prod")
	b := s.browse(s.insert(r))
	browsertest.Eval[bool](b, `window.notReloaded = true`)
	b.Click("[data-instance=i-1] [data-action=skip]")
	b.Type("[name=reason]", "begun on the first")

	serving.Store(1)
	s.CloseClientConnections()
	r.Nodes[0].Step = rollout.Replaced
	s.save(r)
	b.Wait("body[data-stream=live] [data-step=replaced]")
	b.Click("[data-confirm=skip]")
	b.WaitText("#choices", "begun on the first")
	b.WaitUntil("window.notReloaded")
}
