package awsserver

import (
	"slices"

	"github.com/noderoll/noderoll/internal/sim"
)

const classicVersion = "2012-06-01"

var balancerPaging = paging{"PageSize", "Marker", 400, 400}

type targetGroupsResult struct {
	TargetGroups []targetGroupXML `xml:"TargetGroups>member"`
	NextMarker   string           `xml:",omitempty"`
}

type targetGroupXML struct{ TargetGroupArn, TargetType string }

type targetHealthResult struct {
	Targets []targetXML `xml:"TargetHealthDescriptions>member"`
}

type targetXML struct {
	ID    string          `xml:"Target>Id"`
	Port  int             `xml:"Target>Port"`
	State sim.TargetState `xml:"TargetHealth>State"`
}

type loadBalancersResult struct {
	Balancers  []loadBalancerXML `xml:"LoadBalancerDescriptions>member"`
	NextMarker string            `xml:",omitempty"`
}

type loadBalancerXML struct{ LoadBalancerName string }

type instanceHealthResult struct {
	States []instanceStateXML `xml:"InstanceStates>member"`
}

type instanceStateXML struct {
	ID string `xml:"InstanceId"`
	classicState
}

type classicState struct{ State, ReasonCode, Description string }

var classicStates = map[sim.TargetState]classicState{
	sim.TargetInitial:   {"OutOfService", "ELB", "Instance registration is still in progress."},
	sim.TargetHealthy:   {"InService", "N/A", "N/A"},
	sim.TargetUnhealthy: {"OutOfService", "Instance", "Instance has failed at least the UnhealthyThreshold number of health checks consecutively."},
	sim.TargetDraining:  {"InService", "N/A", "Instance deregistration currently in progress."},
}

// describeTargetGroups gives every account one of addresses, which is not worth
// reading, and which DescribeTargetHealth does not know.
func (s *Server) describeTargetGroups(q query) (targetGroupsResult, error) {
	all := []targetGroupXML{{sim.TargetGroup("pods"), "ip"}}
	for _, name := range s.cloud.Balancers() {
		if sim.IsTargetGroup(name) {
			all = append(all, targetGroupXML{name, "instance"})
		}
	}
	groups, next, err := page(all, q, balancerPaging)
	return targetGroupsResult{groups, next}, err
}

func (s *Server) describeLoadBalancers(q query) (loadBalancersResult, error) {
	if q.Get("Version") != classicVersion {
		return loadBalancersResult{}, refuse("InvalidAction", "DescribeLoadBalancers is modelled only for classic load balancers")
	}
	var all []loadBalancerXML
	for _, name := range s.cloud.Balancers() {
		if sim.IsClassic(name) {
			all = append(all, loadBalancerXML{name})
		}
	}
	balancers, next, err := page(all, q, balancerPaging)
	return loadBalancersResult{balancers, next}, err
}

func (s *Server) describeTargetHealth(q query) (targetHealthResult, error) {
	if name := q.Get("TargetGroupArn"); sim.IsTargetGroup(name) && slices.Contains(s.cloud.Balancers(), name) {
		targets, err := s.targets(name)
		return targetHealthResult{targets}, err
	}
	return targetHealthResult{}, refuse("TargetGroupNotFound", "One or more target groups not found")
}

func (s *Server) describeInstanceHealth(q query) (instanceHealthResult, error) {
	name := q.Get("LoadBalancerName")
	if !sim.IsClassic(name) || !slices.Contains(s.cloud.Balancers(), name) {
		return instanceHealthResult{}, refuse("LoadBalancerNotFound", "There is no ACTIVE Load Balancer named '%s'", name)
	}
	targets, err := s.targets(name)
	var result instanceHealthResult
	for _, t := range targets {
		result.States = append(result.States, instanceStateXML{t.ID, classicStates[t.State]})
	}
	return result, err
}

func (s *Server) targets(balancer string) ([]targetXML, error) {
	var targets []targetXML
	for _, g := range s.cloud.Describe() {
		if g.HealthDenied && slices.Contains(g.LoadBalancers, balancer) {
			return nil, deny()
		}
		for _, i := range g.Instances {
			for _, t := range i.Targets {
				if t.Balancer == balancer {
					targets = append(targets, targetXML{i.ID, 30080, t.State})
				}
			}
		}
	}
	return targets, nil
}
