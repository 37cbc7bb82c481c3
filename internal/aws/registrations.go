package aws

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	elb "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancing"
	elbv2 "github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2"
	"github.com/aws/aws-sdk-go-v2/service/elasticloadbalancingv2/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

const (
	balancersPerPage = 400
	// sweepLasts is how long a load balancer that had none of the instances goes
	// unread, and so how long a new one can go unseen.
	sweepLasts = 3 * time.Minute
)

// sweep remembers a look at every load balancer of the region. AWS has no call
// that finds an instance's load balancers.
type sweep struct {
	mu    sync.Mutex
	began time.Time
	// lists has an entry for every load balancer, and is nil until they are known.
	// The entry holds each instance seen there, and is nil until it is first read.
	lists map[string]targets
	// asked holds the instances that callers care about.
	asked map[string]bool
}

// ReadRegistrations returns the target groups and classic load balancers that list
// each instance, in order of name, or an error. Each answer is read afresh; only
// where to look is remembered.
func (c *Groups) ReadRegistrations(ctx context.Context, instanceIDs []string) (map[string][]fleet.Registration, error) {
	found := map[string][]fleet.Registration{}
	if len(instanceIDs) == 0 {
		return found, nil
	}
	lists, err := c.readRelevant(ctx, instanceIDs)
	if err != nil {
		return nil, explain(err)
	}
	ids := slices.Compact(slices.Sorted(slices.Values(instanceIDs)))
	for _, balancer := range slices.Sorted(maps.Keys(lists)) {
		for _, id := range ids {
			if s, listed := lists[balancer][id]; listed {
				found[id] = append(found[id], fleet.Registration{Balancer: balancer, Draining: s == draining, Healthy: s == healthy})
			}
		}
	}
	return found, nil
}

// readRelevant keeps what it learned before an error, so that a sweep that is
// throttled or runs out of time gets further on each call.
func (c *Groups) readRelevant(ctx context.Context, ids []string) (lists map[string]targets, err error) {
	s := &c.swept
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ask(ids)
	if s.lists == nil {
		if s.lists, err = c.listBalancers(ctx); err != nil {
			return nil, err
		}
	}
	// The unread go first, or the others could use up every call that AWS allows.
	unread, ours := s.due()
	lists = map[string]targets{}
	for _, balancers := range [][]string{unread, ours} {
		read, err := readEach(ctx, balancers, c.readTargets)
		s.note(read)
		if err != nil {
			return nil, err
		}
		maps.Copy(lists, read)
	}
	return lists, nil
}

// ask starts over if the sweep is old, or may predate one of the instances.
func (s *sweep) ask(ids []string) {
	if time.Since(s.began) >= sweepLasts {
		s.began, s.lists, s.asked = time.Now(), nil, map[string]bool{}
	}
	for _, id := range ids {
		if !s.asked[id] && !s.saw(id) {
			s.lists = nil
		}
		s.asked[id] = true
	}
}

func (s *sweep) saw(id string) bool {
	for _, listed := range s.lists {
		if listed[id] != 0 {
			return true
		}
	}
	return false
}

// due also follows the instances that share a load balancer with ours. A node that
// was half registered during the sweep has since gone where its siblings are.
func (s *sweep) due() (unread, ours []string) {
	siblings := map[string]bool{}
	for _, listed := range s.lists {
		if listed.includeAny(s.asked) {
			for id := range listed {
				siblings[id] = true
			}
		}
	}
	for balancer, listed := range s.lists {
		if listed == nil {
			unread = append(unread, balancer)
		} else if listed.includeAny(siblings) {
			ours = append(ours, balancer)
		}
	}
	return unread, ours
}

// note forgets no instance, since one that has left may be registered again.
func (s *sweep) note(read map[string]targets) {
	for balancer, listed := range read {
		if s.lists[balancer] == nil {
			s.lists[balancer] = targets{}
		}
		maps.Copy(s.lists[balancer], listed)
	}
}

// listBalancers leaves out target groups of addresses, whose targets are pods.
func (c *Groups) listBalancers(ctx context.Context) (map[string]targets, error) {
	unread := map[string]targets{}
	size := new(int32(balancersPerPage))
	for pages := elbv2.NewDescribeTargetGroupsPaginator(c.targetGroups, &elbv2.DescribeTargetGroupsInput{PageSize: size}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, g := range page.TargetGroups {
			if g.TargetType == types.TargetTypeEnumInstance {
				unread[value(g.TargetGroupArn)] = nil
			}
		}
	}
	for pages := elb.NewDescribeLoadBalancersPaginator(c.classic, &elb.DescribeLoadBalancersInput{PageSize: size}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, b := range page.LoadBalancerDescriptions {
			unread[value(b.LoadBalancerName)] = nil
		}
	}
	return unread, nil
}
