package fleet

import "time"

// Registrations says which load balancers still list the cluster's instances as
// targets, whoever registered them.
type Registrations struct {
	// ReadAt is when the read began. It is zero if there has been none.
	ReadAt time.Time
	// Error is set, and Of empty, if the read failed.
	Error string
	// Of is by instance id.
	Of map[string][]Registration
}

// Registration is an instance's place in a target group or classic load balancer.
type Registration struct {
	// Balancer is spelled as in Group.LoadBalancers.
	Balancer string
	// Draining is set once it is deregistered and its connections are let finish.
	Draining bool
	Healthy  bool
}
