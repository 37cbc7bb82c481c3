package kube

import (
	"os"
	"runtime/debug"
)

// memoryPerCluster is over twice what a cluster at Kubernetes' limits keeps live, and
// leaves room under 1 GiB for the program itself.
const memoryPerCluster = 850 << 20

// LimitMemory gives the process a soft limit that suits so many clusters, unless GOMEMLIMIT
// sets one. A list makes garbage so fast that the heap would grow to three times its live size.
func LimitMemory(clusters int) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(max(1, clusters)) * memoryPerCluster)
	}
}
