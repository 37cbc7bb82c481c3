package rollout

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// pace says why a pod's workload cannot spare it now. An Obstacle with no code
// means that it can.
func (p *pass) pace(pod *fleet.Pod) Obstacle {
	if budgets := p.x.BudgetsOf(pod); len(budgets) > 0 {
		o := p.paceByBudget(pod, budgets[0])
		o.Override = podOffer(LiftBudget, pod)
		return o
	}
	c := p.census(pod.Owner)
	switch owed := c.owed(p.baseline(pod.Owner, anyNode)); {
	case !pod.Ready || pod.Bare():
		return Obstacle{}
	case c.ready < owed || c.inDoubt:
		return Obstacle{
			Code:   "one_at_a_time",
			Cause:  fmt.Sprintf("%s has no disruption budget, so it moves one replica at a time (%d of %d ready)", pod.Owner, c.ready, max(owed, c.ready+1)),
			Remedy: "This ends once the replica that moved is ready.", Override: podOffer(LiftPace, pod),
		}
	case c.ready == 1 && c.wanted > 1:
		return Obstacle{
			Code:   "last_ready",
			Cause:  fmt.Sprintf("it is the only ready replica of %s (1 of %d)", pod.Owner, c.wanted),
			Remedy: "Fix the unready replicas.", Override: podOffer(LiftPace, pod),
		}
	}
	return Obstacle{}
}

// The API server enforces the budget. Counting here as well spares it refusals,
// since the budget's status lags behind the evictions.
func (p *pass) paceByBudget(pod *fleet.Pod, b *fleet.Budget) Obstacle {
	if exempt(pod, b) {
		return Obstacle{}
	}
	if b.Stale {
		return Obstacle{Code: "budget", Cause: fmt.Sprintf("the status of budget %s has not caught up with its spec", b)}
	}
	ready := 0
	for _, other := range p.x.CoveredBy(b) {
		if other.Ready && !p.leaving(other) {
			ready++
		}
	}
	// Some operators lift their budget only when an eviction is tried.
	if b.Allowed > 0 && ready > b.Required || b.OperatorOwned && ready >= b.Expected {
		return Obstacle{}
	}
	return Obstacle{
		Code: "budget", Cause: spent(b, min(ready, b.Healthy)),
		Remedy: "This ends once enough replicas are ready. If it does not, fix the unready ones or relax the budget.",
	}
}

// exempt reports whether the Eviction API lets a pod go whatever its budget allows.
func exempt(pod *fleet.Pod, b *fleet.Budget) bool {
	return pod.Phase == corev1.PodPending || !pod.Ready && (b.AlwaysEvictUnready || b.Required > 0 && b.Healthy >= b.Required)
}

func spent(b *fleet.Budget, ready int) string {
	return fmt.Sprintf("budget %s allows 0 disruptions (%d of %d ready, %d required)", b, ready, b.Expected, b.Required)
}
