package kube

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/oauth2"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/transport"
)

// Source says how to reach a cluster. It is asked again at each reconnection,
// which picks up a moved endpoint or renewed credentials.
type Source func(ctx context.Context) (*rest.Config, error)

// InCluster reaches the cluster that noderoll runs in, as its service account.
func InCluster() (Source, error) {
	return checked(func() (*rest.Config, error) {
		config, err := rest.InClusterConfig()
		switch {
		case errors.Is(err, rest.ErrNotInCluster):
			return nil, errors.New("in_cluster is set, but noderoll is not running in a pod; name a kubeconfig context or an EKS cluster instead")
		case err != nil:
			return nil, fmt.Errorf("read the pod's service account: %w; set automountServiceAccountToken to true", err)
		}
		return config, nil
	})
}

// Kubeconfig reaches a cluster by a context of a kubeconfig file. An empty path
// or context is chosen as kubectl would. Only when both are empty may that be
// the cluster noderoll runs in.
func Kubeconfig(path, context string) (Source, error) {
	return checked(func() (*rest.Config, error) {
		rules := clientcmd.NewDefaultClientConfigLoadingRules()
		rules.ExplicitPath, rules.MigrationRules, rules.WarnIfAllMissing = path, nil, false
		config, err := loadKubeconfig(rules, context)
		if clientcmd.IsEmptyConfig(err) {
			return nil, fmt.Errorf("no kubeconfig selects a cluster (looked at %s); set KUBECONFIG to a file with a current context, "+
				"or name a context or an EKS cluster under kubernetes in the configuration", files(rules))
		}
		return config, oneLine(err)
	})
}

// files names what the rules read. They pass over a missing file in silence.
func files(rules *clientcmd.ClientConfigLoadingRules) string {
	var names []string
	for _, name := range rules.GetLoadingPrecedence() {
		if name == "" {
			continue
		}
		if _, err := os.Stat(name); errors.Is(err, os.ErrNotExist) {
			name += ", which does not exist"
		}
		names = append(names, name)
	}
	return strings.Join(names, ", and ")
}

func loadKubeconfig(rules *clientcmd.ClientConfigLoadingRules, context string) (*rest.Config, error) {
	file, err := rules.Load()
	if err != nil {
		return nil, fmt.Errorf("read the kubeconfig: %w; check it with kubectl config view", err)
	}
	if context != "" && file.Contexts[context] == nil {
		if len(file.Contexts) == 0 {
			return nil, fmt.Errorf("the kubeconfig has no context %q, nor any other (looked at %s); point KUBECONFIG or kubernetes.kubeconfig at the right file", context, files(rules))
		}
		return nil, fmt.Errorf("the kubeconfig has no context %q; use one of %s", context, strings.Join(slices.Sorted(maps.Keys(file.Contexts)), ", "))
	}
	if rules.ExplicitPath == "" && context == "" {
		return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{}).ClientConfig()
	}
	return clientcmd.NewNonInteractiveClientConfig(*file, context, &clientcmd.ConfigOverrides{}, rules).ClientConfig()
}

// checked tries load once, so that a wrong setting stops start-up.
func checked(load func() (*rest.Config, error)) (Source, error) {
	if _, err := load(); err != nil {
		return nil, err
	}
	return func(context.Context) (*rest.Config, error) { return load() }, nil
}

// Endpoint reaches the API server that find names, with bearer tokens.
func Endpoint(find func(ctx context.Context) (url string, caPEM []byte, err error), tokens oauth2.TokenSource) Source {
	return func(ctx context.Context) (*rest.Config, error) {
		url, caPEM, err := find(ctx)
		if err != nil {
			return nil, err
		}
		return &rest.Config{
			Host:            url,
			TLSClientConfig: rest.TLSClientConfig{CAData: caPEM},
			WrapTransport:   transport.TokenSourceWrapTransport(tokens),
		}, nil
	}
}
