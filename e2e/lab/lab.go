// Package lab is a cluster to roll, on one machine: a real Kubernetes control
// plane, a model of Auto Scaling groups behind AWS's protocols, a stand-in for
// the kubelets of their instances, and an OIDC provider.
package lab

import (
	"context"
	"errors"
	"net/http/httptest"
	"slices"
	"sync"
	"time"

	"github.com/oauth2-proxy/mockoidc"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

// Names in the lab's AWS account.
const (
	Cluster = "lab"
	Group   = "lab-workers"
	Region  = "eu-west-1"
)

// Fleet is what a lab starts with.
type Fleet struct {
	// Workers gets the name Group. Its instances run version 1 of its template,
	// and it launches version 2.
	Workers sim.Group
	// Others are groups with nothing outdated.
	Others []sim.Group
	// Register, if set, edits the Node that an instance's kubelet registers.
	Register  func(sim.Instance, *corev1.Node)
	Workloads []runtime.Object
}

// Lab is a running lab.
type Lab struct {
	*Plane
	*kubelets
	Cloud *sim.Cloud
	AWS   *awsserver.Server
	// AWSURL is where AWS is served to anyone but noderoll, which has its Gate.
	AWSURL string

	oidc *mockoidc.MockOIDC
	// earlierWrites are those of the plane's previous labs.
	earlierWrites int
	cleanups      []func() error

	mu      sync.Mutex
	filters []Filter
}

// Start returns once the fleet's workloads are ready on an empty plane. Everything
// that takes time in the lab takes a small multiple of beat.
func Start(ctx context.Context, plane *Plane, beat time.Duration, f Fleet) (*Lab, error) {
	l := &Lab{Plane: plane, Cloud: newCloud(beat, f)}
	if err := l.start(ctx, beat, f); err != nil {
		return nil, errors.Join(err, l.Stop())
	}
	return l, nil
}

func newCloud(beat time.Duration, f Fleet) *sim.Cloud {
	cloud := sim.NewCloud(sim.Options{
		Start: time.Now(), Lifelike: true,
		// A new node is usable in Kubernetes well before load balancers find it healthy.
		Timing: sim.Timing{React: beat / 2, Standby: beat, Boot: 2 * beat, Join: 2 * beat, Shutdown: 2 * beat, Healthy: 8 * beat},
	})
	f.Workers.Name = Group
	for _, g := range append([]sim.Group{f.Workers}, f.Others...) {
		if g.Tags == nil {
			g.Tags = fleet.AutoscalerTags(Cluster).Tags
		}
		cloud.AddGroup(g)
	}
	cloud.Publish(Group, sim.Image{})
	return cloud
}

func (l *Lab) start(ctx context.Context, beat time.Duration, f Fleet) error {
	earlier, err := l.Plane.Writes()
	if err != nil {
		return err
	}
	l.earlierWrites = len(earlier)

	l.AWS = awsserver.New(l.Cloud)
	endpoint := httptest.NewServer(l.AWS)
	l.AWSURL = endpoint.URL
	l.onStop(endpoint.Close)

	l.kubelets = newKubelets(l.Client, l.Cloud, beat, f.Register)
	background, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { l.Cloud.FollowWallClock(background) })
	running.Go(func() { l.run(background) })
	l.onStop(func() { cancel(); running.Wait() })

	// With every node there first, the scheduler spreads the pods evenly.
	if err := l.Create(ctx, agent()); err != nil {
		return err
	}
	if err := await(ctx, l.agentsReady); err != nil {
		return err
	}
	return l.Deploy(ctx, f.Workloads...)
}

func (l *Lab) onStop(stop func()) {
	l.cleanups = append(l.cleanups, func() error { stop(); return nil })
}

// Stop ends everything that the lab started, which leaves the plane running. It
// fails if noderoll reported a data race. Call it once.
func (l *Lab) Stop() error {
	var errs []error
	for _, cleanup := range slices.Backward(l.cleanups) {
		errs = append(errs, cleanup())
	}
	return errors.Join(errs...)
}

// Writes returns what noderoll has asked of the API server in this lab, from the
// server's own audit log.
func (l *Lab) Writes() ([]controlplane.Write, error) {
	writes, err := l.Plane.Writes()
	if err != nil {
		return nil, err
	}
	return writes[l.earlierWrites:], nil
}
