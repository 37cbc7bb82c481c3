// Package kube observes a Kubernetes cluster into fleet's types and performs
// the writes of act.Cluster. It decides nothing.
//
// An informer goes on answering from its cache when its watch has failed, and
// says nothing about it. A rollout must not act on such a cache, so the
// informers live in a session: one consistent list of each resource, then
// watches that carry on from it. Any failure ends the whole session, and
// Cluster.Run starts another. Read answers only from a session whose watches are
// all open, which shows noderoll's own writes, and whose API server has just
// answered.
package kube
