package aws

import "k8s.io/apimachinery/pkg/util/cache"

// GroupsOn is Groups with another clock for what it remembers.
func (s *Session) GroupsOn(clock cache.Clock) *Groups { return s.groups(clock) }

// AgeSweep makes what ReadRegistrations remembers as old as it may get.
func (c *Groups) AgeSweep() { c.swept.began = c.swept.began.Add(-sweepLasts) }
