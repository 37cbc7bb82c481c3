package notify_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/notify"
	"github.com/noderoll/noderoll/internal/notify/notifytest"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

var errDown = errors.New("it is down")

func failures(t *testing.T, c *notify.Courier) []notify.Failure {
	return must(c.Failures(t.Context(), notify.Selection{}, store.Window{Limit: 100}))
}

func retry(d *storetest.DB, c *notify.Courier, of notify.Selection) (count int) {
	d.Change("", func(ctx context.Context, tx *store.Tx) (err error) {
		count, err = c.Retry(ctx, tx, of)
		return err
	})
	return count
}

func running(t *testing.T) (*storetest.DB, *notify.Courier, receiver) {
	t.Parallel()
	d, r := storetest.New(t), newReceiver("r")
	c := notifytest.Open(t, d.Store, r)
	notifytest.Run(t, c)
	return d, c, r
}

func TestTheWaitsDoubleUpToAnHourAndLastThreeDays(t *testing.T) {
	t.Parallel()
	var total time.Duration
	for attempt, least := 1, 2*time.Second; attempt < notify.MaxAttempts; attempt, least = attempt+1, min(2*least, time.Hour) {
		wait := notify.BackOff(attempt)
		if total += wait; wait < least || wait > least+least/10 {
			t.Errorf("after attempt %d it waits %s, want about %s", attempt, wait, least)
		}
	}
	if total < 69*time.Hour || total > 76*time.Hour {
		t.Errorf("the attempts span %s", total)
	}
}

func TestAFailureIsRetriedWithBackOffAndLoggedOnce(t *testing.T) {
	t.Parallel()
	d, r := storetest.New(t), newReceiver("r")
	c, log := openLogged(t, d, r)
	stop := notifytest.Run(t, c)
	happen(d, "rollout.paused")
	first := r.answer(t, errDown)
	same(t, r.answer(t, errDown), first)
	same(t, storetest.Receive(t, r.attempts), first)

	// The third attempt is under way, so the job still has the time for which it was set.
	f := failures(t, c)[0]
	if f.Attempts != 2 || f.Error != "it is down" || f.NextTry.Sub(f.FailedAt) < 4*time.Second || f.Event != first.Event {
		t.Errorf("the failure is %+v", f)
	}
	r.answers <- nil
	same(t, notifytest.Await(t, c, "r", settled).Failure, "")
	same(t, len(failures(t, c)), 0)
	stop()
	if text := log.String(); strings.Count(text, "\n") != 2 || !strings.Contains(text, "have begun to fail") || !strings.Contains(text, "work again") {
		t.Errorf("the log is:\n%s", text)
	}
}

func TestRetryAfterHoldsBackTheWholeDestination(t *testing.T) {
	d, c, r := running(t)
	happen(d, "rollout.paused")
	r.answer(t, notify.RetryAfter(1000*time.Hour, errDown))
	held := notifytest.Await(t, c, "r", func(h notify.Health) bool { return h.Failing == 1 }).HeldUntil
	if wait := time.Until(held); wait < 23*time.Hour || wait > 24*time.Hour {
		t.Errorf("it is held for %s, want a day", wait)
	}
	happen(d, "rollout.resumed")
	notifytest.Await(t, c, "r", func(notify.Health) bool { return jobs(d, "scheduled_at > now() + '23h'") == 2 })
	same(t, len(r.attempts), 0)
	same(t, failures(t, c)[0].Attempts, 1)

	// A receiver that asks for time for ever cannot keep a delivery for ever.
	d.SQL("UPDATE river_job SET state = 'available', scheduled_at = now(), created_at = now() - '4d'::interval WHERE errors IS NULL")
	notifytest.Await(t, c, "r", func(h notify.Health) bool { return h.GivenUp == 1 })

	same(t, retry(d, c, notify.Selection{Destination: "r"}), 2)
	r.answer(t, nil)
	r.answer(t, nil)
	notifytest.Await(t, c, "r", settled)
}

func TestADeliveryGoesOnOnceItsRetryAfterIsOver(t *testing.T) {
	d, _, r := running(t)
	happen(d, "rollout.paused")
	before := time.Now()
	r.answer(t, notify.RetryAfter(4*time.Second, errDown))
	r.answer(t, nil)
	if waited := time.Since(before); waited < 4*time.Second {
		t.Errorf("tried again after %s", waited)
	}
}

func TestLaterIsNoFailure(t *testing.T) {
	d, c, r := running(t)
	happen(d, "rollout.paused")
	r.answer(t, notify.Later(-time.Second))
	r.answer(t, nil)
	notifytest.Await(t, c, "r", settled)
	same(t, jobs(d, "attempt = 1 AND errors IS NULL"), 1)
}

func TestWhatWasGivenUpCanBeRetried(t *testing.T) {
	d, c, r := running(t)
	happen(d, "rollout.paused")
	hopeless := r.answer(t, notify.Hopeless(errors.New("no such channel\x00")))
	happen(d, "rollout.resumed")
	storetest.Receive(t, r.attempts)
	d.SQL("UPDATE river_job SET max_attempts = 2 WHERE state = 'running'")
	r.answers <- errDown
	exhausted := r.answer(t, errDown)
	notifytest.Await(t, c, "r", func(h notify.Health) bool { return h.GivenUp == 2 && h.Pending == 0 && h.Condition == notify.Failing })

	all := failures(t, c)
	same(t, []string{all[0].Error, all[1].Error}, []string{"it is down", "no such channel\uFFFD"})
	same(t, all[0].GivenUp() && all[1].GivenUp(), true)
	same(t, must(c.Failures(t.Context(), notify.Selection{Destination: "r"}, store.Window{Before: all[0].ID, Limit: 5})), all[1:])
	same(t, len(must(c.Failures(t.Context(), notify.Selection{Destination: "other"}, store.Window{Limit: 5}))), 0)
	for i, want := range []notify.Notice{exhausted, hopeless} {
		same(t, retry(d, c, notify.Selection{Destination: "r", ID: all[i].ID}), 1)
		same(t, r.answer(t, nil), want)
	}
	notifytest.Await(t, c, "r", settled)
}

