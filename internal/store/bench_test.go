package store_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// BenchmarkPass is what a worker asks of the store, without its deciding. A busy pass
// changes 50 nodes and logs 200 events, or a quarter and twice the nodes if that is fewer.
func BenchmarkPass(b *testing.B) {
	for _, nodes := range []int{100, 500, 5000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			d := storetest.New(b)
			_, r := storetest.Large(nodes)
			storetest.Halfway(r)
			lease := must(d.AcquireLeases(b.Context(), "a", "prod"))[0]
			report := func(unit string, rounds int, work func(context.Context, *store.Tx) error) {
				began := time.Now()
				for range rounds {
					d.Change("prod", func(ctx context.Context, tx *store.Tx) error {
						return errors.Join(tx.HoldLease(ctx, lease), work(ctx, tx))
					})
				}
				b.ReportMetric(time.Since(began).Seconds()*1000/float64(rounds), unit)
			}
			const rounds = 30
			report("insert-ms", 1, func(ctx context.Context, tx *store.Tx) error { return tx.Insert(ctx, r) })
			report("idle-ms", rounds, pass(0, 0))
			report("busy-ms", rounds, pass(min(50, nodes/4), min(200, 2*nodes)))
			report("latest-ms", rounds, func(ctx context.Context, tx *store.Tx) error {
				same(b, len(must(tx.Latest(ctx, r.Plan.GroupNames()))), len(r.Plan.Groups))
				return nil
			})
			b.ReportMetric(0, "ns/op")
			same(b, storetest.Open(b, d.URL).Get(r.ID).Nodes[0].PodsLeft, r.Nodes[0].PodsLeft+rounds)
		})
	}
}

func pass(changes, events int) func(context.Context, *store.Tx) error {
	return func(ctx context.Context, tx *store.Tx) error {
		must(tx.Debtor(ctx))
		r := must(tx.Executing(ctx))
		for i := range changes {
			r.Nodes[i].PodsLeft++
			r.Waits[0].Since = tx.Now()
		}
		logged := make([]audit.Event, events)
		for i := range logged {
			logged[i] = storetest.Event(r.ID, string(rollout.EvictPod))
		}
		return errors.Join(tx.Save(ctx, r), tx.Append(ctx, logged...))
	}
}
