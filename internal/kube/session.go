package kube

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/noderoll/noderoll/internal/fleet"
)

var errBehind = errors.New("the watch of the cluster fell behind; reading it afresh")

// session is a set of caches that have been kept up without a gap.
type session struct {
	api *client
	// ctx ends, with a cause, once the caches can no longer be trusted.
	ctx     context.Context
	fail    context.CancelCauseFunc
	changed func()
	// live holds a check for each cache.
	live []func() bool

	nodes        *mirror[*fleet.Node]
	pods         *mirror[podRecord]
	budgets      *mirror[*fleet.Budget]
	daemonSets   *mirror[*fleet.DaemonSet]
	deployments  *mirror[controller]
	statefulSets *mirror[controller]
	replicaSets  *mirror[controller]
	services     *mirror[*fleet.Service]
	namespaces   *mirror[map[string]string]
	claims       *mirror[claim]
	classes      *mirror[class]
	// drivers tells those whose free space the scheduler looks at.
	drivers     *mirror[bool]
	csiNodes    *mirror[map[string]int]
	volumes     *mirror[fleet.Volume]
	attachments *mirror[fleet.Attachment]

	mu sync.Mutex
	// unseen holds a check for each write that has yet to show in the caches.
	unseen []func() bool
}

func startSession(ctx context.Context, api *client, changed func()) *session {
	s := &session{api: api, changed: changed}
	s.ctx, s.fail = context.WithCancelCause(ctx)
	core, apps, storage := api.CoreV1().RESTClient(), api.AppsV1().RESTClient(), api.StorageV1().RESTClient()
	s.nodes = follow(s, core, "nodes", toNode)
	s.pods = follow(s, core, "pods", toPod)
	s.budgets = follow(s, api.PolicyV1().RESTClient(), "poddisruptionbudgets", toBudget)
	s.daemonSets = follow(s, apps, "daemonsets", toDaemonSet)
	s.deployments = follow(s, apps, "deployments", fromDeployment)
	s.statefulSets = follow(s, apps, "statefulsets", fromStatefulSet)
	s.replicaSets = follow(s, apps, "replicasets", fromReplicaSet)
	s.services = follow(s, core, "services", toService)
	s.namespaces = follow(s, core, "namespaces", (*corev1.Namespace).GetLabels)
	s.claims = follow(s, core, "persistentvolumeclaims", toClaim)
	s.classes = follow(s, storage, "storageclasses", toClass)
	s.drivers = follow(s, storage, "csidrivers", tracksCapacity)
	s.csiNodes = follow(s, storage, "csinodes", attachLimits)
	s.volumes = follow(s, core, "persistentvolumes", toVolume)
	s.attachments = follow(s, storage, "volumeattachments", toAttachment)
	return s
}

// expect holds back reads until the caches show a write.
func (s *session) expect(seen func() bool) {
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
	err := wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(context.Context) (bool, error) {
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
