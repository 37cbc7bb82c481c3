package worker

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// callEveryWrite goes by reflection, so that a write which act gains cannot be forgotten.
func callEveryWrite[Port any](t *testing.T, port Port, want error) {
	t.Helper()
	for declared := range reflect.TypeFor[Port]().Methods() {
		if slices.Contains([]string{"ReadGroup", "ConfirmEmpty", "NodeInstances"}, declared.Name) {
			continue
		}
		args := []reflect.Value{reflect.ValueOf(t.Context())}
		for i := 1; i < declared.Type.NumIn(); i++ {
			args = append(args, reflect.Zero(declared.Type.In(i)))
		}
		err, _ := reflect.ValueOf(port).MethodByName(declared.Name).Call(args)[0].Interface().(error)
		if !errors.Is(err, want) || !fleet.IsRefused(err) {
			t.Errorf("%s returned %v; it must go through the fence", declared.Name, err)
		}
	}
}

// In each case the context is still live, as it is until its timer has fired.
func TestNoWriteIsMadeLate(t *testing.T) {
	t.Parallel()
	db, clock := storetest.NewWithClock(t)
	clock.StopAt(storetest.Epoch)
	leases, err := db.AcquireLeases(t.Context(), "a", "prod")
	if err != nil {
		t.Fatal(err)
	}
	world := sim.New(sim.Options{})
	refuses := func(left time.Duration, want error) {
		t.Helper()
		f := fence{store: db.Store, lease: leases[0], cutoff: time.Now().Add(left)}
		callEveryWrite[act.Cloud](t, fencedCloud{world, f}, want)
		callEveryWrite[act.Cluster](t, fencedCluster{world, f}, want)
	}
	refuses(-time.Millisecond, errTooLate)
	// The lease is still held, but the call could outlast it.
	clock.Jump(store.LeaseTTL - time.Second)
	refuses(callWindow, store.ErrDeposed)
	if writes := world.Writes(); len(writes) > 0 {
		t.Errorf("the writes %v were made", writes)
	}
}

func TestARequestIsNotSentLate(t *testing.T) {
	t.Parallel()
	for _, http2 := range []bool{false, true} {
		var arrived atomic.Int32
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { arrived.Add(1) }))
		server.EnableHTTP2 = http2
		server.StartTLS()
		post := func(left time.Duration) error {
			bound, cancel := fence{cutoff: time.Now().Add(left)}.bound(t.Context())
			defer cancel()
			// The hook alone is kept, as if the deadline's timer had yet to fire.
			ctx := httptrace.WithClientTrace(context.Background(), httptrace.ContextClientTrace(bound))
			request, err := http.NewRequestWithContext(ctx, http.MethodPost, server.URL, nil)
			if err != nil {
				t.Fatal(err)
			}
			response, err := server.Client().Do(request)
			if err != nil {
				return err
			}
			return response.Body.Close()
		}
		timely, late := post(time.Hour), post(-time.Millisecond)
		if server.Close(); timely != nil || late == nil || arrived.Load() != 1 {
			t.Errorf("HTTP/2 %t: in time %v, too late %v, and %d arrived", http2, timely, late, arrived.Load())
		}
	}
}
