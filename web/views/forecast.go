package views

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// The exported words are for the command line too.

// Roughly writes a span with no more digits than a forecast deserves.
func Roughly(d time.Duration) string {
	switch {
	case d >= 10*time.Minute:
		return rollout.Brief(d.Round(time.Minute))
	case d >= 2*time.Minute:
		return rollout.Brief(d.Round(10 * time.Second))
	}
	return rollout.Brief(d.Round(time.Second))
}

// Offset writes a moment of a timeline.
func Offset(s forecast.Seconds) string { return rollout.Brief(s.Duration().Round(time.Second)) }

// Outcome is how the rehearsal ended, in a sentence or two.
func Outcome(f *forecast.Forecast) string {
	if f.Error != "" {
		return Sentence("Its duration is not known, nor any blocker that shows only in flight, because the rehearsal failed: " + f.Error)
	}
	noun := "node"
	if f.State.Executing() {
		noun = "more node"
	}
	replaced, until := rollout.Count(f.Replaced, noun), Roughly(f.Until.Duration())
	took := replaced + " replaced in about " + Roughly(f.Duration.Duration())
	if f.Replaced == 0 {
		took = "no " + noun + " replaced"
	}
	switch f.Outcome {
	case rollout.Succeeded:
		return "Expected to succeed, with " + took + "."
	case rollout.Partial:
		return fmt.Sprintf("Expected to end partly done after about %s, with %s.", until, took)
	case rollout.Aborted:
		return "Expected to finish aborting in about " + until + "."
	}
	return Sentence(fmt.Sprintf("Expected to pause by itself after about %s, with %s replaced: %s", until, replaced, f.Trouble))
}

var outcomeTones = map[rollout.State]tone{rollout.Succeeded: good, rollout.Partial: warn, rollout.Paused: bad, rollout.Aborted: byPerson}

func outcomeStatus(f *forecast.Forecast) status {
	if f.Error != "" {
		return status{tone: warn, icon: "alert"}
	}
	return status{tone: outcomeTones[f.Outcome], icon: cmp.Or(states[f.Outcome].icon, "info")}
}

// Hours writes instance-hours.
func Hours(hours float64) string {
	switch {
	case hours == 0 || hours >= 10:
		return fmt.Sprintf("%.0f", hours)
	case hours < 0.01:
		return "under 0.01"
	}
	return fmt.Sprintf("%.2g", hours)
}

// Basis says how far the timings rest on measurements.
func Basis(f *forecast.Forecast) string {
	if f.Error != "" {
		return "It is tried again."
	}
	var measured, all int
	for _, g := range f.Timings {
		for _, t := range g.Timings {
			measured, all = measured+min(1, t.Samples), all+1
		}
	}
	switch measured {
	case 0:
		return "Timings are defaults, as no rollout has been measured here yet."
	case all:
		return "Timings come from earlier rollouts."
	}
	return fmt.Sprintf("%d of %d timings come from earlier rollouts, and the rest are defaults.", measured, all)
}

// Source says where a timing came from.
func Source(t forecast.Timing) string {
	if t.Samples == 0 {
		return "default"
	}
	return "history, " + rollout.Count(t.Samples, "sample")
}

var phases = map[rollout.Phase]string{
	rollout.PhaseReplace:  "Replacement is usable",
	rollout.PhasePodStop:  "Pods stop",
	rollout.PhasePodMove:  "Moved pod is ready",
	rollout.PhaseRelease:  "Load balancers let go",
	rollout.PhaseShutdown: "Instance shuts down",
}

// Phase names a phase.
func Phase(p rollout.Phase) string { return cmp.Or(phases[p], string(p)) }

// Length writes a timing, which may be less than a second.
func Length(t forecast.Timing) string {
	if t.Seconds < 10 {
		return fmt.Sprintf("%gs", float64(t.Seconds))
	}
	return Offset(t.Seconds)
}

// OnlyThatItChanged is all that is said of user data.
const OnlyThatItChanged = "Changed; its content is never shown"

// Setting writes one side of a difference.
func Setting(value string) string { return cmp.Or(value, "not set") }

// breakable is HTML in which a long field name wraps after its dots.
func breakable(field string) string {
	return strings.ReplaceAll(html.EscapeString(field), ".", ".<wbr>")
}

// Launch names what some nodes run, well enough to tell it from the others in a group.
func Launch(l fleet.Launch) string {
	return strings.Join(slices.DeleteFunc([]string{l.Source(), l.Image, l.InstanceType}, func(part string) bool { return part == "" }), ", ")
}

// Doubt says why a change lists nothing, or perhaps not everything. Otherwise it is "".
func Doubt(c forecast.Change) string {
	switch {
	case c.Error != "":
		return Sentence("Not every difference is known: " + c.Error)
	case len(c.Differences) == 0:
		return "No setting differs."
	}
	return ""
}

func (v Rollout) changesOf(group string) []forecast.Change {
	if v.Forecast == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.Forecast.Changes), func(c forecast.Change) bool { return c.Group != group })
}

func (v Rollout) rehearsed() bool { return v.Forecast != nil && v.Forecast.Error == "" }

func (v Rollout) ofForecast(figure func(*forecast.Forecast) string) string {
	if !v.rehearsed() {
		return "–"
	}
	return figure(v.Forecast)
}

func (v Rollout) duration() string {
	return v.ofForecast(func(f *forecast.Forecast) string { return Roughly(f.Duration.Duration()) })
}

func (v Rollout) extraHours() string {
	return v.ofForecast(func(f *forecast.Forecast) string { return Hours(f.ExtraHours) })
}

func (v Rollout) extraInstances() string {
	if !v.rehearsed() {
		return fmt.Sprint("up to ", v.Impact.PeakExtra)
	}
	return fmt.Sprint(v.Forecast.PeakExtra)
}

// timeLeft is "" where that is not known, and once the forecast has been overrun.
func timeLeft(r service.Synopsis, now time.Time) string {
	if left, _ := service.TimeLeft(r, now); left >= time.Second {
		return "about " + Roughly(left)
	}
	return ""
}

func timeLeftLine(r service.Synopsis, now time.Time) string {
	switch left := timeLeft(r, now); {
	case left == "":
		return ""
	case r.State == rollout.Paused:
		return capitalize(left) + " left once resumed"
	default:
		return capitalize(left) + " left"
	}
}

// looksAhead reports whether a rollout that has started shows its forecast.
func (v Rollout) looksAhead() bool {
	_, known := service.TimeLeft(v.synopsis(), v.Now)
	return known
}

// synopsis has only what the time left depends on.
func (v Rollout) synopsis() service.Synopsis {
	brief := service.Synopsis{State: v.State, Forecast: v.Forecast}
	brief.Stop = v.Stop
	return brief
}
