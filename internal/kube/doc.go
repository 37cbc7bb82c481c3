// Package kube observes a Kubernetes cluster into fleet's types and performs
// the writes of act.Cluster. It decides nothing.
//
// A reflector's store goes on answering when its watch has failed, and says
// nothing about it. A rollout must not act on such a cache, so the reflectors live
// in a session: one consistent list of each resource, then watches that carry on
// from it. Any failure ends the whole session, and Cluster.Run starts another. Read
// answers only from a session whose watches are all open, which shows noderoll's
// own writes, and whose API server has answered within the last second.
package kube
