// Package scheduler tests placement against a real kube-scheduler.
//
// Each seed gives a scene: a few nodes, their pods and volumes, and one probe
// pod. The scenes of a batch share an API server, and are kept apart by labels
// and topology keys of their own. noderoll's adapter reads them all, and only
// then is the scheduler started. It fills its caches before it schedules, so it
// cannot lag behind, and no pod may preempt another. An extender that lets every
// node pass shows which nodes the scheduler's own filters left for each probe.
package scheduler
