// Package access says who may do what in which cluster. It does no I/O.
package access

import (
	"fmt"
	"slices"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
)

// Role is a level of trust. Each includes those before it.
type Role string

// The roles.
const (
	// Viewer reads the fleet, rollouts and the audit log.
	Viewer Role = "viewer"
	// Operator scans, plans, pauses, aborts and skips nodes.
	Operator Role = "operator"
	// Approver approves, rejects, resumes, retries nodes and overrides.
	Approver Role = "approver"
	// Admin may do everything.
	Admin Role = "admin"
)

var roles = []Role{Viewer, Operator, Approver, Admin}

// Roles lists the roles, from the least trusted.
func Roles() []Role { return slices.Clone(roles) }

// ParseRole returns the role of that name.
func ParseRole(name string) (Role, error) {
	if !slices.Contains(roles, Role(name)) {
		return "", fmt.Errorf("%q is not a role; use viewer, operator, approver or admin", name)
	}
	return Role(name), nil
}

// Includes reports whether r may do all that other may. An unknown role
// includes none and is included by none.
func (r Role) Includes(other Role) bool {
	rank := slices.Index(roles, other)
	return rank >= 0 && slices.Index(roles, r) >= rank
}

// RoleFor is the least role that may use a verb. Stopping a rollout or a node
// takes less trust than letting one go on.
func RoleFor(verb rollout.Verb) Role {
	if verb == rollout.Pause || verb == rollout.Abort || verb == rollout.Skip || verb == rollout.Revise {
		return Operator
	}
	return Approver
}

// Grant is a role in some clusters, or in all if it names none.
type Grant struct {
	Role     Role     `json:"role"`
	Clusters []string `json:"clusters,omitempty"`
}

// Within returns what both g and one of the grants allow.
func (g Grant) Within(grants []Grant) (both []Grant) {
	for _, held := range grants {
		if held.Role.Includes(g.Role) {
			held.Role = g.Role
		} else if !g.Role.Includes(held.Role) {
			continue
		}
		if len(held.Clusters) == 0 {
			held.Clusters = g.Clusters
		} else if held.Clusters = slices.DeleteFunc(slices.Clone(held.Clusters), g.omits); len(held.Clusters) == 0 {
			continue
		}
		if !slices.ContainsFunc(both, held.equal) {
			both = append(both, held)
		}
	}
	return both
}

func (g Grant) omits(cluster string) bool {
	return len(g.Clusters) > 0 && !slices.Contains(g.Clusters, cluster)
}

func (g Grant) equal(other Grant) bool {
	return g.Role == other.Role && slices.Equal(g.Clusters, other.Clusters)
}

// Principal is an authenticated actor and what it has been granted.
type Principal struct {
	audit.Actor
	Grants []Grant
	// TokenID is the API token that it presented, or 0.
	TokenID int64
}

// ViewerOf is nobody in particular, who may view one cluster.
func ViewerOf(cluster string) Principal {
	return Principal{Grants: []Grant{{Role: Viewer, Clusters: []string{cluster}}}}
}

// Can reports whether p has at least that role in the cluster.
func (p Principal) Can(role Role, cluster string) bool {
	return slices.ContainsFunc(p.Grants, func(g Grant) bool { return g.Role.Includes(role) && !g.omits(cluster) })
}

// CanEverywhere reports whether p has at least that role in all clusters, also future ones.
func (p Principal) CanEverywhere(role Role) bool {
	_, all := p.Reach(role)
	return all
}

// Reach returns the clusters that p's grants name for at least that role, or
// all = true if one of them covers every cluster.
func (p Principal) Reach(role Role) (clusters []string, all bool) {
	for _, g := range p.Grants {
		if !g.Role.Includes(role) {
			continue
		}
		if len(g.Clusters) == 0 {
			return nil, true
		}
		clusters = append(clusters, g.Clusters...)
	}
	slices.Sort(clusters)
	return slices.Compact(clusters), false
}
