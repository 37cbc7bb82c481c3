package kube

import (
	"context"
	"net/http"
	"regexp"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"github.com/noderoll/noderoll/internal/outside"
)

// Metered has every request to the source's cluster measured, up to its answer's headers.
func Metered(source Source, meter outside.Meter) Source {
	return func(ctx context.Context) (*rest.Config, error) {
		config, err := source(ctx)
		if err != nil {
			return nil, err
		}
		config.Wrap(func(next http.RoundTripper) http.RoundTripper { return meteredTransport{next, meter} })
		return config, nil
	}
}

type meteredTransport struct {
	next  http.RoundTripper
	meter outside.Meter
}

func (t meteredTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	began := time.Now()
	answer, err := t.next.RoundTrip(r)
	call := outside.Call{API: outside.Kubernetes, Operation: operationOf(r), Took: time.Since(began)}
	switch {
	case err != nil:
		call.Outcome = outside.OfSilence(r.Context())
	case answer.StatusCode == http.StatusTooManyRequests && call.Operation == "create pods/eviction":
		// That is how a budget says no.
		call.Outcome = outside.Refused
	default:
		call.Outcome = outside.OfStatus(answer.StatusCode)
	}
	t.meter(call)
	return answer, err
}

// WrappedRoundTripper lets client-go reach the connections.
func (t meteredTransport) WrappedRoundTripper() http.RoundTripper { return t.next }

// resourcePath finds the resource, the name and the subresource, also behind a proxy's prefix.
var resourcePath = regexp.MustCompile(`/(?:api/v1|apis/[^/]+/[^/]+)/(?:namespaces/[^/]+/)?([a-z]+)(/[^/]+)?(/[a-z]+)?$`)

// operationOf is the verb and the resource, as a ClusterRole spells them.
func operationOf(r *http.Request) string {
	parts := resourcePath.FindStringSubmatch(r.URL.Path)
	if parts == nil {
		return "other"
	}
	verb := strings.ToLower(r.Method)
	switch {
	case r.Method == http.MethodPost:
		verb = "create"
	case r.URL.Query().Get("watch") == "true":
		verb = "watch"
	case r.Method == http.MethodGet && parts[2] == "":
		verb = "list"
	}
	return verb + " " + parts[1] + parts[3]
}
