// Package storetest gives tests a store on a real Postgres, and rollouts to put
// in it. The package under test needs pgtest.Main.
package storetest

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

// Patience is how long a test waits for something that should happen.
const Patience = time.Minute

// Epoch is when the rollouts of this package were planned.
var Epoch = time.Date(2025, 3, 1, 12, 0, 0, 0, time.UTC)

var recently = time.Now().UTC().Truncate(time.Second)

// DB is a store on a database of its own.
type DB struct {
	*store.Store
	URL string
	t   testing.TB
}

// New returns an empty store, which does not listen yet.
func New(t testing.TB) *DB {
	t.Helper()
	return Open(t, pgtest.URL(t))
}

// Open returns one more store on a database, as another replica has.
func Open(t testing.TB, url string) *DB {
	t.Helper()
	st, err := store.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(st.Close)
	return &DB{Store: st, URL: url, t: t}
}

// Listening starts Listen, and returns once it is connected.
func (d *DB) Listening() *DB {
	d.t.Helper()
	connected, cancel := d.Subscribe()
	defer cancel()
	var listener sync.WaitGroup
	listener.Go(func() { d.Listen(d.t.Context()) })
	d.t.Cleanup(listener.Wait)
	Receive(d.t, connected)
	return d
}

// Change runs a transaction that must succeed.
func (d *DB) Change(cluster string, fn func(context.Context, *store.Tx) error) {
	d.t.Helper()
	ctx := d.t.Context()
	if err := d.InCluster(ctx, cluster, func(tx *store.Tx) error { return fn(ctx, tx) }); err != nil {
		d.t.Fatal(err)
	}
}

// Add stores a rollout and returns it.
func (d *DB) Add(r *rollout.Rollout) *rollout.Rollout {
	d.t.Helper()
	d.Change(r.Plan.Cluster, func(ctx context.Context, tx *store.Tx) error { return tx.Insert(ctx, r) })
	return r
}

// Get reads a rollout that must exist.
func (d *DB) Get(id int64) *rollout.Rollout {
	d.t.Helper()
	r, err := d.Rollout(d.t.Context(), id)
	if err != nil {
		d.t.Fatal(err)
	}
	return r
}

// Log appends events to a cluster's audit log.
func (d *DB) Log(cluster string, events ...audit.Event) {
	d.t.Helper()
	d.Change(cluster, func(ctx context.Context, tx *store.Tx) error { return tx.Append(ctx, events...) })
}

// History returns a rollout's events, oldest first.
func (d *DB) History(id int64) []audit.Event {
	d.t.Helper()
	events, err := d.EventsAfter(d.t.Context(), id, 0, 100_000)
	if err != nil {
		d.t.Fatal(err)
	}
	return events
}

// Try runs SQL behind the store's back, and scans one row if asked to.
func (d *DB) Try(sql string, into ...any) error {
	ctx := d.t.Context()
	conn, err := pgx.Connect(ctx, d.URL)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	if len(into) > 0 {
		return conn.QueryRow(ctx, sql).Scan(into...)
	}
	_, err = conn.Exec(ctx, sql)
	return err
}

// SQL is Try for a statement that must succeed.
func (d *DB) SQL(sql string, into ...any) {
	d.t.Helper()
	if err := d.Try(sql, into...); err != nil {
		d.t.Fatalf("%s: %v", sql, err)
	}
}

// Rollout returns an unsaved rollout in that state, of two nodes in the group
// "workers".
func Rollout(cluster string, state rollout.State) *rollout.Rollout {
	old := fleet.Launch{TemplateID: "lt-1", Version: 1, Image: "ami-old"}
	r := rollout.New(rollout.Plan{Cluster: cluster, Policy: rollout.DefaultPolicy(), Groups: []rollout.GroupPlan{{
		Name: "workers", Size: fleet.Size{Min: 1, Max: 4, Desired: 2}, Window: 1,
		Target: fleet.Target{{TemplateID: "lt-1", Version: 2, Image: "ami-new"}},
		Nodes: []rollout.PlannedNode{
			{InstanceID: "i-1", Name: "node-1", Zone: "eu-west-1a", Launch: old, Reason: "launched from version 1"},
			{InstanceID: "i-2", Name: "node-2", Zone: "eu-west-1b", Launch: old, Reason: "launched from version 1"},
		},
	}}}, Epoch)
	r.State = state
	person := audit.Actor{ID: "earlier", Name: "earlier@example.com", Channel: audit.Web}
	if state != rollout.AwaitingApproval && state != rollout.Rejected && state != rollout.Superseded {
		r.Approvals = []rollout.Approval{{By: person, At: Epoch, Digest: r.Digest}}
		if r.StartedAt = Epoch.Add(time.Minute); state == rollout.Approved {
			// An approval of that time would have lapsed.
			r.StartedAt, r.Approvals[0].At = time.Time{}, recently
		}
	}
	if !state.Open() && state != rollout.Running && state != rollout.Succeeded && state != rollout.Partial {
		r.Stop = &rollout.Stop{By: person, At: Epoch.Add(time.Hour), Reason: "not today"}
	}
	if state.Ended() {
		r.EndedAt = Epoch.Add(time.Hour)
	}
	return &r
}

// Event returns an event by noderoll itself.
func Event(rolloutID int64, action string) audit.Event {
	return audit.Event{At: Epoch, RolloutID: rolloutID, Actor: audit.System(), Action: action, Message: "It happened"}
}

// Actions lists the events' actions.
func Actions(events []audit.Event) []string {
	var actions []string
	for _, e := range events {
		actions = append(actions, e.Action)
	}
	return actions
}

// Changes are the events that are not refusals.
func Changes(events []audit.Event) []audit.Event {
	return slices.DeleteFunc(events, func(e audit.Event) bool { return strings.HasPrefix(e.Action, "refused.") })
}

// Receive waits for a value, and ends the test if none comes.
func Receive[T any](t testing.TB, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(Patience):
		t.Fatal("nothing arrived")
		panic("unreachable")
	}
}
