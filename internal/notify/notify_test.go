package notify_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/notify"
	"github.com/noderoll/noderoll/internal/notify/notifytest"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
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

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// receiver reports each attempt, and has it wait for the test's answer.
type receiver struct {
	notifytest.Destination
	attempts chan notify.Notice
	answers  chan error
}

func newReceiver(name string) receiver {
	r := receiver{attempts: make(chan notify.Notice, 100), answers: make(chan error, 100)}
	r.Destination = notifytest.Destination{Called: name, Answer: func(ctx context.Context, n notify.Notice) error {
		r.attempts <- n
		select {
		case err := <-r.answers:
			return err
		case <-ctx.Done():
			return errors.New("cut off")
		}
	}}
	return r
}

func (r receiver) answer(t *testing.T, err error) notify.Notice {
	t.Helper()
	n := storetest.Receive(t, r.attempts)
	r.answers <- err
	return n
}

func happen(d *storetest.DB, actions ...string) {
	var events []audit.Event
	for _, action := range actions {
		events = append(events, storetest.Event(0, action))
	}
	d.Log("prod", events...)
}

func jobs(d *storetest.DB, where string) (count int) {
	d.SQL("SELECT count(*) FROM river_job WHERE "+where, &count)
	return count
}

func settled(h notify.Health) bool { return h.Condition == notify.Working && h.Pending == 0 }

