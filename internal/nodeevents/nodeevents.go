// Package nodeevents tells a cluster, in Kubernetes Events, what a rollout does to its nodes.
// They are deliveries like any other, so no rollout waits for one or fails with it.
package nodeevents

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"
	"time"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/notify"
)

const (
	// shelfLife is how long Kubernetes keeps an Event by default.
	shelfLife = time.Hour
	// askAgainAfter is the time between tries while the right is missing.
	askAgainAfter = time.Minute
)

// Cluster takes Events.
type Cluster interface {
	// PostEvent may be repeated. Its error is a refusal if noderoll lacks the right.
	PostEvent(context.Context, fleet.NodeEvent) error
}

// Destination is one cluster's Events.
type Destination struct {
	name      string
	cluster   Cluster
	publicURL string
	now       func() time.Time

	mu       sync.Mutex
	deniedAt time.Time
	// reported is the notice that was last given up for want of the right.
	reported notify.Notice
}

// New returns the destination for the cluster of that name.
func New(name string, cluster Cluster, publicURL string) *Destination {
	return &Destination{name: name, cluster: cluster, publicURL: publicURL, now: time.Now}
}

// Name implements notify.Destination.
func (d *Destination) Name() string { return "kubernetes:" + d.name }

// Select returns a notice for each Event. That has the node as its subject and the Event's
// whole message, so it says how things stood however late it is delivered.
func (d *Destination) Select(notices []notify.Notice) (selected []notify.Notice) {
	for _, notice := range notices {
		if notice.Event.Cluster != d.name || notice.Rollout == nil || !begun(notice.Rollout.Whole) {
			continue
		}
		r, event := notice.Rollout.Whole, notice.Event
		for _, n := range concerned(r, event) {
			notice.Event.Subject, notice.Event.InstanceID = n.Name, n.InstanceID
			notice.Event.Message, notice.Event.Reason = message(r, n, event, d.publicURL), ""
			selected = append(selected, notice)
		}
	}
	return selected
}

// Deliver implements notify.Destination.
func (d *Destination) Deliver(ctx context.Context, notice notify.Notice) error {
	e := notice.Event
	if d.now().Sub(e.At) > shelfLife {
		return notify.ErrMoot
	}
	if d.deniedLately() {
		return notify.Later(askAgainAfter)
	}
	// kubectl shows the Events of one second in the order of their names.
	digest := sha256.Sum256([]byte(notice.Key + e.InstanceID))
	name := fmt.Sprintf("noderoll.%012d.%x", e.ID, digest[:8])
	kind := kinds[e.Action]
	err := d.cluster.PostEvent(ctx, fleet.NodeEvent{
		Name: name, Node: e.Subject, InstanceID: e.InstanceID, At: e.At, Warning: kind.warning, Reason: kind.reason, Message: e.Message,
	})
	if fleet.IsRefused(err) {
		return d.denied(notice, err)
	}
	return err
}

func (d *Destination) deniedLately() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.now().Sub(d.deniedAt) < askAgainAfter
}

// denied gives up one notice a rollout, which an admin then sees. The others wait in
// silence, and are written if the right is granted in time.
func (d *Destination) denied(notice notify.Notice, cause error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.deniedAt = d.now()
	retried := notice.Key == d.reported.Key && notice.Event.InstanceID == d.reported.Event.InstanceID
	if notice.Event.RolloutID <= d.reported.Event.RolloutID && !retried {
		return notify.Later(askAgainAfter)
	}
	d.reported = notice
	return notify.Hopeless(fmt.Errorf("%w, or set node_events to false. The rollout is not affected", cause))
}
