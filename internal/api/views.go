package api

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// Rollout is a rollout as a list shows it.
type Rollout struct {
	ID             int64         `json:"id"`
	Cluster        string        `json:"cluster"`
	State          rollout.State `json:"state"`
	Digest         string        `json:"plan_digest"`
	Summary        string        `json:"summary"`
	NeedsAttention bool          `json:"needs_attention"`
	URL            string        `json:"url"`
	CreatedAt      time.Time     `json:"created_at"`
	StartedAt      time.Time     `json:"started_at,omitzero"`
	EndedAt        time.Time     `json:"ended_at,omitzero"`
	Tally          rollout.Tally `json:"tally"`
	TimeLeft       *float64      `json:"time_left_seconds,omitempty"`
	Stop           *rollout.Stop `json:"stop,omitempty"`
	Leftovers      []string      `json:"leftovers"`
	Owed           []string      `json:"owed"`
}

// RolloutDetail adds the plan and its progress.
type RolloutDetail struct {
	Rollout
	Policy    rollout.Policy `json:"policy"`
	Groups    []PlannedGroup `json:"groups"`
	Nodes     []Node         `json:"nodes"`
	Forecast  Forecast       `json:"forecast"`
	Blockers  []Hindrance    `json:"blockers"`
	WaitingOn []Hindrance    `json:"waiting_on"`
	Approvals []Approval     `json:"approvals"`
	// ApprovalsWanted is how many more people must approve.
	ApprovalsWanted int `json:"approvals_wanted"`
	// Authors requested or edited it. Tailoring is set if a person chose its nodes or pace.
	Authors   []audit.Actor      `json:"authors"`
	Tailoring *rollout.Tailoring `json:"tailoring,omitempty"`
}

// PlannedGroup is what a plan moves a group to, and how many nodes at a time.
type PlannedGroup struct {
	Name string `json:"name"`
	fleet.Size
	Target fleet.Target `json:"target"`
	Window int          `json:"window"`
}

// Node is a planned node, why it is planned, and where it stands.
type Node struct {
	rollout.PlannedNode
	Group     string           `json:"group"`
	Step      rollout.Step     `json:"step"`
	Since     time.Time        `json:"since"`
	Canary    bool             `json:"canary"`
	Pods      int              `json:"pods"`
	PodsLeft  int              `json:"pods_left"`
	Skip      *rollout.Choice  `json:"skip,omitempty"`
	Overrides []rollout.Waiver `json:"overrides"`
}

// Hindrance is a blocker or a wait, with the sentence that the dashboard shows.
type Hindrance struct {
	Message string `json:"message"`
	rollout.Obstacle
	rollout.Place
	Since    time.Time `json:"since"`
	Deadline time.Time `json:"deadline,omitzero"`
	Overdue  bool      `json:"overdue"`
	// Foreseen marks a blocker that only the rehearsal has met.
	Foreseen bool `json:"foreseen,omitempty"`
}

func (s *server) brief(r service.Synopsis) Rollout {
	listed := Rollout{
		ID: r.ID, Cluster: r.Cluster, State: r.State, Digest: r.Digest, NeedsAttention: r.NeedsAttention,
		// It quotes a reason, which may have several lines.
		Summary:   strings.Join(strings.Fields(r.Summary), " "),
		URL:       fmt.Sprintf("%s/rollouts/%d", s.publicURL, r.ID),
		CreatedAt: r.CreatedAt, StartedAt: r.StartedAt, EndedAt: r.EndedAt,
		Tally: r.Tally, Stop: r.Stop, Leftovers: orEmpty(r.Leftovers), Owed: orEmpty(r.Owed),
	}
	if left, known := service.TimeLeft(r, time.Now()); known {
		listed.TimeLeft = new(left.Round(time.Second).Seconds())
	}
	return listed
}

func (s *server) detail(r *rollout.Rollout, f *forecast.Forecast) RolloutDetail {
	now := time.Now()
	return RolloutDetail{
		Rollout: s.brief(service.SynopsisOf(r, f)), Policy: r.Plan.Policy, Nodes: nodesOf(r), Forecast: ForecastOf(r, f),
		Approvals: approvalsOf(r), ApprovalsWanted: r.ApprovalsWanted(), Authors: orEmpty(r.Authors), Tailoring: r.Plan.Tailoring,
		Groups: each(r.Plan.Groups, func(g rollout.GroupPlan) PlannedGroup {
			return PlannedGroup{Name: g.Name, Size: g.Size, Target: orEmpty(g.Target), Window: g.Window}
		}),
		Blockers: BlockersOf(r, f, now),
		WaitingOn: each(r.Waits, func(w rollout.Wait) Hindrance {
			return Hindrance{Message: w.Sentence(now), Obstacle: w.Obstacle, Place: w.Place, Since: w.Since, Deadline: w.Deadline, Overdue: w.Overdue}
		}),
	}
}

func nodesOf(r *rollout.Rollout) []Node {
	planned := map[string]rollout.PlannedNode{}
	for _, g := range r.Plan.Groups {
		for _, n := range g.Nodes {
			planned[n.InstanceID] = n
		}
	}
	return each(r.Nodes, func(n rollout.Node) Node {
		node := Node{
			PlannedNode: planned[n.InstanceID], Group: n.Group, Step: n.Step, Since: n.Since, Canary: n.Canary, Pods: n.Pods, PodsLeft: n.PodsLeft,
			Skip: n.Skip, Overrides: orEmpty(n.Overrides),
		}
		node.Name = cmp.Or(n.Name, node.Name)
		return node
	})
}
