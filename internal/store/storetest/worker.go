package storetest

import (
	"context"
	"sync"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
)

// AnswerOnce stands in for the worker on a listening store. It answers the
// cluster's next request with the scan and, unless that is nil, the plan, and
// then hands over the request.
func (d *DB) AnswerOnce(cluster string, scan drift.Scan, plan *rollout.Rollout) <-chan *store.Request {
	ctx, answered := d.t.Context(), make(chan *store.Request, 1)
	wake, cancel := d.Subscribe(cluster)
	var worker sync.WaitGroup
	d.t.Cleanup(worker.Wait)
	worker.Go(func() {
		defer cancel()
		for ctx.Err() == nil {
			request, err := d.answer(ctx, cluster, scan, plan)
			if err != nil && ctx.Err() == nil {
				d.t.Error(err)
			}
			if err != nil || request != nil {
				answered <- request
				return
			}
			select {
			case <-wake:
			case <-ctx.Done():
			}
		}
	})
	return answered
}

func (d *DB) answer(ctx context.Context, cluster string, scan drift.Scan, plan *rollout.Rollout) (request *store.Request, err error) {
	err = d.InCluster(ctx, cluster, func(tx *store.Tx) (err error) {
		if request, err = tx.Request(ctx); request == nil {
			return err
		}
		if plan != nil {
			if err := tx.Insert(ctx, plan); err != nil {
				return err
			}
		}
		if err := tx.SaveScan(ctx, scan); err != nil {
			return err
		}
		return tx.Answer(ctx, request.ID)
	})
	return request, err
}
