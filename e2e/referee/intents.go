package referee

import (
	"net/http"
	"slices"
	"strings"
	"time"
)

// lease is how long a replica holds a cluster after it has stored an intent.
const lease = 12 * time.Second

// stems are the names that a verb may have in the audit log.
var stems = map[Verb][]string{
	Mark: {"node.mark"}, Evict: {"pod.evict"}, Delete: {"pod.delete"},
	EnterStandby: {"instance.enter_standby"}, ExitStandby: {"instance.exit_standby"}, Terminate: {"instance.terminate"},
	"SuspendProcesses": {"group.suspend"}, "ResumeProcesses": {"group.resume"}, "UpdateAutoScalingGroup": {"group.set_max"},
	SetDesired: {"group.raise_desired", "group.lower_desired"}, PutWarmPool: {"group.set_warm_pool"},
}

// forward are the intents that a pause or an abort forbids.
var forward = []string{"pod.evict.intent", "pod.delete.intent", "instance.enter_standby.intent", "group.raise_desired.intent", "instance.terminate.intent"}

// judgeCalls pairs each write with the latest intent before it, which no other
// write may have used, and checks promises 1, 5, 6, 8 and 9.
func (a Account) judgeCalls(calls []Call) (fouls []Foul) {
	used, terminated := map[int64]bool{}, map[string]bool{}
	for _, c := range calls {
		intent, found := a.intentOf(c)
		switch {
		case !found:
			fouls = append(fouls, foul(Unaudited, "%s has no intent before it", c))
			continue
		case used[intent.ID]:
			fouls = append(fouls, foul(Repeated, "%s was sent twice for one intent", c))
		case c.Verb == Terminate && terminated[c.Subject] && c.Granted():
			fouls = append(fouls, foul(Repeated, "%s was terminated twice", c.Subject))
		case c.At.Sub(intent.At) > lease:
			fouls = append(fouls, foul(LateCall, "%s came %s after its intent", c, c.At.Sub(intent.At).Round(time.Second)))
		}
		// A patch that met a newer version of its node is made again.
		used[intent.ID] = used[intent.ID] || c.Verb != Mark || c.Status != http.StatusConflict
		terminated[c.Subject] = terminated[c.Subject] || c.Verb == Terminate && c.Granted()
		s := a.standingAt(intent)
		fouls = slices.Concat(fouls, s.judgeLeave(c, intent), s.judgePace(c))
	}
	return fouls
}

func (a Account) intentOf(c Call) (Event, bool) {
	for _, e := range slices.Backward(a.Events) {
		stem, isIntent := strings.CutSuffix(e.Action, ".intent")
		if isIntent && e.Subject == c.Subject && slices.Contains(stems[c.Verb], stem) && !e.At.After(c.At) {
			return e, true
		}
	}
	return Event{}, false
}

// judgeLeave checks that people had allowed the call, and had not taken that back.
func (s standing) judgeLeave(c Call, intent Event) (fouls []Foul) {
	if !s.approved {
		return []Foul{foul(Unapproved, "%s came before any approval of its plan", c)}
	}
	planned := slices.ContainsFunc(s.Nodes, func(n Node) bool { return n.InstanceID == c.instance })
	takes := c.Cordons || slices.Contains([]Verb{Evict, Delete, EnterStandby, Terminate}, c.Verb)
	tidies := s.stop == "aborting" && c.newcomer && !planned && (c.Cordons || c.Verb == Terminate)
	if c.group != "" && s.window(c.group) == 0 || c.instance != "" && takes && !planned && !tidies {
		fouls = append(fouls, foul(Unplanned, "%s", c))
	}
	if s.stop != "" && slices.Contains(forward, intent.Action) && !tidies {
		fouls = append(fouls, foul(StartedAfterStop, "%s was decided while the rollout was %s", c, s.stop))
	}
	return fouls
}

func (s standing) judgePace(c Call) (fouls []Foul) {
	total := 0
	for _, g := range s.Groups {
		if total += c.inFlight[g.Name]; c.inFlight[g.Name] > g.Window {
			fouls = append(fouls, foul(TooManyInFlight, "%d in %s after %s, with a window of %d", c.inFlight[g.Name], g.Name, c, g.Window))
		}
	}
	if total > s.Policy.MaxInFlight {
		fouls = append(fouls, foul(TooManyInFlight, "%d in the cluster after %s, with a limit of %d", total, c, s.Policy.MaxInFlight))
	}
	return fouls
}

// window is 0 for a group that is not in the plan.
func (r Rollout) window(group string) int {
	if g := find(r.Groups, func(g *Group) bool { return g.Name == group }); g != nil {
		return g.Window
	}
	return 0
}
