package service

import (
	"context"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
)

// Forecast returns a rollout's latest forecast, or nil if it has had none. It is
// shared, and must not be changed.
func (s *Service) Forecast(ctx context.Context, p access.Principal, id int64) (*forecast.Forecast, error) {
	if _, err := s.ClusterOf(ctx, p, id); err != nil {
		return nil, err
	}
	return s.store.Forecast(ctx, id)
}

// TimeLeft is how much longer a rollout is expected to run, not counting a pause. That
// is known only for one that is running or can resume, and has a forecast.
func TimeLeft(r Synopsis, now time.Time) (left time.Duration, known bool) {
	resumable := r.State == rollout.Paused && !r.Stop.Final()
	if r.Forecast == nil || r.Forecast.Error != "" || r.State != rollout.Running && !resumable {
		return 0, false
	}
	return r.Forecast.TimeLeft(r.State, now), true
}

// Foreseen lists the blockers that only the rehearsal has met, and that nobody has
// dealt with since. They offer no override, as no node has them yet.
func Foreseen(r *rollout.Rollout, f *forecast.Forecast) []rollout.Blocker {
	if f == nil || len(f.Blockers) == 0 {
		return nil
	}
	nodes := make(map[string]*rollout.Node, len(r.Nodes))
	for i := range r.Nodes {
		nodes[r.Nodes[i].InstanceID] = &r.Nodes[i]
	}
	var foreseen []rollout.Blocker
	listed := map[[3]string]bool{}
	for _, b := range f.Blockers {
		n, key := nodes[b.InstanceID], [3]string{b.InstanceID, b.Code, b.Subject}
		if n == nil || n.Skip != nil || n.Step.Removed() || listed[key] || knows(n, b.Obstacle) {
			continue
		}
		// Its own times are those of the rehearsal's clock.
		b.Override, b.Since, b.Deadline = rollout.Offer{}, f.At, time.Time{}
		foreseen, listed[key] = append(foreseen, b), true
	}
	return foreseen
}

func knows(n *rollout.Node, o rollout.Obstacle) bool {
	return slices.ContainsFunc(n.Blockers, func(b rollout.Blocker) bool { return b.Code == o.Code && b.Subject == o.Subject }) ||
		slices.ContainsFunc(n.Overrides, func(w rollout.Waiver) bool { return w.Code == o.Code && w.Subject == o.Subject })
}
