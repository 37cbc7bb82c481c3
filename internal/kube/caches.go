package kube

import (
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/noderoll/noderoll/internal/fleet"
)

// caches hold a mirror of each resource. Nodes and pods are joined with the other
// mirrors as they arrive, and again at the next snapshot if those have changed.
type caches struct {
	mu sync.Mutex
	// signal says that a mirror has changed. It does not block.
	signal func()
	now    func() time.Time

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
	// drivers has those whose free space the scheduler looks at.
	drivers     *mirror[bool]
	csiNodes    *mirror[map[string]int]
	volumes     *mirror[fleet.Volume]
	attachments *mirror[fleet.Attachment]
	// changes are those of every mirror.
	changes []*changes

	commons commons
	pinned  pinned
	// nextLapse is no later than the end of any pod's plea. It is zero if none will end.
	nextLapse time.Time
	latest    fleet.Kube
}

func newCaches(signal func()) *caches {
	c := &caches{signal: signal, now: time.Now}
	c.nodes = newMirror(c, func(n *corev1.Node) *fleet.Node { return c.joinNode(toNode(n)) })
	c.pods = newMirror(c, c.admit)
	c.budgets = newMirror(c, toBudget)
	c.daemonSets = newMirror(c, toDaemonSet)
	c.deployments = newMirror(c, fromDeployment)
	c.statefulSets = newMirror(c, fromStatefulSet)
	c.replicaSets = newMirror(c, func(s *appsv1.ReplicaSet) controller { return c.commons.shareRequests(fromReplicaSet(s)) })
	c.services = newMirror(c, toService)
	c.namespaces = newMirror(c, (*corev1.Namespace).GetLabels)
	c.claims = newMirror(c, toClaim)
	c.classes = newMirror(c, toClass)
	c.drivers = newMirror(c, tracksCapacity)
	c.csiNodes = newMirror(c, attachLimits)
	c.volumes = newMirror(c, toVolume)
	c.attachments = newMirror(c, toAttachment)
	return c
}
