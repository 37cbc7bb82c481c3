package report

import (
	"cmp"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/drift"
)

// settling outlasts any transaction that began in the period.
const settling = 2 * time.Minute

// Key names an Image.
type Key struct {
	Cluster, Group, Image, Source string
	// Wave is drift.Sighting's, in microseconds.
	Wave int64
}

// Cohort is the nodes of one image that had met the same end when the period ended.
type Cohort struct {
	Key
	// Ending is empty for those that were still outdated, which Outdated then lists.
	Ending    drift.Ending
	RolloutID int64
	Nodes     int
	Outdated  []OutdatedNode
	// Target and SameImage are those of the one that was seen first.
	Target               string
	SameImage            bool
	FirstSeen, LastEnded time.Time
	// Overridden are those of its instances that have ever had an override.
	Overridden []string
}

// Facts are what was recorded before Until.
type Facts struct {
	Since, Until, Now time.Time
	// Watched are the clusters that were configured at some time in the period.
	Watched []string
	// Cohorts are in the order in which they were first seen.
	Cohorts   []Cohort
	Approvals map[int64][]Consent
	Overrides []audit.Event
	Gaps      []Gap
	Additions []Addition
}

// Build makes the report.
func Build(f Facts) Report {
	r := Report{
		Since: f.Since.UTC(), Until: f.Until.UTC(), Final: f.Now.Sub(f.Until) >= settling,
		Images: []Image{}, OtherOverrides: []audit.Event{}, Gaps: append([]Gap{}, f.Gaps...), Additions: append([]Addition{}, f.Additions...),
	}
	var keys []Key
	byImage := map[Key][]Cohort{}
	for _, c := range f.Cohorts {
		if byImage[c.Key] == nil {
			keys = append(keys, c.Key)
		}
		byImage[c.Key] = append(byImage[c.Key], c)
	}
	unclaimed := slices.Clone(f.Overrides)
	for _, key := range keys {
		if image, end := f.image(byImage[key]); !end.Before(f.Since) {
			unclaimed = image.claim(unclaimed, byImage[key], end)
			r.Images = append(r.Images, image)
		}
	}
	for _, e := range unclaimed {
		if !e.At.Before(f.Since) {
			r.OtherOverrides = append(r.OtherOverrides, e)
		}
	}
	slices.SortStableFunc(r.Images, func(a, b Image) int { return cmp.Or(cmp.Compare(a.Cluster, b.Cluster), cmp.Compare(a.Group, b.Group)) })
	r.Clusters = r.covering(f.Watched)
	return r
}

// covering adds the clusters that the report names, so that it shows none that it claims not to cover.
func (r Report) covering(watched []string) []string {
	clusters := append([]string{}, watched...)
	for _, image := range r.Images {
		clusters = append(clusters, image.Cluster)
	}
	for _, gap := range r.Gaps {
		clusters = append(clusters, gap.Cluster)
	}
	for _, e := range r.OtherOverrides {
		clusters = append(clusters, e.Cluster)
	}
	slices.Sort(clusters)
	return slices.Compact(clusters)
}

// image also returns when it was last known to be outdated.
func (f Facts) image(cohorts []Cohort) (image Image, end time.Time) {
	first := cohorts[0]
	image = Image{
		Cluster: first.Cluster, Group: first.Group, ID: first.Image, Source: first.Source, Target: first.Target, SameImage: first.SameImage,
		FirstSeen: first.FirstSeen, Rollouts: []Replacement{}, Overrides: []audit.Event{}, Outdated: []OutdatedNode{},
	}
	for _, c := range cohorts {
		image.add(c, f.Approvals[c.RolloutID])
		if c.LastEnded.After(end) {
			end = c.LastEnded
		}
	}
	switch {
	case image.Remaining() > 0:
		image.Status, end = Outdated, f.Until
	case image.Unwatched > 0:
		image.Status = Unwatched
	case image.CurrentAgain > 0:
		image.Status, image.LastWent = Reverted, end
	default:
		image.Status, image.LastWent = Gone, end
	}
	image.Seconds = int64(end.Sub(image.FirstSeen).Seconds())
	slices.SortFunc(image.Rollouts, func(a, b Replacement) int { return cmp.Compare(a.ID, b.ID) })
	return image, end
}

func (i *Image) add(c Cohort, approvals []Consent) {
	i.Nodes, i.Outdated = i.Nodes+c.Nodes, append(i.Outdated, c.Outdated...)
	switch c.Ending {
	case drift.Replaced:
		i.Replaced += c.Nodes
		i.Rollouts = append(i.Rollouts, Replacement{ID: c.RolloutID, Replaced: c.Nodes, Approvals: approvals})
	case drift.Left:
		i.Left += c.Nodes
	case drift.CurrentAgain:
		i.CurrentAgain += c.Nodes
	case drift.Unwatched:
		i.Unwatched += c.Nodes
	}
}

// claim takes the overrides made on its nodes while it was outdated, and returns the rest.
func (i *Image) claim(overrides []audit.Event, cohorts []Cohort, end time.Time) []audit.Event {
	var instances []string
	for _, c := range cohorts {
		instances = append(instances, c.Overridden...)
	}
	if len(instances) == 0 {
		return overrides
	}
	return slices.DeleteFunc(overrides, func(e audit.Event) bool {
		own := e.Cluster == i.Cluster && !e.At.Before(i.FirstSeen) && !e.At.After(end) && slices.Contains(instances, e.InstanceID)
		if own {
			i.Overrides = append(i.Overrides, e)
		}
		return own
	})
}
