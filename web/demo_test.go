package web

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/demo"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/worker"
)

const imageWidth = 1280

var images = flag.String("images", "", "the folder in which TestDemo keeps its screenshots")

// startWorkers serves modelled clusters with real workers, and returns a sign-in link.
func startWorkers(t *testing.T, interval time.Duration, fleet demo.Fleet) string {
	st, targets := must(store.Open(t.Context(), pgtest.URL(t))), fleet.Targets
	if err := fleet.StoreHistory(t.Context(), st); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	settings := service.Settings{Policies: map[string]rollout.Policy{}}
	for _, target := range targets {
		settings.Clusters, settings.Policies[target.Name] = append(settings.Clusters, target.Name), target.Policy
	}
	var background sync.WaitGroup
	background.Go(func() { st.Listen(ctx) })
	background.Go(func() { worker.Run(ctx, st, targets, interval, log) })

	svc, server := service.New(st, settings), httptest.NewUnstartedServer(nil)
	signIn := auth.New(svc, auth.Settings{PublicURL: "http://" + server.Listener.Addr().String()}, log)
	server.Config.Handler = New(svc, signIn, log)
	server.Start()
	t.Cleanup(func() {
		stop()
		server.CloseClientConnections()
		server.Close()
		background.Wait()
		st.Close()
	})
	return must(signIn.SignInLink(ctx))
}

// TestDemo does what a newcomer does. It also takes the docs' images, for make screenshots.
func TestDemo(t *testing.T) {
	t.Parallel()
	link, folder := startWorkers(t, demo.Interval, demo.Start(t.Context())), cmp.Or(*images, t.TempDir())
	b := browsertest.New(t)
	b.Resize(imageWidth, 820)
	// An image ends below the card that it is last to show.
	shoot := func(name, last string) {
		b.Wait("body[data-stream=live] " + last)
		b.Resize(imageWidth, browsertest.Eval[int64](b, fmt.Sprintf(`Math.round(document.querySelector(%q).getBoundingClientRect().bottom + scrollY) + 11`, last)))
		b.Screenshot(filepath.Join(folder, name))
	}

	b.Open(link)
	b.WaitText("#clusters [data-cluster=staging]", "Up to date")
	b.WaitText("[data-cluster=tools]", "Not planned")
	b.WaitText("#attention", "analytics")
	b.WaitText("#attention", "storefront")
	shoot("overview.png", "#clusters")

	b.Click("#attention [data-cluster=analytics] a")
	b.WaitText("#blockers", "data/scheduler")
	b.WaitText("#blockers", "Can be overridden once the plan is approved")
	b.WaitText("#disruption", "monitoring/grafana")
	b.Wait("[data-warning=warm_pool]")
	b.WaitText("#verdict", "Expected to end partly done")
	shoot("plan.png", "#blockers")

	b.Click("nav a[href='/']")
	b.Click("#attention [data-cluster=storefront] a")
	b.WaitText("#verdict", "Expected to succeed, with 6 nodes replaced")
	b.WaitText("#changes", "HttpTokens")
	b.WaitText("#changes", "its content is never shown")
	b.WaitUntil(`!document.documentElement.outerHTML.includes("auditd")`)
	shoot("forecast.png", "#timeline")
	b.Click("[data-action=approve]")
	b.Click("[data-confirm=approve]")
	b.WaitText("#notice", "Approved rollout")
	b.WaitText("#progress", "Time left")
	if *images != "" {
		// A moment that a slow machine could miss, so only the pictures wait for it.
		b.WaitUntil(`(count => count("[data-step=replaced]") >= 3 && [1, 2, 3].includes(count("[data-wait]")))(part => document.querySelectorAll(part).length)`)
		shoot("rollout.png", "#timeline")
	}
	b.Wait("#rollout[data-state=succeeded]")
	b.WaitText("#progress", "6 of 6")
}
