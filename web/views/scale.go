package views

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/noderoll/noderoll/internal/forecast"
)

// scale places moments along a row, and marks every step.
type scale struct{ from, to, step forecast.Seconds }

// scaleOf covers the lanes and, unless that is 0, the present.
func scaleOf(lanes []lane, now forecast.Seconds) scale {
	const mostSteps = 5
	s := scale{from: cmp.Or(now, math.MaxFloat32), to: now}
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
