package storetest

import (
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
)

// Forecast is one in which each group replaces a node every five minutes, but for
// those that have blockers.
func Forecast(r *rollout.Rollout) *forecast.Forecast {
	f := &forecast.Forecast{At: time.Now().UTC(), State: r.State, Outcome: rollout.Succeeded, PeakExtra: 1, ExtraHours: 0.2}
	var held []forecast.Turn
	ends := map[string]forecast.Seconds{}
	for _, n := range r.Nodes {
		turn := forecast.Turn{Place: rollout.Place{Group: n.Group, InstanceID: n.InstanceID, Node: n.Name}, Zone: "eu-west-1a", Outcome: rollout.Held}
		if len(n.Blockers) > 0 {
			held, f.Outcome = append(held, turn), rollout.Partial
			for _, b := range n.Blockers {
				b.Place = turn.Place
				f.Blockers = append(f.Blockers, b)
			}
			continue
		}
		start := ends[n.Group]
		turn.Outcome, turn.Started, turn.Canary, turn.Evictions = rollout.Replaced, true, start == 0, 3
		turn.Start, turn.Drain, turn.End = start, start+180, start+300
		ends[n.Group], f.Timeline = turn.End, append(f.Timeline, turn)
		f.Duration, f.Replaced, f.Evictions = max(f.Duration, turn.End), f.Replaced+1, f.Evictions+turn.Evictions
	}
	f.Timeline, f.Until = append(f.Timeline, held...), f.Duration+60
	for _, g := range r.Plan.Groups {
		f.Changes = append(f.Changes, forecast.Change{Group: g.Name, From: g.Nodes[0].Launch, To: g.Target[0], Nodes: len(g.Nodes), Differences: []fleet.Difference{
			{Field: "ImageId", From: "ami-old (node-2025-01)", To: "ami-new (node-2025-02)"},
			{Field: "MetadataOptions.HttpTokens", To: "required"},
			{Field: "UserData", Withheld: true},
		}})
		f.Timings = append(f.Timings, forecast.GroupTimings{Group: g.Name, Timings: []forecast.Timing{
			{Phase: rollout.PhaseReplace, Seconds: 180, Samples: 12}, {Phase: rollout.PhasePodMove, Seconds: 30},
		}})
	}
	return f
}

// Foresee stores a forecast as a worker would.
func (d *DB) Foresee(r *rollout.Rollout, f *forecast.Forecast) {
	d.t.Helper()
	leases, err := d.AcquireLeases(d.t.Context(), "forecaster", r.Plan.Cluster)
	if err != nil || len(leases) == 0 {
		d.t.Fatal("no lease: ", err)
	}
	if err := d.SaveForecast(d.t.Context(), leases[0], r.ID, f); err != nil {
		d.t.Fatal(err)
	}
}
