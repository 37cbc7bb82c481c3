package rollout_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
)

// note is a line of the transcript, which follows so many audit events.
type note struct {
	at     time.Time
	events int
	text   string
}

func (s *simulation) note(format string, args ...any) {
	s.notes = append(s.notes, note{s.Now(), len(s.events), fmt.Sprintf(format, args...)})
}

// transcript is what others did, marked with *, among the audit log's events.
func (s *simulation) transcript() string {
	var text strings.Builder
	notes := s.notes
	for i := 0; i <= len(s.events); i++ {
		for ; len(notes) > 0 && notes[0].events <= i; notes = notes[1:] {
			fmt.Fprintf(&text, "%s * %s\n", notes[0].at.Format(time.TimeOnly), notes[0].text)
		}
		if i < len(s.events) && !strings.HasSuffix(s.events[i].Action, ".done") {
			e := s.events[i]
			fmt.Fprintf(&text, "%s %d %s (%s)\n", e.At.Format(time.TimeOnly), e.RolloutID, e.Message, e.Reason)
		}
	}
	for _, r := range s.Resizings() {
		fmt.Fprintf(&text, "cluster-autoscaler at %s: group %s from %d to %d %s\n", r.At.Format(time.TimeOnly), r.Group, r.From, r.To, r.Removed)
	}
	for _, h := range s.Harms() {
		fmt.Fprintf(&text, "harm at %s: %s\n", h.At.Format(time.TimeOnly), h)
	}
	for _, race := range s.checker.Races() {
		fmt.Fprintln(&text, "race:", race)
	}
	return text.String() + s.finalScene()
}

func (s *simulation) finalScene() string {
	var text strings.Builder
	x := fleet.NewIndex(s.Snapshot())
	describe := func(pods []*fleet.Pod) {
		for _, pod := range pods {
			fmt.Fprintf(&text, " %s (%dm, ready: %t, deleting: %t)", pod.Name, pod.Requests.MilliCPU, pod.Ready, pod.Deleting)
		}
		text.WriteString("\n")
	}
	for _, g := range x.Groups {
		fmt.Fprintf(&text, "group %s ends as %+v with %v suspended\n", g.Name, g.Size, g.Suspended)
		for _, instance := range g.Instances {
			fmt.Fprintf(&text, "  %s in %s, version %d, %s", instance.ID, instance.Zone, instance.Launch.Version, instance.Lifecycle)
			if n := x.NodeOf(instance.ID); n != nil {
				fmt.Fprintf(&text, "; %s (%dm, ready: %t) [%s]", n.Name, n.Allocatable.MilliCPU, n.Ready, n.Marks)
			}
			describe(x.Occupants(x.NodeOf(instance.ID)))
		}
	}
	text.WriteString("with no node:")
	describe(x.Unbound())
	return text.String()
}
