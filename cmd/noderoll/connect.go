package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/noderoll/noderoll/internal/aws"
	"github.com/noderoll/noderoll/internal/config"
	"github.com/noderoll/noderoll/internal/kube"
	"github.com/noderoll/noderoll/internal/metrics"
	"github.com/noderoll/noderoll/internal/outside"
	"github.com/noderoll/noderoll/internal/worker"
)

// cluster is a configured cluster with its clients.
type cluster struct {
	worker.Target
	kube *kube.Cluster
}

// connectAll makes the clients without using the network, so an error is a
// wrong setting and never an outage.
func connectAll(ctx context.Context, configured []config.Cluster, m *metrics.Metrics) ([]cluster, error) {
	kube.LimitMemory(len(configured))
	clusters := make([]cluster, len(configured))
	for i, c := range configured {
		var err error
		if clusters[i], err = connect(ctx, c, m.Meter(c.Name)); err != nil {
			return nil, fmt.Errorf("%s: cluster %s: %w", c.Origin, c.Name, err)
		}
	}
	return clusters, nil
}

func connect(ctx context.Context, c config.Cluster, meter outside.Meter) (cluster, error) {
	session, err := aws.NewSession(ctx, aws.Settings(c.AWS), meter)
	if err != nil {
		return cluster{}, err
	}
	source, err := kubeSource(c.Kubernetes, session)
	if err != nil {
		return cluster{}, err
	}
	client := kube.New(kube.Metered(source, meter), slog.With("cluster", c.Name))
	target := worker.Target{Name: c.Name, Policy: c.Policy, Selector: c.Groups, Cloud: session.Groups(), Cluster: client}
	return cluster{Target: target, kube: client}, nil
}

func kubeSource(k config.Kubernetes, session *aws.Session) (kube.Source, error) {
	switch {
	case k.EKS != "":
		find := func(ctx context.Context) (string, []byte, error) { return session.EKSEndpoint(ctx, k.EKS) }
		return kube.Endpoint(find, session.EKSTokens(k.EKS)), nil
	case k.InCluster:
		return kube.InCluster()
	default:
		return kube.Kubeconfig(k.Kubeconfig, k.Context)
	}
}
