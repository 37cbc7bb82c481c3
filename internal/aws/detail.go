package aws

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/fleet"
)

// addDetail reads what takes a call for each group, load balancer or stack, so it
// asks only where the answer matters.
func (c *Groups) addDetail(ctx context.Context, groups []fleet.Group, known machines) error {
	var rolling []*fleet.Group
	calls, callCtx := errgroup.WithContext(ctx)
	calls.SetLimit(parallelCalls)
	for i := range groups {
		g := &groups[i]
		if g.Vacancies() > 0 {
			calls.Go(func() (err error) {
				g.LaunchFailure, err = c.launchFailure(callCtx, g.Name)
				return err
			})
		}
		if !mayRoll(g) {
			continue
		}
		rolling = append(rolling, g)
		calls.Go(func() (err error) {
			if g.Refreshing, err = c.refreshing(callCtx, g.Name); err == nil && g.WarmPool != nil {
				g.WarmPool.Members, err = c.poolMembers(callCtx, g.Name)
				known.fillIn(g.WarmPool.Members)
			}
			return err
		})
	}
	if err := calls.Wait(); err != nil {
		return err
	}
	if err := c.addHealth(ctx, rolling); err != nil {
		return err
	}
	return c.addStacks(ctx, rolling)
}

// mayRoll also holds in doubt. Otherwise one failed template look-up would make a
// rolling group's pool look empty and its stack idle.
func mayRoll(g *fleet.Group) bool {
	return slices.ContainsFunc(g.Instances, func(i fleet.Instance) bool { return drift.Check(g, &i).Status != drift.Current })
}

// readEach reads each distinct key once. It stops at the first error, and returns
// that with what it has.
func readEach[V any](ctx context.Context, keys []string, read func(context.Context, string) (V, error)) (map[string]V, error) {
	var mu sync.Mutex
	found := map[string]V{}
	calls, ctx := errgroup.WithContext(ctx)
	calls.SetLimit(parallelCalls)
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		calls.Go(func() error {
			v, err := read(ctx, key)
			if err == nil {
				mu.Lock()
				defer mu.Unlock()
				found[key] = v
			}
			return err
		})
	}
	err := calls.Wait()
	return found, err
}
