package views

import (
	"cmp"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
)

// offset counts a moment from the start of the rollout.
func (v Rollout) offset(at time.Time) forecast.Seconds {
	return forecast.Seconds(max(0, at.Sub(v.StartedAt).Seconds()))
}

// present is how far a rollout has come. Like an age, it moves by the minute after ten
// of them, so that a long rollout's timeline is not sent again every second.
func (v Rollout) present() forecast.Seconds {
	elapsed, unit := v.offset(cmp.Or(v.EndedAt, v.Now)).Duration(), time.Second
	if elapsed > 10*time.Minute {
		unit = time.Minute
	}
	return forecast.Seconds((elapsed.Truncate(unit) + unit).Seconds())
}

// course joins what has become of each node to what the latest rehearsal expects of
// it. Its times count from the start of the rollout.
func (v Rollout) course() []forecast.Turn {
	expected, now := v.expected(), v.present()
	turns := make([]forecast.Turn, len(v.Nodes))
	for i := range v.Nodes {
		n := &v.Nodes[i]
		turn := forecast.Turn{Place: rollout.Place{Group: n.Group, InstanceID: n.InstanceID, Node: n.Name}, Canary: n.Canary, Outcome: n.Step}
		ahead, foreseen := expected[n.InstanceID]
		switch {
		case n.Step.InFlight():
			turn.Started, turn.Start, turn.End = true, v.offset(cmp.Or(n.StartedAt, n.Since)), max(now, ahead.End)
			turn.Outcome = cmp.Or(ahead.Outcome, n.Step)
		case n.Step == rollout.Queued && foreseen:
			turn.Started, turn.Canary, turn.Outcome = ahead.Started, ahead.Canary, ahead.Outcome
			if ahead.Started {
				turn.Start = max(now, ahead.Start)
				turn.End = turn.Start + ahead.End - ahead.Start
			}
		case n.Step != rollout.Queued && !n.StartedAt.IsZero():
			turn.Started, turn.Start, turn.End = true, v.offset(n.StartedAt), v.offset(n.Since)
		}
		turn.Drain = turn.Start
		turns[i] = turn
	}
	slices.SortStableFunc(turns, func(a, b forecast.Turn) int {
		if a.Started != b.Started {
			return cmp.Compare(rank(b.Started), rank(a.Started))
		}
		return cmp.Compare(a.Start, b.Start)
	})
	return turns
}

func rank(first bool) int {
	if first {
		return 1
	}
	return 0
}

// expected is the rehearsal's turns by instance, moved to the rollout's clock. A
// rollout that stands still is drawn as if it went on at once.
func (v Rollout) expected() map[string]forecast.Turn {
	if !v.looksAhead() {
		return nil
	}
	origin := v.present()
	if v.State == rollout.Running && v.Forecast.State == rollout.Running {
		origin = v.offset(v.Forecast.At)
	}
	turns := make(map[string]forecast.Turn, len(v.Forecast.Timeline))
	for _, turn := range v.Forecast.Timeline {
		if turn.Started {
			turn.Start, turn.End = origin+turn.Start, origin+turn.End
		}
		turns[turn.InstanceID] = turn
	}
	return turns
}
