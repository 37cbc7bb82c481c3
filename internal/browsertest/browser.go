// Package browsertest drives a headless Chromium for a test. Every helper waits
// for what it needs and fails the test if that does not come. So does a script
// error or a breach of the page's Content Security Policy.
package browsertest

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/noderoll/noderoll/internal/prereq"
)

// patience is how long a helper waits. It only has to catch a hang.
const patience = 3 * time.Minute

const desktopWidth, desktopHeight = 1280, 900

// Browser is one tab of a Chromium with an empty profile.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// New starts a browser that is closed when the test ends. Start it after the
// servers it visits, so that it lets go of their streams before they stop.
func New(t testing.TB) *Browser {
	t.Helper()
	program := prereq.Program(t, "install Chromium with the system's package manager",
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WindowSize(desktopWidth, desktopHeight), chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("font-render-hinting", "none"),
		// Chromium looks up its maker's hosts at every start; a test has no use for them.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start %s: %v", program, err)
	}
	b := &Browser{t: t, ctx: ctx}
	b.watchConsole()
	return b
}

func (b *Browser) watchConsole() {
	ctx, cancel := context.WithCancel(b.ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			if isFault(m) {
				b.t.Errorf("browser console: %s (%s)", m, m.URL)
			}
		}
	}()
	b.t.Cleanup(func() { cancel(); <-done })
}

// htmxTrouble is how htmx logs a refusal, a request that failed and a dropped stream.
var htmxTrouble = regexp.MustCompile(`Response Status Error Code|htmx:(afterRequest|sendError|sendAbort)|\[object Event\]`)

// isFault leaves out what is the server's answer, not a fault in the page.
func isFault(m chromedp.ConsoleMessage) bool {
	switch {
	case m.IsException():
		return true
	case m.Type != chromedp.ConsoleError:
		return false
	case m.Source == "network":
		return strings.Contains(m.URL, "/static/")
	}
	return !htmxTrouble.MatchString(m.String())
}

// Do runs chromedp actions for which there is no helper.
func (b *Browser) Do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, chromedp.Steps(actions...))
}

// Open loads a page, following redirects.
func (b *Browser) Open(url string) {
	b.t.Helper()
	b.Do(chromedp.Navigate(url))
}

// OnEachPage runs a script in every page that is opened from now on, before its own.
func (b *Browser) OnEachPage(script string) {
	b.t.Helper()
	b.Do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		_, err := cdp.Call(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
		return err
	}))
}

// Eval returns the value of a JavaScript expression in the current page.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	return run(b, chromedp.Evaluate[T](expression))
}

func run[T any](b *Browser, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		b.t.Fatalf("browser: %v", err)
	}
	return value
}
