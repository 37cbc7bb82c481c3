package rollout

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Plan is what a person approves. It never changes once stored.
type Plan struct {
	Cluster string      `json:"cluster"`
	Policy  Policy      `json:"policy"`
	Groups  []GroupPlan `json:"groups"`
	// Tailoring is nil for a plan as a scan made it.
	Tailoring *Tailoring `json:"tailoring,omitempty"`
}

// GroupPlan is one group's part of a plan.
type GroupPlan struct {
	Name   string       `json:"name"`
	Size   fleet.Size   `json:"size"`
	Target fleet.Target `json:"target"`
	// Window is how many of its nodes may be in flight after the canary.
	Window int `json:"window"`
	// Nodes are the instances to replace, in the order they are tried.
	Nodes []PlannedNode `json:"nodes"`
}

// PlannedNode is an instance to replace, and why.
type PlannedNode struct {
	InstanceID string `json:"instance_id"`
	// Name is its Node's name, if it had one at planning.
	Name   string       `json:"name,omitempty"`
	Zone   string       `json:"zone"`
	Launch fleet.Launch `json:"launch"`
	Reason string       `json:"reason"`
	// Chosen is set if a person picked it although it was not outdated.
	Chosen bool `json:"chosen,omitempty"`
}

// Digest identifies the plan by its cluster, policy, targets and instances.
func (p Plan) Digest() string {
	text := fmt.Appendf(nil, "%q %s %d %d %d %d %d %d\n", p.Cluster, p.Policy.MaxSurge, p.Policy.MaxInFlight,
		p.Policy.JoinTimeout, p.Policy.DrainTimeout, p.Policy.ReadyTimeout, p.Policy.BlockedTimeout, p.Policy.DeregistrationDelay)
	if p.Policy.KeepEmptyDirData {
		text = append(text, "keep emptyDir data\n"...)
	}
	if rules := p.Policy.Approval; rules != (Rules{}) {
		text = fmt.Appendf(text, "approval %d %t %d\n", rules.Approvers, rules.SelfApproval, rules.LapseAfter)
	}
	if p.Tailoring != nil {
		text = fmt.Appendf(text, "tailored %d %d\n", p.Tailoring.Revises, p.Tailoring.At.UnixMicro())
	}
	for _, g := range slices.SortedFunc(slices.Values(p.Groups), func(a, b GroupPlan) int { return cmp.Compare(a.Name, b.Name) }) {
		text = fmt.Appendf(text, "%q %d %s %q\n", g.Name, g.Window, g.Target.Key(), slices.Sorted(slices.Values(g.instanceIDs())))
	}
	return fmt.Sprintf("%x", sha256.Sum256(text))
}

// configured is the policy that the cluster had when the plan was made.
func (p Plan) configured() Policy {
	policy := p.Policy
	if p.Tailoring != nil {
		policy.MaxSurge, policy.MaxInFlight = p.Tailoring.Usual.MaxSurge, p.Tailoring.Usual.MaxInFlight
	}
	return policy
}

// Fastest is the highest pace that an edit of the plan may set.
func (p Plan) Fastest() Pace {
	policy := p.configured()
	return Pace{cmp.Or(policy.Limit.MaxSurge, policy.MaxSurge), max(policy.Limit.MaxInFlight, policy.MaxInFlight)}
}

// Group returns the part of the plan for that group, or nil.
func (p Plan) Group(name string) *GroupPlan {
	for i := range p.Groups {
		if p.Groups[i].Name == name {
			return &p.Groups[i]
		}
	}
	return nil
}

// GroupNames lists the groups in the plan.
func (p Plan) GroupNames() []string {
	names := make([]string, len(p.Groups))
	for i, g := range p.Groups {
		names[i] = g.Name
	}
	return names
}

// ChosenGroups names the groups in which a person chose a node that is not outdated.
// Nothing in AWS shows that they roll, so a read must be told not to leave them Brief.
func (p Plan) ChosenGroups() (names []string) {
	if p.Tailoring == nil {
		return nil
	}
	for _, g := range p.Groups {
		if slices.ContainsFunc(g.Nodes, func(n PlannedNode) bool { return n.Chosen }) {
			names = append(names, g.Name)
		}
	}
	return names
}

// ReadInFull reports whether a read has all that the plan needs. One that began before a
// person chose its nodes may not.
func (p Plan) ReadInFull(groups []fleet.Group) bool {
	chosen := p.ChosenGroups()
	return !slices.ContainsFunc(groups, func(g fleet.Group) bool { return g.Brief && slices.Contains(chosen, g.Name) })
}

// NodeCount is how many instances the plan replaces.
func (p Plan) NodeCount() int {
	count := 0
	for _, g := range p.Groups {
		count += len(g.Nodes)
	}
	return count
}

func (g *GroupPlan) instanceIDs() []string {
	ids := make([]string, len(g.Nodes))
	for i, n := range g.Nodes {
		ids[i] = n.InstanceID
	}
	return ids
}
