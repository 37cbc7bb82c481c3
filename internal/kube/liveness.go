package kube

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/singleflight"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// answerLasts is how long the outcome of a call stands for the API server's health.
const answerLasts = time.Second

// liveness is the outcome of the latest call that needed the network, the credentials
// and the cluster's storage. A watch event does not count: an open watch needs only
// the first, and may be working through a backlog.
type liveness struct {
	probes singleflight.Group

	mu sync.Mutex
	// at is when that call began, so that a slow answer is not taken for a recent one.
	at  time.Time
	err error
}

func (l *liveness) note(began time.Time, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if began.After(l.at) {
		l.at, l.err = began, err
	}
}

func (l *liveness) recent() (known bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Since(l.at) < answerLasts, l.err
}

// probe makes the smallest such call, unless there has just been one. It waits from
// outside the call because a credential plugin ignores the context.
func (c *client) probe(ctx context.Context) error {
	if known, err := c.alive.recent(); known {
		return c.explain("list nodes", err)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	answer := c.alive.probes.DoChan("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
		defer cancel()
		began := time.Now()
		_, err := c.CoreV1().Nodes().List(ctx, metav1.ListOptions{Limit: 1})
		c.alive.note(began, err)
		return nil, err
	})
	select {
	case result := <-answer:
		return c.explain("list nodes", result.Err)
	case <-ctx.Done():
		return c.explain("list nodes", ctx.Err())
	}
}
