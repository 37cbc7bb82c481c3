package drift

import (
	"cmp"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// Sighting is an instance that a scan found outdated, and that none has yet found
// gone or current.
type Sighting struct {
	// ID is assigned by the store.
	ID                int64
	Group, InstanceID string
	// Node and Image are empty while they are unknown.
	Node, Image string
	// Source is what it was launched from, and Target what its group launched instead.
	Source, Target string
	// SameImage is set if the target had its image, so that only other settings differed.
	SameImage bool
	Since     time.Time
	// Wave is since when its group has had outdated instances from its source, without a break.
	Wave time.Time
}

// Ending is how a sighting ended.
type Ending string

// The endings.
const (
	// Replaced was terminated by a rollout.
	Replaced Ending = "replaced"
	// Left went from its group in any other way.
	Left Ending = "left"
	// CurrentAgain stayed, and its group went back to what it runs.
	CurrentAgain Ending = "current"
	// Unwatched is in a group that was deleted or is no longer selected. It may still run.
	Unwatched Ending = "unwatched"
)

// News is what a scan changes in a cluster's sightings.
type News struct {
	Opened []Sighting
	// Completed have a node or an image that was unknown.
	Completed []Sighting
	// Ended has none as Replaced: a scan cannot tell those from Left.
	Ended map[Ending][]Sighting
}

// Empty reports whether nothing changes.
func (n News) Empty() bool { return len(n.Opened)+len(n.Completed)+len(n.Ended) == 0 }

type inGroup struct{ group, name string }

// News compares the scan with the open sightings. A failed scan and an Unknown verdict
// neither open nor end one.
func (s Scan) News(open []Sighting) News {
	news := News{Ended: map[Ending][]Sighting{}}
	if s.Error != "" {
		return news
	}
	unmet, waves, scanned := byInstance(open), map[inGroup]time.Time{}, map[string]bool{}
	for _, seen := range open {
		waves[inGroup{seen.Group, seen.Source}] = seen.Wave
	}
	for _, g := range s.Groups {
		scanned[g.Name] = true
		for i := range g.Instances {
			instance, key := &g.Instances[i], inGroup{g.Name, g.Instances[i].ID}
			if seen := unmet[key]; seen != nil {
				delete(unmet, key)
				news.follow(*seen, instance, g.Target)
			} else if instance.Status == Outdated {
				seen := Sighting{Group: g.Name, InstanceID: instance.ID, Source: instance.Launch.Source(), Target: g.Target.String(), Since: s.At}
				seen.Wave = cmp.Or(waves[inGroup{g.Name, seen.Source}], s.At)
				news.Opened = append(news.Opened, seen.completed(instance, g.Target))
			}
		}
	}
	for _, seen := range unmet {
		ending := Unwatched
		if scanned[seen.Group] {
			ending = Left
		}
		news.Ended[ending] = append(news.Ended[ending], *seen)
	}
	return news
}

func (n *News) follow(seen Sighting, instance *InstanceReport, target fleet.Target) {
	if instance.Status == Current {
		n.Ended[CurrentAgain] = append(n.Ended[CurrentAgain], seen)
	} else if completed := seen.completed(instance, target); completed != seen {
		n.Completed = append(n.Completed, completed)
	}
}

func (s Sighting) completed(instance *InstanceReport, target fleet.Target) Sighting {
	s.Node = cmp.Or(s.Node, instance.Node)
	if image := instance.Launch.Image; s.Image == "" && image != "" {
		s.Image, s.SameImage = image, slices.ContainsFunc(target, func(l fleet.Launch) bool { return l.Image == image })
	}
	return s
}

// Dated returns a copy of the scan whose OutdatedSince are those of the open sightings.
func (s Scan) Dated(open []Sighting) Scan {
	sightings := byInstance(open)
	s.Groups = slices.Clone(s.Groups)
	for i := range s.Groups {
		g := &s.Groups[i]
		g.Instances, g.OutdatedSince = slices.Clone(g.Instances), time.Time{}
		for j := range g.Instances {
			instance := &g.Instances[j]
			instance.OutdatedSince = time.Time{}
			if seen := sightings[inGroup{g.Name, instance.ID}]; seen != nil && instance.Status != Current {
				instance.OutdatedSince = seen.Since
				if g.OutdatedSince.IsZero() || seen.Since.Before(g.OutdatedSince) {
					g.OutdatedSince = seen.Since
				}
			}
		}
	}
	return s
}

func byInstance(sightings []Sighting) map[inGroup]*Sighting {
	found := make(map[inGroup]*Sighting, len(sightings))
	for i := range sightings {
		found[inGroup{sightings[i].Group, sightings[i].InstanceID}] = &sightings[i]
	}
	return found
}
