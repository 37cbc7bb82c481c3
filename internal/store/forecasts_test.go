package store_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAForecastIsReplacedAndReachesOtherReplicas(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	replica := storetest.Open(t, d.URL)
	ctx, r := t.Context(), d.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	same(t, must(replica.Forecast(ctx, r.ID)), nil)
	same(t, must(replica.Headline(ctx, r.ID)), nil)
	for _, seconds := range []forecast.Seconds{600, 90.5} {
		f := storetest.Forecast(r)
		f.Duration = seconds
		d.Foresee(r, f)
		same(t, must(replica.Forecast(ctx, r.ID)), f)
		same(t, must(replica.Forecast(ctx, r.ID)), f)
		f.Timeline, f.Changes, f.Timings = nil, nil, nil
		same(t, must(replica.Headline(ctx, r.ID)), f)
		same(t, must(replica.Synopses(ctx, store.Scope{All: true}, "", store.Window{Limit: 9})), []store.Synopsis{store.SynopsisOf(r, f)})
	}
	same(t, d.Get(r.ID), r)
}

func TestOnlyTheLeaseHolderStoresAForecast(t *testing.T) {
	t.Parallel()
	d, clock := storetest.NewWithClock(t)
	ctx, r := t.Context(), d.Add(storetest.Rollout("prod", rollout.Running))
	first := store.Lease{Cluster: "prod", Holder: "a", Term: term(t, d, "prod", "a")}
	elsewhere := store.Lease{Cluster: "staging", Holder: "a", Term: term(t, d, "staging", "a")}
	save := func(lease store.Lease, seconds forecast.Seconds, want error) {
		t.Helper()
		if err := d.SaveForecast(ctx, lease, r.ID, &forecast.Forecast{Duration: seconds}); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	save(elsewhere, 1, store.ErrNotFound)
	clock.Jump(store.LeaseTTL + time.Second)
	save(first, 2, store.ErrDeposed)
	save(store.Lease{Cluster: "prod", Holder: "b", Term: term(t, d, "prod", "b")}, 3, nil)
	save(first, 4, store.ErrDeposed)
	same(t, must(d.Forecast(ctx, r.ID)).Duration, 3)
}

func TestAForecastWaitsForNoPassAndWakesOnlyPages(t *testing.T) {
	t.Parallel()
	d := storetest.New(t).Listening()
	r := d.Add(storetest.Rollout("prod", rollout.Running))
	lease := store.Lease{Cluster: "prod", Holder: "a", Term: term(t, d, "prod", "a")}
	d.Change("prod", func(ctx context.Context, tx *store.Tx) error {
		r.Nodes[0].Pods++
		return errors.Join(tx.HoldLease(ctx, lease), tx.Save(ctx, r), d.SaveForecast(ctx, lease, r.ID, storetest.Forecast(r)))
	})
	var page <-chan struct{}
	cancel := func() {}
	same(t, wakes(t, d, "prod", func() {
		page, cancel = d.SubscribeWithForecasts("prod")
		if err := d.SaveForecast(t.Context(), lease, r.ID, storetest.Forecast(r)); err != nil {
			t.Error(err)
		}
	}), false)
	defer cancel()
	same(t, len(page), 1)
}

func TestMeasuresAreOfTheLastThreeEndedRolloutsThatHaveAny(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	took := func(count int) (m rollout.Measures) {
		if count > 0 {
			m.Phases = map[rollout.Phase]rollout.Sample{rollout.PhaseReplace: {Total: time.Minute, Count: count}}
		}
		return m
	}
	add := func(cluster string, state rollout.State, workers, gpu int) {
		r := storetest.Rollout(cluster, state)
		r.Groups = map[string]rollout.GroupProgress{"workers": {Measures: took(workers)}, "gpu": {Measures: took(gpu)}, "other": {Measures: took(9)}}
		d.Add(r)
	}
	add("prod", rollout.Succeeded, 1, 1)
	add("prod", rollout.Partial, 2, 0)
	add("prod", rollout.Aborted, 3, 0)
	add("prod", rollout.Succeeded, 4, 0)
	add("prod", rollout.Aborted, 0, 0)
	add("prod", rollout.Running, 5, 5)
	add("staging", rollout.Succeeded, 6, 6)
	same(t, must(d.Measures(t.Context(), "prod", []string{"workers", "gpu", "new"})),
		map[string][]rollout.Measures{"workers": {took(4), took(3), took(2)}, "gpu": {took(1)}})
}
