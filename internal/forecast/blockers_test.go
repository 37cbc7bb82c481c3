package forecast_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

var onFirst = []string{"workers-1"}

func held(blockers []rollout.Blocker) []string {
	var lines []string
	for _, b := range blockers {
		lines = append(lines, b.Node+" "+b.Code)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestEveryBlockerThatIsThereAtPlanningIsForeseen(t *testing.T) {
	t.Parallel()
	for code, given := range map[string]func(*stage){
		"bare_pod":     func(s *stage) { s.BarePod("shop/debug", sim.Pods{On: onFirst}) },
		"protected":    func(s *stage) { s.Protect("workers-1", true) },
		"local_volume": func(s *stage) { s.StatefulSet("shop/db", 1, sim.Pods{On: onFirst, Storage: sim.LocalVolume}) },
		"runs_to_end":  func(s *stage) { s.Deployment("shop/game", 1, sim.Pods{On: onFirst, DoNotDisrupt: true}) },
		"tight_budget": func(s *stage) {
			s.Deployment("shop/cart", 1, sim.Pods{On: onFirst})
			s.Budget("shop/cart", sim.Budget{MinAvailable: 1})
		},
		"two_budgets": func(s *stage) {
			s.Deployment("shop/cart", 2, sim.Pods{On: onFirst})
			s.Budget("shop/cart", sim.Budget{MaxUnavailable: 1})
			s.Budget("shop/again", sim.Budget{App: "cart", MaxUnavailable: 1})
		},
		"failing_replicas": func(s *stage) {
			s.Deployment("shop/cart", 3, sim.Pods{On: onFirst})
			s.Budget("shop/cart", sim.Budget{MaxUnavailable: 1})
			s.Crash("shop/cart", 2)
		},
		"last_ready": func(s *stage) {
			s.Deployment("shop/cart", 2, sim.Pods{On: []string{"workers-2", "workers-1"}})
			s.Crash("shop/cart", 1)
		},
		"no_room": func(s *stage) {
			s.Deployment("shop/db", 1, sim.Pods{NodeSelector: map[string]string{corev1.LabelHostname: "workers-1"}})
		},
		"hard_spread": func(s *stage) {
			s.Deployment("shop/cache", 9, sim.Pods{Spread: sim.Spread{Over: corev1.LabelHostname}})
		},
		"node_not_ready": func(s *stage) { s.SetReady("workers-3", false) },
		"stuck_terminating": func(s *stage) {
			s.Deployment("shop/cart", 1, sim.Pods{On: onFirst, Finalizer: "example.com/backup"})
			s.Scale("shop/cart", 0)
		},
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			s := newStage(t, sim.Timing{}, sim.Group{Name: workers, Desired: 3})
			s.Deployment("shop/web", 3, sim.Pods{On: []string{"workers-1", "workers-2"}})
			given(s)
			s.plan()
			f := s.rehearse()
			scanned := s.r.Blockers()
			foreseen := slices.Concat(scanned, f.Blockers)
			if len(held(foreseen)) != len(held(scanned))+len(held(f.Blockers)) {
				t.Errorf("the forecast repeats what the scan found: %v", held(f.Blockers))
			}
			s.roll()
			if diff := cmp.Diff(held(s.r.Blockers()), held(foreseen)); diff != "" || f.Outcome != rollout.Partial {
				t.Errorf("it was to end %s (-held +foreseen):\n%s", f.Outcome, diff)
			}
			i := slices.IndexFunc(foreseen, func(b rollout.Blocker) bool { return b.Code == code })
			if i < 0 || foreseen[i].Remedy == "" || foreseen[i].Since.After(f.At) {
				t.Errorf("no %s with a remedy and a past among %+v", code, foreseen)
			}
		})
	}
}

func TestALabelThatOnlyOneNodeHasIsNotExpectedOfItsReplacement(t *testing.T) {
	t.Parallel()
	s := newStage(t, sim.Timing{}, sim.Group{Name: workers, Desired: 2})
	s.Deployment("shop/db", 1, sim.Pods{On: onFirst})
	s.plan()
	s.seen.Nodes[0].Labels = map[string]string{"disk": "fast", corev1.LabelTopologyZone: sim.ZoneA, corev1.LabelHostname: "workers-1"}
	s.seen.Pods[0].NodeSelector = map[string]string{"disk": "fast"}
	if diff := cmp.Diff([]string{"workers-1 no_room"}, held(s.rehearse().Blockers)); diff != "" {
		t.Error(diff)
	}
}

func TestWhatEndsByItselfIsACaveatAndNoBlocker(t *testing.T) {
	t.Parallel()
	s := newStage(t, sim.Timing{}, sim.Group{Name: workers, Desired: 2})
	s.Job("batch/report", sim.Pods{RunsFor: 70 * time.Minute})
	s.StatefulSet("shop/db", 2, sim.Pods{})
	s.Budget("shop/db", sim.Budget{MaxUnavailable: 1, Operator: true})
	s.plan()
	f := s.rehearse()
	s.roll()
	caveats := strings.Join(f.Caveats, " ")
	if f.Outcome != s.r.State || len(f.Blockers) > 0 || !strings.Contains(caveats, "1 running task") || !strings.Contains(caveats, "lift 1 budget") {
		t.Errorf("it was to end %s with %+v, and ended %s; the caveats: %s", f.Outcome, f.Blockers, s.r.State, caveats)
	}
}

func TestAChangeOfInstanceTypeIsRehearsed(t *testing.T) {
	t.Parallel()
	small := sim.Group{Name: "small", Desired: 1, Machine: sim.Machine{CPU: 1000}, Overrides: []sim.Override{{Type: "t3.small"}}}
	for name, c := range map[string]struct {
		pods     sim.Pods
		nextType string
		want     []string
	}{
		"to one that is too small":          {sim.Pods{CPU: 2000}, "t3.small", []string{"workers-1 no_room"}},
		"away from one that a pod selects":  {sim.Pods{NodeSelector: map[string]string{corev1.LabelInstanceTypeStable: sim.InstanceType}}, "c7g.large", []string{"workers-1 no_room", "caveat"}},
		"to one whose size nobody can tell": {sim.Pods{CPU: 2000}, "c7g.large", []string{"caveat"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStage(t, sim.Timing{}, sim.Group{Name: workers, Desired: 1}, small)
			s.Deployment("shop/db", 1, c.pods)
			s.plan()
			scene := s.scene()
			scene.Changes = []forecast.Change{{
				Group: workers, From: s.Instance("workers-1").Launch, Differences: []fleet.Difference{{Field: fleet.InstanceTypeField, To: c.nextType}},
			}}
			f, err := forecast.Rehearse(t.Context(), scene)
			if err != nil {
				t.Fatal(err)
			}
			got := held(f.Blockers)
			if strings.Contains(strings.Join(f.Caveats, " "), "launches "+c.nextType) {
				got = append(got, "caveat")
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