type logBook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *logBook) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *logBook) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func openLogged(t *testing.T, d *storetest.DB, destinations ...notify.Destination) (*notify.Courier, *logBook) {
	log := &logBook{}
	c := must(notify.Open(t.Context(), d.Store, destinations, slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
	t.Cleanup(c.Close)
	return c, log
}

func TestADeliveryExistsExactlyIfItsChangeCommitted(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	notifytest.Open(t, d.Store, notifytest.Destination{Called: "all"}, notifytest.Destination{Called: "picky", Wants: "rollout."})
	change := func(then error) error {
		return d.InCluster(t.Context(), "prod", func(tx *store.Tx) error {
			return errors.Join(tx.Append(t.Context(), storetest.Event(0, "rollout.paused"), storetest.Event(0, "scan.failed")), then)
		})
	}
	fails := func(why string, then error) {
		t.Helper()
		if change(then) == nil || jobs(d, "true") > 0 || len(must(d.Events(t.Context(), store.Scope{All: true}, store.EventFilter{}, store.Window{Limit: 1}))) > 0 {
			t.Fatalf("something was stored though %s", why)
		}
	}
	fails("the change was abandoned", errors.New("on second thoughts"))

	d.SQL(`CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''no''; END';
		CREATE CONSTRAINT TRIGGER refuse AFTER INSERT ON audit_events INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION refuse()`)
	fails("the commit failed", nil)
	d.SQL(`DROP TRIGGER refuse ON audit_events; CREATE TRIGGER refuse BEFORE INSERT ON river_job EXECUTE FUNCTION refuse()`)
	fails("its delivery could not be", nil)

	d.SQL(`DROP TRIGGER refuse ON river_job`)
	same(t, change(nil), nil)
	same(t, jobs(d, "args->>'destination' = 'all'"), 2)
	same(t, jobs(d, "args->>'destination' = 'picky' AND args->'event'->>'action' = 'rollout.paused'"), 1)
	same(t, jobs(d, "true"), 3)
}

func TestANoticeIsTheStoredEventWithTheRolloutAsItWasLeft(t *testing.T) {
	t.Parallel()
	d, r := storetest.New(t), newReceiver("r")
	c := notifytest.Open(t, d.Store, r)
	id := d.Add(storetest.Rollout("prod", rollout.Running)).ID
	// Postgres can hold neither, and AWS's errors are not ours to choose.
	const unstorable = "bad \x00 and \xff"
	d.Change("prod", func(ctx context.Context, tx *store.Tx) error {
		first, second := storetest.Event(id, "node.held"), storetest.Event(id, "rollout.paused")
		first.Message, first.InstanceID, first.Actor.ID = unstorable, unstorable, unstorable
		paused := must(tx.Rollout(ctx, id))
		paused.State, paused.Stop = rollout.Paused, &rollout.Stop{By: audit.System(), At: tx.Now(), Reason: unstorable, Trouble: true}
		return errors.Join(tx.Append(ctx, first, storetest.Event(id, "node.blocked")), tx.Save(ctx, paused), tx.Append(ctx, second))
	})
	notifytest.Run(t, c)

	got, keys, history := map[int64]notify.Notice{}, map[string]bool{}, d.History(id)
	for range history {
		n := r.answer(t, nil)
		got[n.Event.ID], keys[n.Key] = n, true
	}
	same(t, len(keys), 3)
	for _, stored := range history {
		same(t, got[stored.ID].Event, stored)
		if now := got[stored.ID].Rollout; now.ID != id || now.State != rollout.Paused || !now.NeedsAttention || !strings.Contains(now.Summary, "bad \uFFFD") {
			t.Errorf("the rollout is %+v", now)
		}
	}
}

type panicky struct{ notifytest.Destination }

func (panicky) Select([]notify.Notice) []notify.Notice { panic("hunter2") }

func TestAPanicFailsNeitherTheChangeNorAnotherDestination(t *testing.T) {
	t.Parallel()
	d, sound := storetest.New(t), newReceiver("sound")
	c, log := openLogged(t, d, panicky{notifytest.Destination{Called: "selects"}}, sound,
		notifytest.Destination{Called: "delivers", Answer: func(context.Context, notify.Notice) error { panic("hunter2") }})
	notifytest.Run(t, c)
	happen(d, "rollout.paused")

	same(t, sound.answer(t, nil).Event.Action, "rollout.paused")
	h := notifytest.Await(t, c, "delivers", func(h notify.Health) bool { return h.Failing == 1 })
	same(t, h.Failure, "noderoll failed while sending it; its log has the cause")
	same(t, jobs(d, "errors::text LIKE '%hunter2%'"), 0)
	if text := log.String(); !strings.Contains(text, "a change is not announced to selects") || !strings.Contains(text, "a delivery to delivers failed") || strings.Contains(text, "hunter2") {
		t.Errorf("the log is:\n%s", text)
	}
}

// touchy panics at one action, and wants only those of rollouts.
type touchy struct{ receiver }

func (d touchy) Select(notices []notify.Notice) (selected []notify.Notice) {
	for _, n := range notices {
		if n.Event.Action == "node.held" {
			panic("hunter2")
		} else if strings.HasPrefix(n.Event.Action, "rollout.") {
			selected = append(selected, n)
		}
	}
	return selected
}

func TestAPanicInSelectCostsOneNoticeWhichAnAdminSees(t *testing.T) {
	t.Parallel()
	d, r := storetest.New(t), newReceiver("touchy")
	c := notifytest.Open(t, d.Store, touchy{r})
	happen(d, "scan.failed", "node.held", "rollout.paused")
	if stored := jobs(d, "true"); stored != 2 {
		t.Fatalf("%d deliveries are stored", stored)
	}
	notifytest.Run(t, c)
	same(t, r.answer(t, nil).Event.Action, "rollout.paused")
	givenUp := func(h notify.Health) bool { return h.GivenUp == 1 && h.Pending == 0 }
	notifytest.Await(t, c, "touchy", givenUp)
	lost := must(c.Failures(t.Context(), notify.Selection{}, store.Window{Limit: 10}))[0]
	same(t, lost.Event.Action+": "+lost.Error, "node.held: not sent, because noderoll failed while preparing it; its log has the cause")

	// The destination's filter has not passed it, so a retry must not send it.
	d.Change("", func(ctx context.Context, tx *store.Tx) error {
		same(t, must(c.Retry(ctx, tx, notify.Selection{Destination: "touchy"})), 1)
		return nil
	})
	notifytest.Await(t, c, "touchy", givenUp)
	same(t, len(r.attempts), 0)
}

func TestReplicasThatStartTogetherMigrateOnce(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	var starting sync.WaitGroup
	for _, st := range []*storetest.DB{d, storetest.Open(t, d.URL), storetest.Open(t, d.URL), storetest.Open(t, d.URL)} {
		starting.Go(func() {
			c, err := notify.Open(t.Context(), st.Store, []notify.Destination{newReceiver("a"), newReceiver("b")}, slog.Default())
			if err != nil {
				t.Error(err)
				return
			}
			c.Close()
		})
	}
	starting.Wait()
	var once bool
	d.SQL("SELECT count(*) = max(version) AND (SELECT count(*) FROM destinations) = 2 FROM river_migration", &once)
	same(t, once, true)
}
