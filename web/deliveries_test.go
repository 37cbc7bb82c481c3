package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/notify"
	"github.com/noderoll/noderoll/internal/notify/notifytest"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// troubledSite has a destination in each condition. All work once mended is set.
func troubledSite(t *testing.T) (s *site, mended *atomic.Bool) {
	mended = new(atomic.Bool)
	failing := func(name, wants string, err error) notify.Destination {
		return notifytest.Destination{Called: name, Wants: wants, Answer: func(context.Context, notify.Notice) error {
			if mended.Load() {
				return nil
			}
			return err
		}}
	}
	destinations := []notify.Destination{
		failing("slack", "rollout.", nil), failing("webhook:siem", "token.", nil),
		failing("webhook:pager", "rollout.paused", notify.RetryAfter(time.Hour, errors.New("the receiver answered <b>429</b> Too Many Requests, and asked for time"))),
		failing("webhook:change-management-of-the-cardholder-data-environment", "rollout.attention", notify.Gone(errors.New("the receiver answered 410 Gone, which asks for no more"))),
	}
	var courier *notify.Courier
	database := pgtest.URL(t)
	s = startSite(t, database, func(s *site) http.Handler {
		server := s.replica(database, 200*time.Millisecond, "prod")
		courier = notifytest.Open(t, storetest.Open(t, database).Store, destinations...)
		server.svc.SetCourier(courier)
		return server.routes()
	})
	s.saveScan("prod", mixedScan(0, 3))
	notifytest.Open(t, s.db.Store, append(destinations, failing("webhook:old", "rollout.", nil))...)
	for _, action := range []string{"rollout.paused", "rollout.attention"} {
		event := storetest.Event(0, action)
		event.At = time.Now()
		s.db.Log("prod", event)
	}
	notifytest.Run(t, courier)
	notifytest.Await(t, courier, "slack", func(h notify.Health) bool { return h.Condition == notify.Working })
	notifytest.Await(t, courier, "webhook:pager", func(h notify.Health) bool { return h.Failing == 1 })
	notifytest.Await(t, courier, destinations[3].Name(), func(h notify.Health) bool { return h.GivenUp == 1 })
	return s, mended
}

func TestDeliveriesAreForAdminsAndRefuseWhatCannotBeDone(t *testing.T) {
	t.Parallel()
	s, _ := troubledSite(t)
	s.member(approvers).get("/").want(http.StatusOK, "Nothing needs you").without("webhook:", "/deliveries")
	admin := s.member(admins)
	admin.get("/deliveries?destination=webhook:pager").want(http.StatusOK, "&lt;b&gt;429", "rollout.paused", "Nothing is sent to it for").without("rollout.attention")
	admin.get("/deliveries?destination=%00%ff").want(http.StatusOK, "Nothing is failing")
	admin.get("/deliveries?cursor=x").want(http.StatusBadRequest, "cursor is not valid")
	admin.post("/deliveries/retry?destination=webhook:old", nil).want(http.StatusConflict, "no longer configured")
	admin.post("/deliveries/retry?destination=https://example.com/hunter2", nil).want(http.StatusNotFound, "no such destination")
	admin.post("/deliveries/discard", nil).want(http.StatusNotFound, "no such destination")
	admin.post("/deliveries/0/retry", nil).want(http.StatusNotFound, "no failed delivery 0")
	admin.post("/deliveries/discard?destination=webhook:old", url.Values{"reason": {"\x1b[2J"}}).want(http.StatusBadRequest, "not plain text")
	// What is still being tried is not discarded, and doing nothing is not recorded.
	admin.post("/deliveries/discard?destination=webhook:pager", nil).want(http.StatusOK, "Discarded 0 deliveries")
	admin.get("/audit").want(http.StatusOK, "refused.retry_delivery").without("hunter2", "delivery.discarded")
}

func TestBrowserMendsFailingDeliveries(t *testing.T) {
	t.Parallel()
	s, mended := troubledSite(t)
	b := browsertest.New(t)
	s.expect(admins)
	b.Open(s.URL + signInPath)
	b.Click("a[data-action=sign-in]")
	b.WaitText("#attention", "Deliveries: 1 failing.")
	b.Inspect("deliveries-hint")
	b.Click("#attention [data-cluster='webhook:pager'] a")
	b.Click("#show-all")
	b.WaitText("#failed", "Given up")
	b.Wait("body[data-stream=live]")
	b.Inspect("deliveries")

	mended.Store(true)
	b.Click("[data-destination^='webhook:change'] [data-action^=retry]")
	b.WaitText("dialog", "asked to be left alone")
	b.Inspect("deliveries-enable")
	b.Type("dialog textarea", "it is back")
	b.Click("[data-confirm=retry-deliveries]")
	b.WaitText("[data-destination^='webhook:change']", "Working")
	b.WaitUntil(`document.querySelectorAll("[data-action=retry-delivery]").length === 1`)
	b.Click("[data-action=retry-delivery]")
	b.WaitText("#failed", "Nothing is failing")
	b.Click("[data-destination='webhook:old'] [data-action^=discard]")
	b.Click("[data-confirm=discard-deliveries]")
	b.WaitUntil(`!document.querySelector("[data-destination='webhook:old']")`)

	b.Open(s.URL + "/")
	b.WaitText("#attention", "Nothing needs you")
	s.member(admins).get("/audit?action=delivery").want(http.StatusOK,
		"and enabled it again", "it is back", "Retried 1 delivery to webhook:pager", "Discarded 2 deliveries to webhook:old")
}
