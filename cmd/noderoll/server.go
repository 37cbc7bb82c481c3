package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/config"
	"github.com/noderoll/noderoll/internal/postgres"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/worker"
	"github.com/noderoll/noderoll/web"
)

// server is what serve and demo have in common.
type server struct {
	listener  net.Listener
	publicURL string
	oidc      *config.OIDC
	interval  time.Duration
	targets   []worker.Target
	// watchers keep the targets' caches fresh until their context ends.
	watchers []func(context.Context)
	// configuration is recorded in the audit log. The demo has none.
	configuration *config.Config
	// seed, which may be nil, and printToken are only for a database that is thrown away.
	seed       func(context.Context, *store.Store) error
	printToken bool
}

// runOn runs until ctx or the private database ends, and stops that last.
func (s server) runOn(ctx context.Context, database *postgres.Server) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		<-database.Exited()
		stop()
	}()
	err := unlessInterrupted(ctx, s.run(ctx, database.URL()))
	return cmp.Or(database.Stop(), err)
}

// run serves until ctx ends, and returns once requests and workers have finished.
func (s server) run(ctx context.Context, databaseURL string) error {
	st, err := store.Open(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer st.Close()
	if err := recordConfiguration(ctx, st, s.configuration); err != nil {
		return err
	}
	if s.seed != nil {
		if err := s.seed(ctx, st); err != nil {
			return err
		}
	}
	handler, signIn, err := s.handler(ctx, st)
	if err != nil {
		return err
	}
	if s.printToken {
		_, token, err := service.New(st, service.Settings{}).Accounts("").CreateToken(ctx, localAdmin(), service.TokenRequest{Name: "demo", Role: access.Approver})
		if err != nil {
			return err
		}
		signIn += "Try the REST API with this token: " + token + "\n"
	}

	// The watchers outlive the workers, which read through them to the last.
	watching, stopWatching := context.WithCancel(context.WithoutCancel(ctx))
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer stopWatching()
	for _, watch := range append(s.watchers, st.Listen) {
		watchers.Go(func() { watch(watching) })
	}

	working, stopWorking := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stopWorking()
	workers.Go(func() { worker.Run(working, st, s.targets, s.interval, slog.Default()) })

	fmt.Printf("noderoll is listening on %s\n%s", localURL(s.listener), signIn)
	return serveHTTP(ctx, s.listener, handler)
}

// handler returns all routes, and the line, if any, that says how to sign in.
func (s server) handler(ctx context.Context, st *store.Store) (http.Handler, string, error) {
	settings := service.Settings{Policies: map[string]rollout.Policy{}}
	for _, target := range s.targets {
		settings.Clusters, settings.Policies[target.Name] = append(settings.Clusters, target.Name), target.Policy
	}
	door := auth.Settings{PublicURL: cmp.Or(s.publicURL, localURL(s.listener)), ListensOnLoopback: boundTo(s.listener).IP.IsLoopback()}
	if o := s.oidc; o != nil {
		door.OIDC = &auth.OIDC{Issuer: o.Issuer, ClientID: o.ClientID, ClientSecret: o.ClientSecret, Scopes: o.Scopes, GroupsClaim: o.GroupsClaim, Rules: o.Rules}
		settings.TokenLapse = o.TokenLapse
	}
	svc := service.New(st, settings)
	signIn := auth.New(svc, door, slog.Default())

	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", probe(signIn, func(context.Context) error { return nil }))
	mux.HandleFunc("GET /readyz", probe(signIn, st.Ping))
	mux.Handle("/api/v1/", api.New(svc, signIn, slog.Default()))
	mux.Handle("/", web.New(svc, signIn, slog.Default()))
	if s.oidc != nil {
		return mux, "", nil
	}
	if ip := boundTo(s.listener).IP; !ip.IsLoopback() && !ip.IsUnspecified() {
		return mux, "Browsers cannot sign in: without oidc that needs a loopback address in NODEROLL_LISTEN. API tokens work.\n", nil
	}
	link, err := signIn.SignInLink(ctx)
	return mux, "Sign in with this one-time link: " + link + "\n", err
}

// unlessInterrupted drops the error of a start-up that a signal cut short.
func unlessInterrupted(ctx context.Context, err error) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	return err
}
