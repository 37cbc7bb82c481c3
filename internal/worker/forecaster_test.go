package worker_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/internal/worker"
)

// startRehearsing is start with a stand-in for the rehearsal. It returns a way to read the log.
func (s *site) startRehearsing(interval time.Duration, rehearse func(context.Context, forecast.Scene) (*forecast.Forecast, error), others ...worker.Target) (logged func() string, stop func()) {
	file, err := os.Create(filepath.Join(s.t.TempDir(), "log"))
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = file.Close() })
	stop = s.launch(func(ctx context.Context, st *store.Store, targets []worker.Target, interval time.Duration, _ *slog.Logger) {
		worker.RunRehearsing(ctx, st, targets, interval, slog.New(slog.NewTextHandler(io.MultiWriter(file, s.t.Output()), nil)), rehearse)
	}, s.store.URL, interval, append(others, s.target)...)
	return func() string {
		text, _ := os.ReadFile(file.Name())
		return string(text)
	}, stop
}

// nextForecast waits for one of the cluster as it is after the call.
func (s *site) nextForecast(r *rollout.Rollout) (f *forecast.Forecast) {
	s.t.Helper()
	asked := time.Now()
	s.eventually("a forecast", func() bool {
		f = s.forecast(r)
		return f != nil && f.At.After(asked)
	})
	return f
}

func (s *site) forecast(r *rollout.Rollout) *forecast.Forecast {
	s.t.Helper()
	f, err := s.store.Forecast(s.t.Context(), r.ID)
	if err != nil {
		s.t.Fatal(err)
	}
	return f
}

// counted is a cloud that counts its comparisons.
type counted struct {
	worker.Cloud
	comparisons *atomic.Int32
}

func (c counted) CompareLaunches(ctx context.Context, from, to fleet.Launch) ([]fleet.Difference, error) {
	c.comparisons.Add(1)
	return c.Cloud.CompareLaunches(ctx, from, to)
}

func TestAForecastFollowsTheClusterAndLeavesThePlanAlone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var comparisons atomic.Int32
	s.target.Cloud = counted{s.checker, &comparisons}
	s.start(often)
	plan := s.latestIs(rollout.AwaitingApproval)
	if f := s.nextForecast(plan); f.Outcome != rollout.Succeeded || f.Replaced != 3 || f.Evictions != 6 {
		t.Errorf("the forecast is %+v", f)
	}
	s.Scale("shop/web", 3)
	s.eventually("a forecast of fewer evictions", func() bool { return s.nextForecast(plan).Evictions == 3 })
	if changes := s.forecast(plan).Changes; len(changes) != 1 || len(changes[0].Differences) == 0 || comparisons.Load() != 1 {
		t.Errorf("%d comparisons found %+v", comparisons.Load(), changes)
	}
	if all := s.rollouts(); len(all) != 1 || all[0].Digest != plan.Digest || all[0].Plan.Digest() != plan.Digest || len(s.Writes()) > 0 {
		t.Errorf("there are %d rollouts, the latest with the digest %s, and the writes %v", len(all), all[0].Digest, s.Writes())
	}
}

// behind is a cloud whose reads are, for a while, as if begun before a person chose nodes.
type behind struct {
	worker.Cloud
	caughtUp *atomic.Bool
}

func (c behind) ReadGroups(ctx context.Context, selector fleet.GroupSelector, inFull ...string) ([]fleet.Group, error) {
	if !c.caughtUp.Load() {
		inFull = nil
	}
	return c.Cloud.ReadGroups(ctx, selector, inFull...)
}

func TestAPlanOfChosenNodesIsNotRehearsedOnABriefRead(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Revert("workers")
	var caughtUp, tooSoon atomic.Bool
	s.target.Cloud = behind{s.checker, &caughtUp}
	s.startRehearsing(often, func(ctx context.Context, scene forecast.Scene) (*forecast.Forecast, error) {
		tooSoon.CompareAndSwap(false, scene.Snapshot.Groups[0].Brief)
		return forecast.Rehearse(ctx, scene)
	})
	s.nextScan(sim.Cluster)
	plan, err := s.service().PlanNodes(t.Context(), operator(), sim.Cluster, []string{"workers-1"}, "")
	s.must(err)
	s.nextScan(sim.Cluster)
	s.nextScan(sim.Cluster)
	caughtUp.Store(true)
	if f := s.nextForecast(plan); tooSoon.Load() || f.Outcome != rollout.Succeeded || f.Replaced != 1 {
		t.Errorf("rehearsed on a brief read: %t; the forecast is %+v", tooSoon.Load(), f)
	}
}

