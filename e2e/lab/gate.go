package lab

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"

	"k8s.io/client-go/rest"

	"github.com/noderoll/noderoll/e2e/lab/controlplane"
)

// Gate is one replica's own way to the API server and to AWS: two proxies on
// loopback, where a test can tell whose a call is, look at it or hold it up.
type Gate struct {
	// Kubernetes has noderoll's token and rights.
	Kubernetes *rest.Config
	AWSURL     string
}

// Route is where a call comes from and goes to.
type Route struct {
	Replica string
	// ToAWS is false for the API server.
	ToAWS bool
}

// Filter is middleware for the calls on every route.
type Filter func(via Route, next http.Handler) http.Handler

// Intercept adds a filter. The latest one sees a call first.
func (l *Lab) Intercept(f Filter) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.filters = append(slices.Clip(l.filters), f)
}

// OpenGate returns a gate that stays open until the lab stops.
func (l *Lab) OpenGate(replica string) (Gate, error) {
	proxy, err := l.proxyToAPIServer()
	if err != nil {
		return Gate{}, err
	}
	kube, aws := l.newServer(Route{Replica: replica}, proxy), l.newServer(Route{Replica: replica, ToAWS: true}, l.AWS)
	kube.EnableHTTP2 = true
	kube.StartTLS()
	aws.Start()
	config := l.Config(controlplane.Noderoll)
	config.Host, config.CAData = kube.URL, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: kube.Certificate().Raw})
	return Gate{Kubernetes: config, AWSURL: aws.URL}, nil
}

// unheard takes the complaints about connections that a test cuts on purpose.
var unheard = log.New(io.Discard, "", 0)

func (l *Lab) newServer(via Route, destination http.Handler) *httptest.Server {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.mu.Lock()
		filters := l.filters
		l.mu.Unlock()
		handler := destination
		for _, filter := range filters {
			handler = filter(via, handler)
		}
		handler.ServeHTTP(w, r)
	}))
	server.Config.ErrorLog = unheard
	l.onStop(func() { server.CloseClientConnections(); server.Close() })
	return server
}

func (l *Lab) proxyToAPIServer() (http.Handler, error) {
	target, err := url.Parse(l.URL)
	if err != nil {
		return nil, err
	}
	// It has no credentials of its own: the caller's token passes through.
	transport, err := rest.TransportFor(rest.AnonymousClientConfig(l.Config(controlplane.Noderoll)))
	return &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport: transport, ErrorLog: unheard,
		// A server that is away gives no answer, not a 502.
		ErrorHandler: func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) },
	}, err
}
