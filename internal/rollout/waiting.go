package rollout

import (
	"cmp"
	"slices"
	"time"
)

var noDeadline time.Time

type waitKey struct{ group, instanceID, obstacle string }

func keyOfWait(place Place, o Obstacle) waitKey {
	return waitKey{place.Group, place.InstanceID, o.key()}
}

// waitUntil shows a wait, and reports whether its deadline, if any, has passed.
func (p *pass) waitUntil(place Place, o Obstacle, deadline time.Time) (expired bool) {
	p.waits = append(p.waits, Wait{Obstacle: o, Place: place, Since: p.since(place, o), Deadline: deadline})
	return !deadline.IsZero() && !p.now.Before(deadline)
}

// waitUpTo is waitUntil with a deadline that counts from the start of the wait.
func (p *pass) waitUpTo(place Place, o Obstacle, limit Duration) (expired bool) {
	return p.waitUntil(place, o, p.deadline(p.since(place, o), limit))
}

func (p *pass) since(place Place, o Obstacle) time.Time {
	return cmp.Or(p.waitingSince[keyOfWait(place, o)], p.now)
}

// deadline leaves out the time before the rollout started or last resumed.
func (p *pass) deadline(from time.Time, limit Duration) time.Time {
	return latest(from, p.r.StartedAt, p.r.ResumedAt).Add(time.Duration(limit))
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

const stalledCode = "unreachable"

func (r *Rollout) unreachable(cause string) Obstacle {
	return Obstacle{Code: stalledCode, Subject: "cluster " + r.Plan.Cluster, Cause: cause, Remedy: "noderoll goes on once it can read again."}
}

// Stall shows that nothing can be decided because the cluster or its groups
// cannot be read. The next Decide clears it.
func (r *Rollout) Stall(cause string, now time.Time) {
	stall := Wait{Since: now, Obstacle: r.unreachable(cause)}
	waits := slices.Clone(r.Waits)
	if len(waits) > 0 && waits[0].Code == stalledCode {
		stall.Since, waits = waits[0].Since, waits[1:]
	}
	r.Waits = append([]Wait{stall}, waits...)
}
