package views

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
)

// headcount is how some nodes compare with what their groups launch.
type headcount struct {
	outdated, current, unknown int
	// since is when the first of the outdated ones was found so. It may be zero.
	since time.Time
}

func (h headcount) total() int { return h.outdated + h.current + h.unknown }

func (h headcount) plus(other headcount) headcount {
	if other.outdated > 0 && other.longerThan(h) {
		h.since = other.since
	}
	return headcount{h.outdated + other.outdated, h.current + other.current, h.unknown + other.unknown, h.since}
}

func (h headcount) longerThan(other headcount) bool {
	return !h.since.IsZero() && (other.since.IsZero() || h.since.Before(other.since))
}

func headcountOf(groups ...drift.GroupReport) (sum headcount) {
	for _, g := range groups {
		sum = sum.plus(headcount{g.Outdated, g.Current, g.Unknown, g.OutdatedSince})
	}
	return sum
}

func (h headcount) status() status {
	switch {
	case h.outdated > 0:
		return status{warn, "up", fmt.Sprintf("%d outdated", h.outdated)}
	case h.unknown > 0:
		return status{quiet, "ask", fmt.Sprintf("%d unknown", h.unknown)}
	case h.current == 0:
		return status{quiet, "circle", "No nodes"}
	}
	return status{good, "check", "Up to date"}
}

func (h headcount) longest(now time.Time) string {
	if h.since.IsZero() {
		return "–"
	}
	return age(h.since, now)
}

func (h headcount) ofTotal() string {
	text := "of " + rollout.Count(h.total(), "node")
	if h.unknown > 0 {
		text += fmt.Sprintf(", with %d unknown", h.unknown)
	}
	return text
}

type zoneCount struct {
	name string
	headcount
}

func zoneCounts(groups ...drift.GroupReport) (zones []zoneCount) {
	counts := map[string]headcount{}
	for _, g := range groups {
		for _, i := range g.Instances {
			one := headcount{unknown: 1}
			switch i.Status {
			case drift.Outdated:
				one = headcount{outdated: 1, since: i.OutdatedSince}
			case drift.Current:
				one = headcount{current: 1}
			}
			counts[i.Zone] = counts[i.Zone].plus(one)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		zones = append(zones, zoneCount{name, counts[name]})
	}
	return zones
}

// ageBand counts the nodes that have been outdated for at least so many days, and fit no
// earlier band.
type ageBand struct {
	label string
	days  time.Duration
	tone  tone
	nodes int
}

func ageBands(groups []drift.GroupReport, now time.Time) []ageBand {
	bands := []ageBand{{"Over 30 days", 30, bad, 0}, {"7 to 30 days", 7, warn, 0}, {"1 to 7 days", 1, warn, 0}, {"Under a day", 0, warn, 0}}
	for _, g := range groups {
		for i := range g.Instances {
			if instance := &g.Instances[i]; instance.Status == drift.Outdated {
				var length time.Duration
				if !instance.OutdatedSince.IsZero() {
					length = max(0, now.Sub(instance.OutdatedSince))
				}
				bands[slices.IndexFunc(bands, func(b ageBand) bool { return length >= b.days*24*time.Hour })].nodes++
			}
		}
	}
	return bands
}