func TestAPlanIsRehearsedWithWhatEarlierRolloutsMeasuredAndLeft(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	reached, release := s.holdFirstEviction()
	var latest atomic.Pointer[forecast.Scene]
	s.startRehearsing(often, func(_ context.Context, scene forecast.Scene) (*forecast.Forecast, error) {
		latest.Store(&scene)
		return &forecast.Forecast{At: scene.Now}, nil
	})
	s.approve()
	<-reached
	s.say(rollout.Abort)
	release()
	s.latestIs(rollout.Aborted)
	s.Publish("workers", sim.Image{})
	s.nextForecast(s.latestIs(rollout.AwaitingApproval))
	if scene := latest.Load(); scene.Ledger["workers"].Surplus != 1 || len(scene.History["workers"]) != 1 {
		t.Errorf("the ledger is %+v, and the history %+v", scene.Ledger, scene.History)
	}
}

// begun is a rehearsal that goes on until it is called off.
type begun struct {
	*rollout.Rollout
	calledOff <-chan struct{}
}

func (s *site) startEndlessRehearsals() <-chan begun {
	rehearsals := make(chan begun, 100)
	s.startRehearsing(time.Hour, func(ctx context.Context, scene forecast.Scene) (*forecast.Forecast, error) {
		rehearsals <- begun{scene.Rollout, ctx.Done()}
		<-ctx.Done()
		return &forecast.Forecast{}, nil
	})
	return rehearsals
}

func TestWhatChangesTheOutlookIsRehearsedAtOnceInPlaceOfTheOld(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.Publish("workers", sim.Image{NeverJoins: true})
	rehearsals := s.startEndlessRehearsals()
	current := storetest.Receive(t, rehearsals)
	follows := func(what string, shown func(begun) bool) {
		t.Helper()
		storetest.Receive(t, current.calledOff)
		if current = storetest.Receive(t, rehearsals); !shown(current) {
			t.Fatalf("after %s, it rehearses %s", what, current.Summary())
		}
	}
	first := current.ID
	s.Publish("workers", sim.Image{NeverJoins: true})
	if _, err := s.service().Plan(t.Context(), operator(), sim.Cluster, "a newer image"); err != nil {
		t.Fatal(err)
	}
	follows("a new plan", func(r begun) bool { return r.ID != first })
	s.approve()
	follows("the start", func(r begun) bool { return r.State == rollout.Running })
	for _, verb := range []rollout.Verb{rollout.Skip, rollout.Retry} {
		if _, err := s.service().Do(t.Context(), admin, current.ID, service.Command{Verb: verb, InstanceID: current.Nodes[2].InstanceID, Reason: "why not"}); err != nil {
			t.Fatal(err)
		}
		follows(string(verb), func(r begun) bool { return (r.Nodes[2].Skip != nil) == (verb == rollout.Skip) })
	}
	s.say(rollout.Pause)
	follows("the pause", func(r begun) bool { return r.State == rollout.Paused })
	s.say(rollout.Resume)
	follows("the resume", func(r begun) bool { return r.State == rollout.Running })
	if f := s.forecast(current.Rollout); f != nil {
		t.Errorf("a rehearsal that was called off stored %+v", f)
	}
}

func TestARehearsalEndsWithItsPlanAndWithTheLease(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*site){
		"plan": func(s *site) {
			s.say(rollout.Reject)
			s.store.Change(sim.Cluster, func(ctx context.Context, tx *store.Tx) error {
				_, err := tx.AddRequest(ctx, nil)
				return err
			})
		},
		"lease": func(s *site) {
			s.store.SQL("UPDATE leases SET holder = 'another', term = term + 1, expires_at = now() + '1h'")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			rehearsal := storetest.Receive(t, s.startEndlessRehearsals())
			end(s)
			storetest.Receive(t, rehearsal.calledOff)
		})
	}
}

func TestForecastsAreRefreshedAtABoundedRate(t *testing.T) {
	t.Parallel()
	const interval = 500 * time.Millisecond
	for _, takes := range []time.Duration{0, interval / 2} {
		t.Run(takes.String(), func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			// AWS is read far more often than the interval while scans are asked for.
			var count atomic.Int64
			began := time.Now()
			s.startRehearsing(interval, func(_ context.Context, scene forecast.Scene) (*forecast.Forecast, error) {
				count.Add(1)
				time.Sleep(takes)
				return &forecast.Forecast{At: scene.Now}, nil
			})
			s.eventually("four rehearsals", func() bool {
				if _, err := s.service().Plan(t.Context(), admin, sim.Cluster, "again"); err != nil {
					t.Fatal(err)
				}
				return count.Load() >= 4
			})
			if took, least := time.Since(began), 3*max(interval, (1+worker.RestFactor)*takes); took < least {
				t.Errorf("four rehearsals began within %s, want at least %s", took, least)
			}
		})
	}
}

