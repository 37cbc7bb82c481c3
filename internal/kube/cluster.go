package kube

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/klog/v2"

	"github.com/noderoll/noderoll/internal/fleet"
)

const (
	firstRetry = 250 * time.Millisecond
	lastRetry  = 15 * time.Second
)

var (
	errUnsynced = errors.New("the first read of the cluster has not finished yet")
	errStopped  = errors.New("the cluster is no longer being watched")
)

// Cluster is one Kubernetes cluster. It is safe for concurrent use.
type Cluster struct {
	source  Source
	log     *slog.Logger
	changed chan struct{}
	// tried is closed once the first session has synced or failed.
	tried     chan struct{}
	markTried func()

	mu      sync.Mutex
	session *session // nil unless synced
	failure error    // why session is nil
}

// New returns a cluster that knows nothing until Run is called.
func New(source Source, log *slog.Logger) *Cluster {
	tried := make(chan struct{})
	return &Cluster{
		source: source, log: log, changed: make(chan struct{}, 1),
		tried: tried, markTried: sync.OnceFunc(func() { close(tried) }), failure: errUnsynced,
	}
}

// Run connects and watches, starting over after any failure, until ctx ends.
func (c *Cluster) Run(ctx context.Context) {
	defer c.publish(nil, errStopped)
	kept := newCaches(c.signal)
	for delay := firstRetry; ; delay = min(2*delay, lastRetry) {
		began := time.Now()
		err := c.watch(ctx, kept)
		if ctx.Err() != nil {
			return
		}
		if c.publish(nil, err) {
			c.log.Warn("cannot watch Kubernetes; retrying", "error", err)
		}
		if time.Since(began) > time.Minute {
			delay = firstRetry
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait.Jitter(delay, 0.2)):
		}
	}
}

// watch runs one session and returns why it ended.
func (c *Cluster) watch(ctx context.Context, kept *caches) error {
	s, err := c.open(ctx, kept)
	if err != nil {
		return err
	}
	c.publish(s, nil)
	c.log.Info("watching Kubernetes", "server", s.api.host)
	<-s.ctx.Done()
	return context.Cause(s.ctx)
}

// open returns a synced session that lasts no longer than ctx.
func (c *Cluster) open(ctx context.Context, kept *caches) (*session, error) {
	ctx = klog.NewContext(ctx, quietLogger(func() *slog.Logger { return c.log }))
	api, err := connect(ctx, c.source)
	if err != nil {
		return nil, err
	}
	if err := api.probe(ctx); err != nil {
		return nil, err
	}
	s := startSession(ctx, api, kept)
	if !s.await(s.ctx) {
		return nil, cmp.Or(api.explain("read the cluster", ctx.Err()), context.Cause(s.ctx))
	}
	return s, nil
}

// ReadOnce reads the cluster without Run, and gives up at the first failure.
func (c *Cluster) ReadOnce(ctx context.Context) (fleet.Kube, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s, err := c.open(ctx, newCaches(c.signal))
	if err != nil {
		return fleet.Kube{}, err
	}
	return s.snapshot(), nil
}

// publish sets what Read answers from, and reports whether that is news.
func (c *Cluster) publish(s *session, failure error) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.markTried()
	news := failure == nil || c.failure == nil || failure.Error() != c.failure.Error()
	c.session, c.failure = s, failure
	if news {
		c.signal()
	}
	return news
}

func (c *Cluster) signal() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// Changed is signalled when Read may have a different answer.
func (c *Cluster) Changed() <-chan struct{} { return c.changed }

// current returns the synced session, or why there is none. It gives the first
// one a moment, so that a healthy cluster is not reported as away at start-up.
func (c *Cluster) current(ctx context.Context) (*session, error) {
	select {
	case <-c.tried:
	case <-ctx.Done():
	case <-time.After(patience):
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session, c.failure
}

// Read returns the cluster from the cache, including every write that this
// Cluster has reported as done. It fails rather than answer from a cache that
// may have fallen behind. What has not changed since the last read is the same
// pointer, and keeps its place unless it was last and fills that of a removed one.
func (c *Cluster) Read(ctx context.Context) (fleet.Kube, error) {
	s, err := c.current(ctx)
	if err != nil {
		return fleet.Kube{}, err
	}
	if err := s.api.probe(ctx); err != nil {
		return fleet.Kube{}, err
	}
	if err := s.catchUp(ctx); err != nil {
		return fleet.Kube{}, err
	}
	k := s.snapshot()
	if err := context.Cause(s.ctx); err != nil {
		return fleet.Kube{}, err // The next session may be halfway through its lists.
	}
	return k, nil
}