func TestAReceiverThatIsGoneGetsNoMoreUntilARetry(t *testing.T) {
	d, c, r := running(t)
	happen(d, "rollout.paused")
	r.answer(t, notify.Gone(errDown))
	notifytest.Await(t, c, "r", func(h notify.Health) bool { return h.Condition == notify.Disabled })
	happen(d, "rollout.resumed")
	notifytest.Await(t, c, "r", func(h notify.Health) bool { return h.GivenUp == 2 })
	same(t, len(r.attempts), 0)

	same(t, retry(d, c, notify.Selection{Destination: "r"}), 2)
	r.answer(t, nil)
	r.answer(t, nil)
	notifytest.Await(t, c, "r", settled)
}

func TestHangingReceiversHoldUpNothing(t *testing.T) {
	t.Parallel()
	d, sound := storetest.New(t), newReceiver("sound")
	// These do not even heed their context, so only the end of the test frees them.
	hanging := make(chan string, 1000)
	hang := func(name string) notify.Destination {
		return notifytest.Destination{Called: name, Answer: func(context.Context, notify.Notice) error {
			hanging <- name
			<-t.Context().Done()
			return errDown
		}}
	}
	stop := notifytest.Run(t, notifytest.Open(t, d.Store, hang("a"), hang("b"), sound))
	for range 20 {
		happen(d, "node.draining")
		sound.answer(t, nil)
	}
	// That is twice as many as the courier has connections.
	for range 8 {
		storetest.Receive(t, hanging)
	}
	happen(d, "rollout.paused")
	same(t, sound.answer(t, nil).Event.Action, "rollout.paused")
	stop()
}

func TestAnotherReplicaRepeatsWhatAStoppedOneBrokeOff(t *testing.T) {
	t.Parallel()
	d, first, second := storetest.New(t), newReceiver("r"), newReceiver("r")
	stop := notifytest.Run(t, notifytest.Open(t, d.Store, first))
	happen(d, "rollout.paused")
	begun := storetest.Receive(t, first.attempts)
	stop()

	c := notifytest.Open(t, storetest.Open(t, d.URL).Store, second)
	notifytest.Run(t, c)
	same(t, second.answer(t, nil), begun)
	notifytest.Await(t, c, "r", settled)
}

func TestAnOutageOfTheDatabaseIsOutlastedQuietly(t *testing.T) {
	t.Parallel()
	database := pgtest.NewOwn(t)
	d, r := storetest.Open(t, database.URL), newReceiver("r")
	c, log := openLogged(t, d, r)
	logged := func(words string) {
		for deadline := time.Now().Add(storetest.Patience); !strings.Contains(log.String(), words); time.Sleep(20 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%q is not in:\n%s", words, log)
			}
		}
	}
	happen(d, "rollout.planned")
	database.Stop()
	notifytest.Run(t, c)
	logged("cannot start delivering")
	database.Start()
	same(t, r.answer(t, nil).Event.Action, "rollout.planned")
	notifytest.Await(t, c, "r", settled)

	database.Stop()
	logged("trouble in the queue of deliveries")
	database.Start()
	happen(d, "rollout.approved")
	same(t, r.answer(t, nil).Event.Action, "rollout.approved")
	same(t, strings.Count(log.String(), "trouble in the queue"), 1)
}

func TestASilentDatabaseDoesNotHoldUpTheEnd(t *testing.T) {
	t.Parallel()
	d, r := storetest.New(t), newReceiver("r")
	link := pgtest.NewLink(t, d.URL)
	far := must(store.Open(t.Context(), link.URL))
	c := notifytest.Open(t, far, r)
	stop := notifytest.Run(t, c)
	notifytest.Open(t, d.Store, r)
	happen(d, "rollout.paused")
	storetest.Receive(t, r.attempts)
	far.Close()
	link.Cut()
	ended := make(chan bool)
	go func() {
		stop()
		c.Close()
		close(ended)
	}()
	storetest.Receive(t, ended)
}

func TestDeliveriesToARemovedDestinationAreShownThenGivenUpThenForgotten(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	notifytest.Open(t, d.Store, newReceiver("old"), newReceiver("kept"))
	happen(d, "rollout.paused")
	c := notifytest.Open(t, storetest.Open(t, d.URL).Store, newReceiver("kept"))
	after := func(sql string) (conditions []string) {
		d.SQL(sql)
		same(t, c.Sweep(t.Context()), nil)
		for _, h := range must(c.Health(t.Context())) {
			conditions = append(conditions, h.Name+" "+string(h.Condition)+strings.Repeat(" pending", h.Pending)+strings.Repeat(" lost", h.GivenUp))
		}
		return conditions
	}
	same(t, after("UPDATE destinations SET configured_at = now() - '50m'::interval"), []string{"kept unused pending", "old removed pending"})
	same(t, after("UPDATE destinations SET configured_at = now() - '70m'::interval"), []string{"kept unused pending", "old removed lost"})
	same(t, slices.ContainsFunc(failures(t, c), func(f notify.Failure) bool { return strings.Contains(f.Error, "left the configuration") }), true)
	same(t, after("UPDATE river_job SET finalized_at = finalized_at - '8d'::interval"), []string{"kept unused pending"})
	same(t, jobs(d, "(SELECT count(*) FROM destinations) = 1"), 1)
}
