package web

import (
	"context"
	"math"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
)

// browse signs a browser in as an approver, on a page that is live.
func (s *site) browse(path string) *browsertest.Browser {
	s.t.Helper()
	return s.browseIn(approvers, path)
}

func (s *site) browseIn(group, path string) *browsertest.Browser {
	s.t.Helper()
	s.expect(group)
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
	b := s.browse("/clusters/prod")
	at := browsertest.Eval[[]float64](b, `(box => [box.x + 9, box.y + 9])(document.querySelector("[data-group] a").getBoundingClientRect())`)
	mouse := func(event input.DispatchMouseEventType) {
		b.Do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
			_, err := cdp.Call(ctx, t, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: event, X: at[0], Y: at[1], Button: input.MouseButtonLeft, ClickCount: 1})
			return err
		}))
	}
	browsertest.Eval[bool](b, `addEventListener("htmx:sseBeforeMessage", e => window.arrived ||= e.detail.data.includes("Open rollout")), true`)

	mouse(input.DispatchMouseEventTypeMousePressed)
	// The rollout takes room above the link, which would push it from under the pointer.
	s.insert(running("prod"))
	b.WaitUntil("window.arrived")
	mouse(input.DispatchMouseEventTypeMouseReleased)
	b.WaitText("h1", "general")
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

func TestBrowserKeepsWhatTheReaderDidThroughUpdates(t *testing.T) {
	t.Parallel()
	s := newSite(t, time.Second, "prod")
	admin := s.member(admins)
	scan := mixedScan(30, 0)
	first := scan.Groups[0].Instances[0]
	scan.Groups[0].Instances = scan.Groups[0].Instances[1:]
	s.saveScan("prod", scan)
	b := s.browse(generalPage)
	b.Click("[value=i-2]")
	b.Click("[data-action=account]")
	b.Type("#members-search", "half a ought"+strings.Repeat(kb.ArrowLeft, 5))
	const top = `document.querySelector("#members").getBoundingClientRect().top`
	browsertest.Eval[bool](b, `document.querySelector("#members").scrollIntoView(), true`)
	before := browsertest.Eval[float64](b, top)

	// A rollout comes in above all that, and a node above the one that is ticked.
	scan.Groups[0].Instances = append([]drift.InstanceReport{first}, scan.Groups[0].Instances...)
	s.saveScan("prod", scan)
	s.insert(running("prod"))
	admin.freeze("prod", "an incident").want(http.StatusOK)
	b.WaitText("[data-instance=i-0]", "Draining")
	b.WaitText("#freezes", "an incident")

	if after := browsertest.Eval[float64](b, top); math.Abs(after-before) > 2 {
		t.Errorf("the list moved on the screen from %v to %v", before, after)
	}
	b.Do(chromedp.KeyEvent("th"))
	for what, holds := range map[string]string{
		"the text, the caret and the focus": `document.activeElement.value === "half a thought"`,
		"the tick":                          `[...document.querySelectorAll("[name=node]:checked")].map(box => box.value).join() === "i-2"`,
		"the count of ticks":                `document.querySelector("#choice").innerText.includes("1 chosen")`,
		"the open menu":                     `document.querySelector("#account").matches(":popover-open")`,
	} {
		if !browsertest.Eval[bool](b, holds) {
			t.Errorf("an update lost %s", what)
		}
	}

	// Text is also kept in a field that has lost the focus.
	b.Click("[data-action=account]")
	b.Click("[value=i-3]")
	admin.post("/unfreeze?cluster=prod", nil).want(http.StatusOK)
	b.WaitText("#current", "Running")
	if !browsertest.Eval[bool](b, `document.querySelector("#members-search").value === "half a thought" && document.activeElement.value === "i-3"`) {
		t.Error("an update lost the text of one field, or the focus of the other")
	}
}

func TestBrowserExplainsARefusalAndALostSession(t *testing.T) {
	t.Parallel()
	var limited atomic.Bool
	s := newSiteBehind(t, func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if limited.Load() && r.Method == http.MethodPost {
				http.Error(w, "<h1>A proxy's page</h1>", http.StatusTooManyRequests)
				return
			}
			next.ServeHTTP(w, r)
		})
	}, never, "prod")
	b := s.browseIn(admins, "/")
	b.Click("[data-action=freeze]")
	b.Type("[name=reason]", "half a thought")
	limited.Store(true)
	b.Click("[data-confirm]")
	b.WaitText("dialog [role=alert]", "too many requests, so nothing was changed")

	limited.Store(false)
	browsertest.Eval[bool](b, `fetch("/sign-out", {method: "POST"}).then(() => window.signedOut = true), true`)
	b.WaitUntil("window.signedOut")
	b.Click("[data-confirm]")
	b.WaitText("dialog [role=alert]", "sign in again")
	b.WaitText(".outage", "Your session has ended")
	b.WaitUntil(`document.querySelector("dialog[open] [name=reason]").value === "half a thought"`)
}

func TestBrowserFollowsTheSystemsThemeUntilOneIsChosen(t *testing.T) {
	t.Parallel()
	s := newSite(t, time.Second, "prod")
	b := s.browse("/")
	const dark = `parseInt(getComputedStyle(document.body).backgroundColor.slice(4)) < 128`
	b.Prefer("dark")
	b.WaitUntil(dark)
	b.Prefer("light")
	b.WaitUntil("!(" + dark + ")")

	// From the top of the page: the skip link, the name, four sections, the account, its links.
	links := b.Count("nav[aria-label=Account] a")
	b.Do(chromedp.KeyEvent(strings.Repeat(kb.Tab, 7) + kb.Enter + strings.Repeat(kb.Tab, links+1) + kb.ArrowRight + kb.ArrowRight))
	b.WaitUntil(dark)
	b.Do(chromedp.KeyEvent(kb.Escape))
	b.Wait("[data-action=account]:focus")

	b.OnEachPage(`new MutationObserver(() => { if (document.body) window.firstTheme ??= String(document.documentElement.dataset.theme) }).observe(document, {childList: true, subtree: true})`)
	b.Open(s.URL + "/audit")
	if got := browsertest.Eval[string](b, "window.firstTheme"); got != "dark" {
		t.Errorf("before anything was drawn the theme was %s", got)
	}
	b.Click("[data-action=account]")
	b.Wait("[name=theme][value=dark]:checked")
	b.Click("[name=theme][value=system]")
	b.WaitUntil("!(" + dark + ")")
}
