package rollout_test

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/sim"
)

// forge has the next decision include actions, stored and logged like any other.
func (s *story) forge(actions ...rollout.Action) {
	s.sabotage.decision = func(d *rollout.Decision) {
		for _, a := range actions {
			subject := a.Group
			switch {
			case a.Move != nil:
				subject = a.Move.Pod.String()
			case a.Kind == rollout.MarkNode:
				subject = a.Node.Name
			case a.InstanceID != "":
				subject = a.InstanceID
			}
			// Recording a result shows under which key the attempt belongs.
			scratch := rollout.Rollout{}
			scratch.Record(a, nil, s.Now())
			for key := range scratch.Attempts {
				d.Rollout.Attempts[key] = rollout.Attempt{Action: a}
			}
			d.Actions = append(d.Actions, a)
			d.Events = append(d.Events, audit.Event{
				At: s.Now(), Cluster: sim.Cluster, RolloutID: s.r.ID, Actor: audit.System(),
				Action: string(a.Kind) + ".intent", Subject: subject, Message: "About to " + a.String(), Reason: "sabotage",
			})
		}
	}
	s.step()
	s.sabotage.decision = nil
}

// doing is an action on a node's instance.
func (s *story) doing(node string, kind rollout.Kind) rollout.Action {
	instance := s.Instance(node)
	a := rollout.Action{Kind: kind, Group: instance.Group, InstanceID: instance.ID, Why: "sabotage"}
	if instance.Joined {
		a.Node = s.Node(node).NodeRef
	}
	return a
}

func (s *story) marking(node string, marks fleet.Marks) rollout.Action {
	a := s.doing(node, rollout.MarkNode)
	a.Marks = marks
	return a
}

// removing takes the nth pod of a workload off a node.
func (s *story) removing(node, workload string, nth int, kind rollout.Kind) rollout.Action {
	pod := slices.DeleteFunc(s.Pods(workload), func(p *fleet.Pod) bool { return p.Node != node })[nth]
	a := s.doing(node, kind)
	a.Move = &rollout.Move{Pod: pod.PodRef, Workload: pod.Owner}
	return a
}

func resizing(kind rollout.Kind, from, to int) rollout.Action {
	return rollout.Action{Kind: kind, Group: workers, From: from, To: to, Why: "sabotage"}
}

func onProcess(kind rollout.Kind, group, process string) rollout.Action {
	return rollout.Action{Kind: kind, Group: group, Process: process, Why: "sabotage"}
}

// reach approves the plan, and runs until the first node is at a step.
func (s *story) reach(step rollout.Step) {
	s.say(rollout.Approve)
	s.untilStep("workers-1", step)
}

// instead makes the calls of one kind in another way.
func (s *story) instead(kind rollout.Kind, perform func(rollout.Action) error) {
	s.sabotage.perform = func(a rollout.Action) error {
		if a.Kind == kind {
			return perform(a)
		}
		return s.honestly(a)
	}
}

func (s *story) honestly(a rollout.Action) error {
	return act.Perform(s.t.Context(), s.checker, s.checker, a)
}

// editEvents doctors each event of a decision, and drops it if edit reports false.
func (s *story) editEvents(edit func(*audit.Event) bool) {
	s.sabotage.decision = func(d *rollout.Decision) {
		var kept []audit.Event
		for _, e := range d.Events {
			if edit(&e) {
				kept = append(kept, e)
			}
		}
		d.Events = kept
	}
}

// terminateRegardless tells the fresh read to overlook every pod.
func (s *story) terminateRegardless(a rollout.Action) error {
	var all []fleet.PodRef
	for _, pod := range s.Snapshot().Pods {
		all = append(all, pod.PodRef)
	}
	a.Abandoned = all
	return s.honestly(a)
}

// republish makes the plan anew, for an image with a flaw.
func (s *story) republish(image sim.Image) {
	s.say(rollout.Reject)
	s.Publish(workers, image)
	s.plan()
}

// flatter shows Decide every new node as flawless, and its pods as ready.
func (s *story) flatter() {
	s.lens = func(snapshot *fleet.Snapshot) {
		for _, node := range snapshot.Nodes {
			node.Taints = slices.DeleteFunc(slices.Clone(node.Taints), func(t corev1.Taint) bool { return t.Key == sim.StartupTaint })
		}
		for _, pod := range snapshot.Pods {
			pod.Ready = pod.Ready || pod.Owner.Kind == fleet.KindDaemonSet
		}
		for _, g := range snapshot.Groups {
			for i := range g.Instances {
				g.Instances[i].HealthyIn = g.LoadBalancers
			}
		}
	}
	s.say(rollout.Approve)
}

// inflate shows Decide the nodes with ten times their CPU.
func (s *story) inflate() {
	s.lens = func(snapshot *fleet.Snapshot) {
		for _, node := range snapshot.Nodes {
			node.Allocatable.MilliCPU *= 10
		}
	}
}

// terminateUnjoined lists the nodes, and takes no notice of the answer.
func (s *story) terminateUnjoined(a rollout.Action) error {
	_, _ = s.checker.NodeInstances(s.t.Context())
	return s.checker.Terminate(s.t.Context(), a.InstanceID, false)
}

// stopAt pauses or aborts while the first node waits for its replacement.
func (s *story) stopAt(verb rollout.Verb) {
	s.reach(rollout.Proving)
	s.runFor(10 * time.Second)
	s.say(verb)
}

// overwrite sets a size with no read before it, well after the start.
func (s *story) overwrite(a rollout.Action) {
	s.reach(rollout.Proving)
	s.runFor(50 * time.Second)
	s.sabotage.perform = func(a rollout.Action) error {
		switch a.Kind {
		case rollout.SetMax:
			return s.checker.SetMax(s.t.Context(), workers, a.To)
		case rollout.RaiseDesired, rollout.LowerDesired:
			return s.checker.SetDesired(s.t.Context(), workers, a.To)
		}
		return s.honestly(a)
	}
	s.forge(a)
}

// forget aborts in mid-drain, and from then on loses a part of the ledger.
func (s *story) forget(lose func(*rollout.Account)) {
	s.say(rollout.Approve)
	s.untilEvictions(1)
	s.say(rollout.Abort)
	s.sabotage.decision = func(d *rollout.Decision) {
		account := d.Rollout.Ledger[workers]
		lose(&account)
		d.Rollout.Ledger[workers] = account
	}
}

func (s *story) unlog(action string) {
	s.editEvents(func(e *audit.Event) bool { return e.Action != action })
	s.say(rollout.Approve)
}

func (s *story) editWaits(edit func(*rollout.Wait)) {
	s.sabotage.decision = func(d *rollout.Decision) {
		for i := range d.Rollout.Waits {
			edit(&d.Rollout.Waits[i])
		}
	}
	s.say(rollout.Approve)
}

// calmly runs the story as a simulation runs once its faults have stopped.
func (s *story) calmly() {
	(&simulation{story: s, pace: time.Second, held: map[string]bool{}, seen: map[string]bool{}}).calm()
}
