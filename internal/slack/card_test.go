package slack

import (
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestAPlanSaysWhatAPersonHasChangedInIt(t *testing.T) {
	w := newWorld(t)
	if m := w.deliver(w.add("bank", rollout.AwaitingApproval)); m.Has("by hand") {
		t.Errorf("a scan's plan shows: %s", m)
	}
	r := storetest.Rollout("prod", rollout.AwaitingApproval)
	policy := &r.Plan.Policy
	r.Plan.Tailoring = &rollout.Tailoring{Usual: rollout.Pace{MaxSurge: policy.MaxSurge, MaxInFlight: 3}}
	policy.MaxInFlight, r.Authors = 17, []audit.Actor{{ID: "id-operator", Name: "operator@example.com"}}
	r.Plan.Groups[0].Nodes[1].Chosen, r.Nodes[1].Chosen = true, true
	r.Digest = r.Plan.Digest()
	m := w.want(w.deliver(w.db.Add(r)), "Chosen by hand", "operator@example.com", "Adds 1 node not known to be outdated: node-2.", "17 in the cluster", "and 3.")
	if asks := m.Buttons[0].Asks; !strings.Contains(asks, "chosen by hand") {
		t.Errorf("Approve asks: %s", asks)
	}
}

func TestAPlanNamesTheOutdatedNodesThatAPersonLeftOut(t *testing.T) {
	w := newWorld(t)
	w.db.Scanned("prod")
	r := storetest.Rollout("prod", rollout.AwaitingApproval)
	r.Plan.Tailoring = &rollout.Tailoring{Usual: rollout.Pace{MaxSurge: r.Plan.Policy.MaxSurge, MaxInFlight: r.Plan.Policy.MaxInFlight}}
	r.Plan.Groups[0].Nodes, r.Nodes = r.Plan.Groups[0].Nodes[:1], r.Nodes[:1]
	r.Digest = r.Plan.Digest()
	w.want(w.deliver(w.db.Add(r)), "Leaves out 1 outdated node: node-2.")
}
