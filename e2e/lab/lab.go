// Package lab is a cluster to roll, on one machine: a real Kubernetes control
// plane, a model of an Auto Scaling group behind AWS's protocols, a stand-in for
// the kubelets of its instances, and an OIDC provider.
package lab

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"

	"github.com/oauth2-proxy/mockoidc"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
	"github.com/noderoll/noderoll/internal/sim"
)

// Names in the lab's AWS account.
const (
	Cluster = "lab"
	Group   = "lab-workers"
	Region  = "eu-west-1"
)

// Lab is a running lab.
type Lab struct {
	*controlplane.Plane
	Cloud *sim.Cloud
	AWS   *awsserver.Server
	// AWSURL is where AWS is served.
	AWSURL string

	oidc     *mockoidc.MockOIDC
	kubelets *kubelets
	cleanups []func() error
}

// Start returns once the workloads are ready on six nodes that are all outdated.
// Everything that takes time in the lab takes a small multiple of beat.
func Start(ctx context.Context, beat time.Duration) (*Lab, error) {
	l := &Lab{}
	if err := l.start(ctx, beat); err != nil {
		return nil, errors.Join(err, l.Stop())
	}
	return l, nil
}

func (l *Lab) start(ctx context.Context, beat time.Duration) (err error) {
	authenticator := httptest.NewServer(http.HandlerFunc(eksAuthenticator))
	l.onStop(authenticator.Close)
	if l.Plane, err = controlplane.Start(ctx, authenticator.URL); err != nil {
		return err
	}
	l.cleanups = append(l.cleanups, l.Plane.Stop)

	if l.oidc, err = startOIDC(); err != nil {
		return err
	}
	l.cleanups = append(l.cleanups, l.oidc.Server.Close)

	l.Cloud = newCloud(beat)
	l.AWS = awsserver.New(l.Cloud)
	l.AWS.AddCluster(Cluster, l.URL, l.CA)
	endpoint := httptest.NewServer(l.AWS)
	l.AWSURL = endpoint.URL
	l.onStop(endpoint.Close)

	l.kubelets = newKubelets(l.Client, l.Cloud, beat)
	background, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { l.Cloud.FollowWallClock(background) })
	running.Go(func() { l.kubelets.run(background) })
	l.onStop(func() { cancel(); running.Wait() })
	return l.deploy(ctx)
}

func (l *Lab) onStop(stop func()) {
	l.cleanups = append(l.cleanups, func() error { stop(); return nil })
}

// Stop ends everything that the lab started, and removes its files. Call it once.
func (l *Lab) Stop() error {
	var errs []error
	for _, cleanup := range slices.Backward(l.cleanups) {
		errs = append(errs, cleanup())
	}
	return errors.Join(errs...)
}

// Hold keeps new pods of these apps from becoming ready, which stops a rollout
// at a known step. It replaces the previous hold, so Hold() lets all go.
func (l *Lab) Hold(apps ...string) { l.kubelets.held.Store(&apps) }
