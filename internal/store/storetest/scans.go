package storetest

import (
	"context"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/store"
)

var (
	oldLaunch = fleet.Launch{TemplateID: "lt-1", Version: 1, Image: "ami-old"}
	newLaunch = fleet.Launch{TemplateID: "lt-1", Version: 2, Image: "ami-new"}
)

// Day is that many days after Epoch.
func Day(n int) time.Time { return Epoch.AddDate(0, 0, n) }

// Scan returns a scan of the group that Rollout plans.
func Scan(at time.Time, instances ...drift.InstanceReport) drift.Scan {
	return drift.Scan{At: at, Groups: []drift.GroupReport{{Name: "workers", Target: fleet.Target{newLaunch}, Instances: instances}}}
}

// Old is an outdated instance. That of i-1 has the node node-1.
func Old(id string) drift.InstanceReport { return instance(id, oldLaunch, drift.Outdated) }

// Fresh is a current instance.
func Fresh(id string) drift.InstanceReport { return instance(id, newLaunch, drift.Current) }

func instance(id string, launch fleet.Launch, status drift.Status) drift.InstanceReport {
	return drift.InstanceReport{ID: id, Node: "node" + strings.TrimPrefix(id, "i"), Launch: launch, Verdict: drift.Verdict{Status: status}}
}

// See stores a cluster's scan.
func (d *DB) See(cluster string, scan drift.Scan) {
	d.t.Helper()
	d.Change(cluster, func(ctx context.Context, tx *store.Tx) error { return tx.SaveScan(ctx, scan) })
}
