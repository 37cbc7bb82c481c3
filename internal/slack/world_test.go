package slack

import (
	"context"
	"io"
	"log/slog"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/config"
	"github.com/noderoll/noderoll/internal/notify"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/slack/slacktest"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const publicURL = "https://noderoll.example.com"

var (
	// provider is never called: people sign in through the service.
	provider = &auth.OIDC{Issuer: "http://127.0.0.1:1", ClientID: "noderoll"}
	brisk    = pace{
		update: time.Millisecond, post: time.Millisecond, sweep: 50 * time.Millisecond, refresh: time.Millisecond, retry: 50 * time.Millisecond,
		idle: time.Millisecond, reconnect: time.Millisecond, grace: usualPace.grace,
	}
)

// world is a replica, a real database and the stand-in. Tests store what a worker would.
type world struct {
	*Bot
	t     *testing.T
	db    *storetest.DB
	slack *slacktest.Server
	// url takes signed requests.
	url    string
	logged *logbook
}

type logbook struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *logbook) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *logbook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// newWorld answers requests over HTTP, and posts nothing until it runs.
func newWorld(t *testing.T) *world {
	t.Parallel()
	return (&world{t: t, db: storetest.New(t), slack: slacktest.New(t)}).replica(provider)
}

func (w *world) replica(oidc *auth.OIDC) *world {
	r := &world{t: w.t, db: storetest.Open(w.t, w.db.URL), slack: w.slack, logged: &logbook{}}
	twoPeople := rollout.DefaultPolicy()
	twoPeople.Approval.Approvers = 2
	svc := service.New(r.db.Store, service.Settings{Clusters: []string{"prod", "bank", "quiet"}, Policies: map[string]rollout.Policy{"bank": twoPeople}, Slack: true})
	log := slog.New(slog.NewTextHandler(io.MultiWriter(w.t.Output(), r.logged), nil))
	r.Bot = New(config.Slack{
		APIURL: w.slack.APIURL, BotToken: slacktest.BotToken, AppToken: slacktest.AppToken, SigningSecret: slacktest.SigningSecret,
		Channels: map[string]string{"prod": "#rollouts", "bank": slacktest.OtherChannel},
	}, r.db.Store, svc, auth.New(svc, auth.Settings{PublicURL: publicURL, OIDC: oidc}, log), log)
	r.pace = brisk
	server := httptest.NewServer(r.Bot)
	r.url = server.URL + Path
	w.t.Cleanup(server.Close)
	return r
}

// running adds the deliveries, the sweep and Socket Mode.
func (w *world) running() *world {
	courier := must(notify.Open(w.t.Context(), w.db.Store, []notify.Destination{w.Bot}, w.log))
	var all sync.WaitGroup
	all.Go(func() { courier.Run(w.t.Context()) })
	all.Go(func() { w.Run(w.t.Context()) })
	w.t.Cleanup(courier.Close)
	w.t.Cleanup(all.Wait)
	return w
}

func (w *world) signIn(name string, role access.Role, clusters ...string) access.Principal {
	p := access.Principal{Actor: audit.Actor{ID: "id-" + name, Name: name + "@example.com", Channel: audit.Web}, Grants: []access.Grant{{Role: role, Clusters: clusters}}}
	must(w.auth.Accounts().SignIn(w.t.Context(), p))
	return p
}

func (w *world) codeOf(p access.Principal) string {
	return must(w.auth.Accounts().NewSlackCode(w.t.Context(), p)).Secret
}

func (w *world) linkedTo(name string, p access.Principal) slacktest.User {
	w.t.Helper()
	u := w.slack.User(name, w.url)
	w.want(u.Type("link "+w.codeOf(p)), "You now act as "+p.Name)
	return u
}

// member is a linked Slack user with that role.
func (w *world) member(role access.Role, clusters ...string) slacktest.User {
	w.t.Helper()
	return w.linkedTo(string(role), w.signIn(string(role), role, clusters...))
}

func (w *world) add(cluster string, state rollout.State) *rollout.Rollout {
	return w.db.Add(storetest.Rollout(cluster, state))
}

// change saves a rollout, with an event if there is an action.
func (w *world) change(r *rollout.Rollout, action string, fn func(*rollout.Rollout)) {
	w.db.Change(r.Plan.Cluster, func(ctx context.Context, tx *store.Tx) error {
		stored := must(tx.Rollout(ctx, r.ID))
		fn(stored)
		if err := tx.Save(ctx, stored); err != nil || action == "" {
			return err
		}
		return tx.Append(ctx, storetest.Event(r.ID, action))
	})
}

func noticeOf(r *rollout.Rollout, action string) notify.Notice {
	return notify.Notice{Event: storetest.Event(r.ID, action), Rollout: &notify.Rollout{ID: r.ID, Cluster: r.Plan.Cluster}}
}

// deliver returns the rollout's message, once a notice of it has got through.
func (w *world) deliver(r *rollout.Rollout) slacktest.Message {
	w.t.Helper()
	if err := w.Deliver(w.t.Context(), noticeOf(r, "rollout.planned")); err != nil {
		w.t.Fatal(err)
	}
	return w.slack.Await(title(r.ID, r.Plan.Cluster), "Plan digest")
}

func (w *world) want(m slacktest.Message, parts ...string) slacktest.Message {
	w.t.Helper()
	if !m.Has(parts...) {
		w.t.Fatalf("want %q in: %s", parts, m)
	}
	return m
}

func (w *world) wantButtons(m slacktest.Message, labels ...string) {
	w.t.Helper()
	if !slices.Equal(m.Labels(), labels) {
		w.t.Fatalf("want the buttons %q in: %s", labels, m)
	}
}

func (w *world) wantState(r *rollout.Rollout, state rollout.State) *rollout.Rollout {
	w.t.Helper()
	if r = w.db.Get(r.ID); r.State != state {
		w.t.Fatalf("rollout %d is %s, not %s", r.ID, r.State, state)
	}
	return r
}

func (w *world) wantCount(want int, from string) {
	w.t.Helper()
	var got int
	if w.db.SQL("SELECT count(*) FROM "+from, &got); got != want {
		w.t.Errorf("got %d of %s, want %d", got, from, want)
	}
}

func barePod(n *rollout.Node, subject, uid string) {
	n.Blockers = []rollout.Blocker{{Since: time.Now(), Place: rollout.Place{Group: n.Group, InstanceID: n.InstanceID, Node: n.Name}, Obstacle: rollout.Obstacle{
		Code: "bare_pod", Subject: subject, Cause: "it has no controller", Remedy: "Delete it.",
		Override: rollout.Offer{Lift: rollout.LiftCompletion, PodUID: uid, Effect: "Its work is lost."},
	}}}
}

func pauseInTrouble(cause string) func(*rollout.Rollout) {
	return func(r *rollout.Rollout) {
		r.State, r.Stop = rollout.Paused, &rollout.Stop{By: audit.System(), At: time.Now(), Reason: cause, Trouble: true, Remedy: "Look at the image."}
	}
}
