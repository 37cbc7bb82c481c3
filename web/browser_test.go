package web

import (
	"context"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/rollout"
)

// browse signs a browser in as an approver, on a page that is live.
func (s *site) browse(path string) *browsertest.Browser {
	s.t.Helper()
	s.expect(approvers)
	b := browsertest.New(s.t)
	b.Open(s.URL + path)
	b.Click("a[data-action=sign-in]")
	b.Wait("body[data-stream=live]")
	return b
}

func TestBrowserApprovesWithTheKeyboardAndFollows(t *testing.T) {
	t.Parallel()
	s := newSite(t, time.Second, "prod")
	b := s.browse("/")
	r := draft("prod")
	s.insert(r)
	b.Click("#attention a")
	b.Wait("body[data-stream=live] #rollout")
	browsertest.Eval[bool](b, `document.querySelector("[data-action=approve]").focus(), window.notReloaded = true`)

	b.Do(chromedp.KeyEvent(kb.Enter))
	b.WaitText("dialog", r.Digest)
	b.Do(chromedp.KeyEvent(kb.Escape))
	b.WaitUntil(`document.activeElement.dataset.action === "approve"`)
	b.Do(chromedp.KeyEvent(kb.Enter))
	b.Wait("dialog [name=reason]:focus")
	b.Do(chromedp.KeyEvent("kernel fix" + kb.Tab + kb.Tab + kb.Enter))
	b.Wait("#rollout[data-state=approved]")
	b.WaitText("#events", "kernel fix")
	b.WaitUntil(`!document.querySelector("dialog[open]")`)

	r = s.stored(r)
	r.State, r.StartedAt, r.Nodes[0].Step = rollout.Running, time.Now(), rollout.Proving
	s.save(r)
	b.Wait("[data-instance=i-0][data-step=proving]")
	// These buttons came with updates, not with the page.
	for _, step := range [][2]string{{"pause", "paused"}, {"resume", "running"}, {"abort", "aborting"}} {
		b.Click("[data-action=" + step[0] + "]")
		b.Click("[data-confirm=" + step[0] + "]")
		b.Wait("#rollout[data-state=" + step[1] + "]")
	}
	b.WaitUntil("window.notReloaded")
}

func TestBrowserKeepsAConfirmationThroughUpdatesAndARefusal(t *testing.T) {
	t.Parallel()
	s := newSite(t, time.Second, "prod")
	r := draft("prod")
	b := s.browse(s.insert(r))
	b.Click("#workloads summary")
	b.Click("[data-action=approve]")
	b.Type("[name=reason]", "half a thou")

	s.save(end(r, rollout.Superseded, hostile))
	b.WaitText("#rollout[data-state=superseded] #stop", hostile)
	b.Wait("#workloads[open]")
	b.Do(chromedp.KeyEvent("ght"))
	b.Click("[data-confirm=approve]")
	b.WaitText("dialog [role=alert]", "is superseded, so there is nothing to approve")
	b.WaitUntil(`document.querySelector("dialog[open] [name=reason]").value === "half a thought"`)
	b.Click("[data-cancel]")
	b.WaitUntil(`!document.querySelector("dialog[open]")`)
}

func TestBrowserLosesNoClickToAnUpdate(t *testing.T) {
	t.Parallel()
	s := newSite(t, time.Second, "prod")
	s.saveScan("prod", outdatedScan(1))
	b := s.browse("/")
	at := browsertest.Eval[[]float64](b, `(box => [box.x + 9, box.y + 9])(document.querySelector("[data-action=scan]").getBoundingClientRect())`)
	mouse := func(event input.DispatchMouseEventType) {
		b.Do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
			_, err := cdp.Call(ctx, t, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: event, X: at[0], Y: at[1], Button: input.MouseButtonLeft, ClickCount: 1})
			return err
		}))
	}
	browsertest.Eval[bool](b, `addEventListener("htmx:sseBeforeMessage", e => window.arrived ||= e.detail.data.includes("Open rollout")), true`)

	mouse(input.DispatchMouseEventTypeMousePressed)
	// The rollout takes room above the button, which would push it from under the pointer.
	s.insert(running("prod"))
	b.WaitUntil("window.arrived")
	mouse(input.DispatchMouseEventTypeMouseReleased)
	b.WaitUntil(`document.querySelector("#notice").textContent.includes("Asked for a scan of prod")`)
	b.WaitText("#running", "Open rollout")
}

func TestBrowserSaysWhenItIsNotLive(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	s := newSiteBehind(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if down.Load() {
				http.Error(w, "", http.StatusBadGateway)
				return
			}
			next.ServeHTTP(w, r)
		})
	}, time.Second, "prod")
	r := running("prod")
	b := s.browse(s.insert(r))

	down.Store(true)
	s.CloseClientConnections()
	b.WaitText(".outage", "Live updates are down")
	b.Click("[data-action=pause]")
	b.WaitText("#notice", "noderoll did not answer")
	r.Nodes[0].Step = rollout.Replaced
	s.save(r)
	down.Store(false)
	b.Wait("body[data-stream=live] [data-step=replaced]")

	browsertest.Eval[bool](b, `fetch("/sign-out", {method: "POST"}), true`)
	b.WaitText(".outage", "Your session has ended")
}

func TestBrowserLetsGoOfTheStreamWhileHidden(t *testing.T) {
	t.Parallel()
	ended := make(chan struct{}, 100)
	s := newSiteBehind(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			next.ServeHTTP(w, r)
			if r.Header.Get("Accept") == eventStream {
				ended <- struct{}{}
			}
		})
	}, time.Second, "prod")
	b := s.browse("/")
	const setHidden = `(value => { Object.defineProperty(document, "hidden", {value, configurable: true}); return document.dispatchEvent(new Event("visibilitychange")) })`
	browsertest.Eval[bool](b, setHidden+"(true)")
	select {
	case <-ended:
	case <-time.After(2 * time.Minute):
		t.Fatal("the stream stayed open")
	}
	s.insert(draft("prod"))
	browsertest.Eval[bool](b, setHidden+"(false)")
	b.WaitText("#attention", "Review plan")
}

func TestBrowserInspectsEveryPage(t *testing.T) {
	t.Parallel()
	s := newSite(t, time.Second, "prod")
	s.saveScan("prod", outdatedScan(2))
	paths := []string{"/", s.insert(withBarePod(running("prod"))), s.insert(withBarePod(draft("prod"))), "/rollouts", "/audit"}
	b := s.browse("/")
	for i, path := range paths {
		b.Open(s.URL + path)
		browsertest.Eval[bool](b, `document.querySelectorAll("details").forEach(d => d.open = true), true`)
		b.Inspect(string(rune('a' + i)))
	}
	b.Click("[data-action=account]")
	b.Inspect("account")
}
