package forecast_test

import (
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

const workers = "workers"

var threeZones = []string{sim.ZoneA, sim.ZoneB, sim.ZoneC}

// stage rolls a sim.World, which shares no code with the forecast's model, and so can
// show a forecast to be wrong.
type stage struct {
	*sim.World
	t       *testing.T
	r       *rollout.Rollout
	history map[string][]rollout.Measures
	// seen is the snapshot of the last decision, which is from before that one's calls.
	seen *fleet.Snapshot
	// lastTermination, evictions and peak are of the latest rollout.
	lastTermination time.Time
	evictions, peak int
}

func newStage(t *testing.T, timing sim.Timing, groups ...sim.Group) *stage {
	s := &stage{World: sim.New(sim.Options{Timing: timing}), t: t, history: map[string][]rollout.Measures{}}
	for _, g := range groups {
		s.AddGroup(g)
	}
	return s
}

// plan outdates every group. The rollout before becomes history.
func (s *stage) plan() {
	for _, g := range s.Snapshot().Groups {
		s.Publish(g.Name, sim.Image{})
		if s.r != nil {
			s.history[g.Name] = append(s.history[g.Name], s.r.Groups[g.Name].Measures)
		}
	}
	s.Advance(time.Hour)
	s.draft()
}

func (s *stage) draft() {
	s.seen, s.evictions, s.peak = s.Snapshot(), 0, 0
	s.r = rollout.Draft(s.seen, rollout.DefaultPolicy(), s.Now())
}

func (s *stage) scene() forecast.Scene {
	return forecast.Scene{Snapshot: s.seen, Rollout: s.r, History: s.history, Now: s.Now()}
}

func (s *stage) rehearse() *forecast.Forecast {
	s.t.Helper()
	f, err := forecast.Rehearse(s.t.Context(), s.scene())
	if err != nil {
		s.t.Fatal(err)
	}
	return f
}

func (s *stage) say(verb rollout.Verb) {
	s.t.Helper()
	if _, err := s.r.Apply(rollout.Command{Verb: verb, By: audit.System(), Digest: s.r.Digest}, rollout.Cluster{}, s.Now()); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) step() {
	s.seen = s.Snapshot()
	var ids []string
	extra := 0
	for _, g := range s.seen.Groups {
		extra -= s.r.Plan.Group(g.Name).Size.Desired
		for _, instance := range g.Instances {
			if ids = append(ids, instance.ID); !instance.Lifecycle.Leaving() {
				extra++
			}
		}
	}
	s.peak = max(s.peak, extra)
	s.seen.Registrations.Of, _ = s.ReadRegistrations(s.t.Context(), ids)
	s.seen.Registrations.ReadAt = s.Now()
	d := rollout.Decide(fleet.NewIndex(s.seen), s.r, s.Now())
	s.r = &d.Rollout
	for _, a := range d.Actions {
		err := act.Perform(s.t.Context(), s, s, a)
		if s.r.Record(a, err, s.Now()); err == nil && a.Kind == rollout.Terminate {
			s.lastTermination = s.Now()
		} else if err == nil && a.Kind == rollout.EvictPod {
			s.evictions++
		}
	}
	if len(d.Events) > 0 {
		s.Advance(200 * time.Millisecond)
	} else {
		s.Advance(time.Second)
	}
}

func (s *stage) until(reached func() bool) {
	s.t.Helper()
	for end := s.Now().Add(6 * time.Hour); !reached(); s.step() {
		if s.Now().After(end) {
			s.t.Fatalf("it is stuck: %s %+v", s.r.Summary(), s.r.Waits)
		}
	}
}

func (s *stage) ended() bool { return s.r.State.Ended() }

func (s *stage) roll() {
	s.t.Helper()
	s.say(rollout.Approve)
	s.until(s.ended)
}

// rollForHistory leaves a second plan that awaits approval.
func (s *stage) rollForHistory() {
	s.t.Helper()
	s.plan()
	s.roll()
	s.plan()
}

func (s *stage) expectClose(f *forecast.Forecast, slack time.Duration) {
	s.t.Helper()
	took := max(0, s.lastTermination.Sub(f.At))
	if (f.Duration.Duration() - took).Abs() > took/5+slack {
		s.t.Errorf("at %s the forecast was %s, and it took %s", f.At.Format(time.TimeOnly), f.Duration.Duration(), took)
	}
	if f.Outcome != s.r.State {
		s.t.Errorf("at %s it was to end %s (%s%+v), and ended %s", f.At.Format(time.TimeOnly), f.Outcome, f.Trouble, f.Blockers, s.r.State)
	}
}