func TestRehearsalsTakeTurnsAndAnEndlessOneStarvesNoOther(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	huge, world := s.target, sim.New(sim.Options{})
	world.AddGroup(sim.Group{Name: "workers", Desired: 1})
	world.Publish("workers", sim.Image{})
	huge.Name, huge.Cloud, huge.Cluster = "huge", world, world
	var running, hugeSteps atomic.Int32
	step := func(ctx context.Context, scene forecast.Scene) {
		scene.Yield()
		if running.Add(1) > 1 && ctx.Err() == nil {
			t.Error("two rehearsals run at once")
		}
		time.Sleep(10 * time.Millisecond)
		running.Add(-1)
	}
	s.startRehearsing(often, func(ctx context.Context, scene forecast.Scene) (*forecast.Forecast, error) {
		for step(ctx, scene); scene.Rollout.Plan.Cluster == "huge" && ctx.Err() == nil; hugeSteps.Add(1) {
			step(ctx, scene)
		}
		return &forecast.Forecast{At: scene.Now}, nil
	}, huge)
	s.eventually("both plans", func() bool { return len(s.rollouts()) == 2 })
	all := s.rollouts()
	small := all[slices.IndexFunc(all, func(r *rollout.Rollout) bool { return r.Plan.Cluster == sim.Cluster })]
	for range 3 {
		before := hugeSteps.Load()
		s.eventually("progress of the endless one", func() bool { return hugeSteps.Load() > before })
		s.nextForecast(small)
	}
}

func TestARehearsalThatHangsDelaysNoScanPassOrShutdown(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	hanging := make(chan struct{}, 1)
	_, stop := s.startRehearsing(often, func(context.Context, forecast.Scene) (*forecast.Forecast, error) {
		hanging <- struct{}{}
		<-t.Context().Done()
		return nil, t.Context().Err()
	})
	storetest.Receive(t, hanging)
	s.nextScan(sim.Cluster)
	s.approve()
	s.expectCleanRoll()
	if stop(); s.number("SELECT count(holder) FROM leases") > 0 {
		t.Error("the lease was not released")
	}
}

func TestARehearsalThatFailsIsLoggedOnceAndStopsNothing(t *testing.T) {
	t.Parallel()
	for cause, fail := range map[string]func() error{
		"it found no end": func() error { return errors.New("it found no end") },
		"a bug":           func() error { panic("a bug") },
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			s := newSite(t)
			var tries atomic.Int32
			logged, _ := s.startRehearsing(often, func(_ context.Context, scene forecast.Scene) (*forecast.Forecast, error) {
				if tries.Add(1) <= 3 || scene.Rollout.State.Executing() {
					return nil, fail()
				}
				return &forecast.Forecast{At: scene.Now}, nil
			})
			plan := s.latestIs(rollout.AwaitingApproval)
			s.eventually("a rehearsal that works", func() bool { f := s.forecast(plan); return f != nil && f.Error == "" })
			if log := logged(); strings.Count(log, "cannot bring a forecast up to date") != 1 || !strings.Contains(log, cause) {
				t.Errorf("three failures left the log:\n%s", log)
			}
			s.approve()
			s.expectCleanRoll()
			if f := s.forecast(plan); f.Error == "" || len(f.Changes) == 0 {
				t.Errorf("a failure left the forecast %+v", f)
			}
			if failures := s.events("scan.failed"); len(failures) > 0 {
				t.Errorf("scans failed: %v", failures)
			}
		})
	}
}

// incomparable is a cloud whose comparisons panic until it is mended.
type incomparable struct {
	worker.Cloud
	mended *atomic.Bool
}

func (c incomparable) CompareLaunches(ctx context.Context, from, to fleet.Launch) ([]fleet.Difference, error) {
	if !c.mended.Load() {
		panic("a bug")
	}
	return c.Cloud.CompareLaunches(ctx, from, to)
}

func TestAComparisonThatFailsIsShownAndRepeated(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var mended atomic.Bool
	s.target.Cloud = incomparable{s.checker, &mended}
	s.start(often)
	plan := s.latestIs(rollout.AwaitingApproval)
	if f := s.nextForecast(plan); f.Replaced != 3 || !strings.Contains(f.Changes[0].Error, "internal error") {
		t.Errorf("the forecast is %+v", f)
	}
	mended.Store(true)
	s.eventually("the differences", func() bool { return len(s.forecast(plan).Changes[0].Differences) > 0 })
}
