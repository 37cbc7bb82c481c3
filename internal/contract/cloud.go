package contract

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// CloudAdapter is the product's side of an AWS region.
type CloudAdapter interface {
	ReadGroups(ctx context.Context, selector fleet.GroupSelector, inFull ...string) ([]fleet.Group, error)
	ReadGroup(ctx context.Context, group string) (fleet.Group, error)
	ReadRegistrations(ctx context.Context, instanceIDs []string) (map[string][]fleet.Registration, error)
	CompareLaunches(ctx context.Context, from, to fleet.Launch) ([]fleet.Difference, error)
	EnterStandby(ctx context.Context, group, instanceID string) error
	ExitStandby(ctx context.Context, group, instanceID string) error
	Terminate(ctx context.Context, instanceID string, decrement bool) error
	SuspendProcess(ctx context.Context, group, process string) error
	ResumeProcess(ctx context.Context, group, process string) error
	SetMax(ctx context.Context, group string, size int) error
	SetDesired(ctx context.Context, group string, size int) error
	SetWarmPool(ctx context.Context, group string, s fleet.PoolSettings) error
}

// Cloud checks all that the product relies on of AWS. Each subtest sets its scene
// in an empty model, and then sees it only through the adapter that connect gives.
func Cloud(t *testing.T, connect func(*testing.T, *sim.Cloud) CloudAdapter) {
	for _, c := range slices.Concat(cloudReads(), cloudWrites(), cloudPools(), cloudBalancers(), cloudLaunches()) {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			model := sim.NewCloud(sim.Options{})
			c.check(&cloudScene{T: t, CloudAdapter: connect(t, model), model: model, ctx: t.Context()})
		})
	}
}

type cloudClause struct {
	name  string
	check func(*cloudScene)
}

type cloudScene struct {
	*testing.T
	CloudAdapter
	model *sim.Cloud
	ctx   context.Context
}

// outdated adds group g, a version behind.
func (s *cloudScene) outdated(g sim.Group) {
	g.Name = "g"
	s.model.AddGroup(g)
	s.model.Publish("g", sim.Image{})
}

// id is that of group g's nth instance.
func (s *cloudScene) id(nth int) string { return s.model.Instance(fmt.Sprint("g-", nth)).ID }

func (s *cloudScene) scan(selector fleet.GroupSelector) []fleet.Group {
	s.Helper()
	groups, err := s.ReadGroups(s.ctx, selector)
	s.must(err)
	return groups
}

// group scans for group g.
func (s *cloudScene) group() fleet.Group {
	s.Helper()
	groups := s.scan(fleet.GroupSelector{Names: []string{"g"}})
	s.must(differs(1, len(groups)))
	return groups[0]
}

// members checks the number, zone, template version and state of each member.
func (s *cloudScene) members(want ...string) {
	s.Helper()
	s.must(differs(want, sketch(s.group().Instances)))
}

func sketch(instances []fleet.Instance) []string {
	var all []string
	for _, i := range instances {
		all = append(all, fmt.Sprintf("%s%s v%d %s", strings.TrimLeft(i.ID, "i-0"), i.Zone[len(i.Zone)-1:], i.Launch.Version, i.Lifecycle))
	}
	return all
}

func (s *cloudScene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *cloudScene) says(text, words string) {
	s.Helper()
	if !strings.Contains(text, words) {
		s.Fatalf("%q does not say %q", text, words)
	}
}

func (s *cloudScene) refuses(err error, words string) {
	s.Helper()
	if !fleet.IsRefused(err) {
		s.Fatalf("got %v, want a refusal that says %q", err, words)
	}
	s.says(err.Error(), words)
}
