package kube

import (
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

var errBehind = errors.New("the watch of the cluster fell behind; reading it afresh")

// session is a time in which the caches are kept up without a gap.
type session struct {
	api *client
	// ctx ends, with a cause, once the caches can no longer be trusted.
	ctx  context.Context
	fail context.CancelCauseFunc
	*caches
	// live holds a check for each mirror, and unseen one for each write that has yet to
	// show in them. The caches' lock guards both, and is held while they run.
	live, unseen []func() bool
}

func startSession(ctx context.Context, api *client, c *caches) *session {
	s := &session{api: api, caches: c}
	s.ctx, s.fail = context.WithCancelCause(ctx)
	core, apps, storage := api.CoreV1().RESTClient(), api.AppsV1().RESTClient(), api.StorageV1().RESTClient()
	follow(s, core, "nodes", s.nodes)
	follow(s, core, "pods", s.pods)
	follow(s, api.PolicyV1().RESTClient(), "poddisruptionbudgets", s.budgets)
	follow(s, apps, "daemonsets", s.daemonSets)
	follow(s, apps, "deployments", s.deployments)
	follow(s, apps, "statefulsets", s.statefulSets)
	follow(s, apps, "replicasets", s.replicaSets)
	follow(s, core, "services", s.services)
	follow(s, core, "namespaces", s.namespaces)
	follow(s, core, "persistentvolumeclaims", s.claims)
	follow(s, storage, "storageclasses", s.classes)
	follow(s, storage, "csidrivers", s.drivers)
	follow(s, storage, "csinodes", s.csiNodes)
	follow(s, core, "persistentvolumes", s.volumes)
	follow(s, storage, "volumeattachments", s.attachments)
	return s
}

// expect holds back reads until the caches show a write that began at that time, and
// has succeeded.
func (s *session) expect(began time.Time, seen func() bool) {
	s.api.alive.note(began, nil)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unseen = append(s.unseen, seen)
}

func (s *session) upToDate() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unseen = slices.DeleteFunc(s.unseen, func(seen func() bool) bool { return seen() })
	return len(s.unseen) == 0 && !slices.ContainsFunc(s.live, func(live func() bool) bool { return !live() })
}

// await reports whether the caches were up to date before ctx or the session ended.
func (s *session) await(ctx context.Context) bool {
	err := wait.PollUntilContextCancel(ctx, 2*time.Millisecond, true, func(context.Context) (bool, error) {
		return s.upToDate(), s.ctx.Err()
	})
	return err == nil
}

// catchUp waits for the caches, and ends the session if they take too long.
func (s *session) catchUp(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if s.await(bounded) {
		return nil
	}
	if ctx.Err() != nil {
		return worded{"the watch of the cluster did not catch up in time", ctx.Err()}
	}
	s.fail(errBehind)
	return context.Cause(s.ctx)
}
