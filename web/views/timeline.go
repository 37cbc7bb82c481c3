package views

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
)

const (
	// A timeline of more nodes than this has a row for each group instead.
	turnsListed = 30
	lanesListed = 15
	// A row's picture is chartWidth by chartHeight, stretched to fit.
	chartWidth, chartHeight = 1000, 26
	chartColumns            = 100
)

// lane is one group's part of a timeline.
type lane struct {
	group string
	turns []*forecast.Turn
	// start and end cover the nodes that start. left counts those that are not replaced.
	start, end    forecast.Seconds
	started, left int
}

// timeline is what the chart shows: groups, the nodes in them, or both.
type timeline struct {
	scale
	lanes excerpt[lane]
	turns excerpt[*forecast.Turn]
	// byNode is set if there are rows for nodes, and named if they need their group's name.
	byNode, named bool
}

func (v Rollout) timeline() timeline {
	lanes := lanesOf(v.Forecast.Timeline)
	if group := v.group(); group != "" {
		lanes = slices.DeleteFunc(lanes, func(l lane) bool { return l.group != group })
	}
	var turns []*forecast.Turn
	for _, l := range lanes {
		turns = append(turns, l.turns...)
	}
	t := timeline{scale: scaleOf(lanes), byNode: len(lanes) == 1 || len(turns) <= turnsListed, named: len(v.Plan.Groups) > 1}
	if t.byNode {
		t.turns = excerptOf(turns, turnsListed, v.Query, "timeline")
	}
	if len(turns) > turnsListed {
		t.lanes = excerptOf(lanes, lanesListed, v.Query, "timeline")
	}
	return t
}

// lanesOf keeps the order of the turns, so the group that starts first comes first.
func lanesOf(turns []forecast.Turn) []lane {
	var lanes []lane
	index := map[string]int{}
	for i := range turns {
		turn := &turns[i]
		at, seen := index[turn.Group]
		if !seen {
			at, index[turn.Group] = len(lanes), len(lanes)
			lanes = append(lanes, lane{group: turn.Group, start: turn.Start})
		}
		l := &lanes[at]
		l.turns, l.end = append(l.turns, turn), max(l.end, turn.End)
		if turn.Started {
			l.started++
		}
		if !turn.Outcome.Removed() {
			l.left++
		}
	}
	return lanes
}

// scale places moments along a row, and marks every step.
type scale struct{ from, to, step forecast.Seconds }

func scaleOf(lanes []lane) scale {
	const mostSteps = 5
	s := scale{from: math.MaxFloat32}
	for _, l := range lanes {
		if l.started > 0 {
			s.from, s.to = min(s.from, l.start), max(s.to, l.end)
		}
	}
	s.from = min(s.from, s.to)
	s.step = forecast.Seconds(math.Ceil(float64(s.to-s.from)/mostSteps/86400) * 86400)
	steps := []forecast.Seconds{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 21600, 43200}
	if i, _ := slices.BinarySearch(steps, (s.to-s.from)/mostSteps); i < len(steps) {
		s.step = steps[i]
	}
	s.from = forecast.Seconds(math.Floor(float64(s.from/s.step))) * s.step
	s.to = max(s.to, s.from+s.step)
	return s
}

func (s scale) x(at forecast.Seconds) int {
	return int(math.Round(float64((at - s.from) / (s.to - s.from) * chartWidth)))
}

// ticks leaves out one so near the end that its label would not fit.
func (s scale) ticks() (ticks []forecast.Seconds) {
	for at := s.from; s.x(at) < chartWidth*93/100; at += s.step {
		ticks = append(ticks, at)
	}
	return ticks
}

func (s scale) percent(at forecast.Seconds) string {
	return fmt.Sprintf("%g%%", float64(s.x(at))*100/chartWidth)
}

func (s scale) grid() string {
	var path strings.Builder
	for _, at := range s.ticks() {
		fmt.Fprintf(&path, "M%d 0v%d", s.x(at), chartHeight)
	}
	return path.String()
}

func (s scale) bar(from, to forecast.Seconds) string {
	return fmt.Sprintf("M%d 7h%dv12H%[1]dz", s.x(from), max(2, s.x(to)-s.x(from)))
}

// crowd outlines how many of a lane's nodes are in flight, in a fixed number of columns,
// and returns the most at one time.
func (s scale) crowd(l lane) (outline string, peak int) {
	type change struct {
		at forecast.Seconds
		by int
	}
	var changes []change
	for _, turn := range l.turns {
		if turn.Started && turn.End > turn.Start {
			changes = append(changes, change{turn.Start, 1}, change{turn.End, -1})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.by, b.by)) })
	const width = chartWidth / chartColumns
	var columns [chartColumns]int
	inFlight := 0
	for i := 0; i+1 < len(changes); i++ {
		inFlight += changes[i].by
		peak = max(peak, inFlight)
		first := min(s.x(changes[i].at)/width, chartColumns-1)
		for c := first; c <= max(first, (s.x(changes[i+1].at)-1)/width); c++ {
			columns[c] = max(columns[c], inFlight)
		}
	}
	const base, tallest = chartHeight - 3, chartHeight - 6
	outline, previous := fmt.Sprintf("M0 %d", base), 0
	for c, count := range columns {
		if height := int(math.Ceil(float64(count*tallest) / float64(max(1, peak)))); height != previous {
			outline, previous = outline+fmt.Sprintf("H%dV%d", c*width, base-height), height
		}
	}
	return outline + fmt.Sprintf("H%dV%dz", chartWidth, base), peak
}

func chartBox() string { return fmt.Sprintf("0 0 %d %d", chartWidth, chartHeight) }

// Fate says what becomes of a node that the rehearsal did not replace, or returns "".
func Fate(turn *forecast.Turn) string {
	switch {
	case turn.Outcome.Removed() && turn.Started:
		return ""
	case !turn.Started:
		return "Never starts: " + string(turn.Outcome)
	}
	return "Not replaced: " + string(turn.Outcome)
}

func turnTone(turn *forecast.Turn) tone {
	if Fate(turn) == "" {
		return active
	}
	return steps[turn.Outcome].tone
}

// group is the one that the page is narrowed to, or "".
func (v Rollout) group() string {
	if g := v.Plan.Group(v.Query.Get("group")); g != nil {
		return g.Name
	}
	return ""
}

func groupPath(r *rollout.Rollout, group, id string) string {
	return RolloutPath(r.ID) + "?" + url.Values{"group": {group}, id: {"1"}}.Encode() + "#" + id
}
