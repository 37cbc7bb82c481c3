package aws_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

var (
	service   = sim.TargetGroup("service")
	inService = []fleet.Registration{{Balancer: service, Healthy: true}}
)

// crowded has two nodes behind one target group, and others that have none of them.
func crowded(t *testing.T, others int) *account {
	t.Helper()
	a := newAccount(t)
	for n := range others {
		a.AddBalancer(sim.Balancer{Name: sim.TargetGroup(fmt.Sprint("other-", n)), Unrelated: true})
	}
	a.AddBalancer(sim.Balancer{Name: "other", Unrelated: true})
	a.AddGroup(sim.Group{Name: "g", Desired: 2})
	a.AddBalancer(sim.Balancer{Name: service, Draining: time.Minute})
	return a
}

func (a *account) registrations(t *testing.T, id string) []fleet.Registration {
	t.Helper()
	found, err := a.adapter.ReadRegistrations(t.Context(), []string{id})
	ok(t, err)
	return found[id]
}

func TestOnlyTheFirstReadOfRegistrationsLooksEverywhere(t *testing.T) {
	t.Parallel()
	a := crowded(t, 410)
	equal(t, a.registrations(t, first), inService)
	equal(t, a.calls(), map[string]int{"DescribeTargetGroups": 2, "DescribeTargetHealth": 411, "DescribeLoadBalancers": 1, "DescribeInstanceHealth": 1})
	for _, id := range []string{first, second} {
		equal(t, a.callsOf(func() { equal(t, a.registrations(t, id), inService) }), map[string]int{"DescribeTargetHealth": 1})
	}
}

func TestANewLoadBalancerIsFoundOnceTheSweepIsOld(t *testing.T) {
	t.Parallel()
	a := crowded(t, 1)
	a.registrations(t, first)
	a.AddBalancer(sim.Balancer{Name: "new"})
	equal(t, a.registrations(t, first), inService)
	a.adapter.AgeSweep()
	equal(t, a.registrations(t, first), []fleet.Registration{{Balancer: service, Healthy: true}, {Balancer: "new", Healthy: true}})
}

func TestAnInstanceThatTheSweepMissedStartsOneMore(t *testing.T) {
	t.Parallel()
	a := crowded(t, 1)
	a.registrations(t, first)
	a.AddGroup(sim.Group{Name: "h", Desired: 1, LoadBalancers: []string{"new"}})
	equal(t, a.registrations(t, a.Instance("h-1").ID), []fleet.Registration{{Balancer: service, Healthy: true}, {Balancer: "new", Healthy: true}})
	for range 3 {
		equal(t, a.registrations(t, "i-nowhere"), nil)
	}
	equal(t, a.calls()["DescribeTargetGroups"], 3)
}

func TestANodeThatWasHalfRegisteredIsFollowed(t *testing.T) {
	t.Parallel()
	a := crowded(t, 1)
	a.Change("g", func(g *sim.Group) { g.LoadBalancers, g.Desired = []string{"own"}, 3 })
	a.Advance(45 * time.Second)
	equal(t, a.registrations(t, a.Instance("g-3").ID), []fleet.Registration{{Balancer: "own"}})
	a.Advance(time.Minute)
	equal(t, a.registrations(t, a.Instance("g-3").ID), []fleet.Registration{{Balancer: service, Healthy: true}, {Balancer: "own", Healthy: true}})
}

func TestRegistrationsAreAllOrAnError(t *testing.T) {
	t.Parallel()
	for _, action := range []string{"DescribeTargetGroups", "DescribeTargetHealth", "DescribeLoadBalancers", "DescribeInstanceHealth"} {
		a := crowded(t, 1)
		a.server.Fail(awsserver.Failure{Action: action, Code: "AccessDenied"})
		found, err := a.adapter.ReadRegistrations(t.Context(), []string{first})
		fails(t, err, "allow elasticloadbalancing:"+action+" in")
		equal(t, found, nil)
		a.server.Heal()
		equal(t, a.registrations(t, first), inService)
	}
}

func TestASweepThatFailsGoesOnWhereItStopped(t *testing.T) {
	t.Parallel()
	a := crowded(t, 40)
	a.server.Fail(awsserver.Failure{Action: "DescribeTargetHealth", After: 30, Code: "ValidationError"})
	_, err := a.adapter.ReadRegistrations(t.Context(), []string{first})
	fails(t, err, "DescribeTargetHealth failed")
	a.server.Heal()
	// Calls that were under way at the failure are made again, and may arrive late.
	if calls := a.callsOf(func() { equal(t, a.registrations(t, first), inService) }); calls["DescribeTargetGroups"] > 0 || calls["DescribeTargetHealth"] > 20 {
		t.Errorf("the sweep began again: %v", calls)
	}
}

func TestNoInstancesCostNoCall(t *testing.T) {
	t.Parallel()
	a := crowded(t, 1)
	_, err := a.adapter.ReadRegistrations(t.Context(), nil)
	ok(t, err)
	equal(t, a.calls(), nil)
}
