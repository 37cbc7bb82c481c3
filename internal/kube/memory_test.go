package kube

import (
	"math"
	"runtime/debug"
	"testing"
)

func TestTheMemoryLimitGrowsWithClustersAndYieldsToTheEnvironment(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(math.MaxInt64))
	t.Setenv("GOMEMLIMIT", "off")
	LimitMemory(2)
	if got := debug.SetMemoryLimit(-1); got != math.MaxInt64 {
		t.Errorf("GOMEMLIMIT was overruled with %d", got)
	}
	t.Setenv("GOMEMLIMIT", "")
	LimitMemory(2)
	if got := debug.SetMemoryLimit(-1); got != 1700<<20 {
		t.Errorf("the limit for two clusters is %d", got)
	}
}
