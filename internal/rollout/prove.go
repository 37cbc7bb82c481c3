package rollout

import (
	"fmt"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/placement"
)

// launchPatience lets a group retry a failed launch before a person is called.
const launchPatience = Duration(2 * time.Minute)

// prove lets a node be drained once there is a usable replacement for it and room
// for its pods.
func (p *pass) prove() {
	var room *placement.Room
	for _, g := range p.groups {
		if waiting := g.at(Proving, Placing); len(waiting) > 0 {
			if room == nil {
				room = p.bookedRoom()
			}
			p.admit(g, waiting, room)
		}
	}
}

// admit hands out a group's usable replacements. AWS does not pair them with old
// instances, so they are counted, and each goes to a node whose pods then fit.
func (p *pass) admit(g *plannedGroup, waiting []*planned, room *placement.Room) {
	permits := len(waiting) - p.shortfall(g)
	g.progress.Proven = g.progress.Proven || permits > 0
	var left []stuckNode
	for _, n := range waiting {
		var obstacles []Obstacle
		if permits > 0 {
			if obstacles = p.bookRoom(n, room); len(obstacles) == 0 {
				permits--
				p.beginDrain(n)
				continue
			}
		}
		left = append(left, stuckNode{n, obstacles})
	}
	for i, n := range left {
		if i < permits {
			p.step(n.Node, Placing, "a replacement is usable")
			p.holdAfter(n.planned, n.obstacles, p.deadline(n.Since, p.r.Plan.Policy.DrainTimeout))
		} else {
			p.awaitReplacement(n.planned, i-max(0, permits))
		}
	}
}

// shortfall is how much of the desired capacity is not there or not yet usable.
func (p *pass) shortfall(g *plannedGroup) int {
	return g.Desired - g.Active() + len(p.flawed(g))
}

func (p *pass) flawed(g *plannedGroup) []*fleet.Instance {
	var flawed []*fleet.Instance
	for _, instance := range g.replacements() {
		if p.flawOf(g, instance) != "" {
			flawed = append(flawed, instance)
		}
	}
	return flawed
}

// awaitReplacement shows the wait of the nth node that has no replacement.
func (p *pass) awaitReplacement(n *planned, nth int) {
	g, policy := n.group, p.r.Plan.Policy
	missing := Obstacle{Code: "replacement", Subject: "a replacement for " + n.Label(), Cause: "group " + g.Name + " has yet to launch it"}
	limit, remedy := policy.JoinTimeout, "Check the new instances and their launch template. Resume to wait longer, or abort."
	if flawed := p.flawed(g); nth < len(flawed) {
		missing.Cause = fmt.Sprintf("instance %s %s", flawed[nth].ID, p.flawOf(g, flawed[nth]))
	} else if failure := g.LaunchFailure; failure != nil && failure.At.After(n.StartedAt.Add(-clockSkew)) {
		missing.Cause = fmt.Sprintf("group %s failed to launch it: %s", g.Name, failure.Reason)
		limit, remedy = min(limit, launchPatience), "The old nodes serve on. Resume once the group can launch, or abort."
	} else {
		p.wantsFresh = true
	}
	if p.waitUpTo(n.place(), missing, limit) {
		p.pause(fmt.Sprintf("no usable replacement for %s after %s: %s", n.Label(), limit, missing.Cause), remedy)
	}
}

// bookRoom books room for all of a node's pods, or says what stands in the way.
func (p *pass) bookRoom(n *planned, room *placement.Room) []Obstacle {
	if obstacles := p.obstacles(n); len(obstacles) > 0 {
		return obstacles
	}
	trial := room.Fork()
	if misfit := trial.PlaceAll(p.movable(n.node)); misfit != nil {
		return []Obstacle{noRoom(misfit)}
	}
	*room = *trial
	return nil
}

func noRoom(m *placement.Misfit) Obstacle {
	return Obstacle{Code: "no_room", Subject: "pod " + m.Pod.String(), Cause: m.Cause(), Remedy: m.Remedy()}
}

func (p *pass) beginDrain(n *planned) {
	n.Residents = nil
	for _, pod := range p.x.Occupants(n.node) {
		if placement.ToleratesCordon(pod.Constraints) {
			n.Residents = append(n.Residents, pod.UID)
		}
	}
	p.step(n.Node, Draining, "a replacement is usable and there is room for its "+Count(len(p.movable(n.node)), "pod"))
}
