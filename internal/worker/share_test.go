package worker

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/store"
)

func TestATakeoverFitsInFifteenSeconds(t *testing.T) {
	t.Parallel()
	if worst := store.LeaseTTL + orphanAfter + pulse; worst > 15*time.Second {
		t.Errorf("if the replica whose share it is has died too, a takeover takes %s", worst)
	}
}

func held(cluster, id string) store.Tenure {
	return store.Tenure{Lease: store.Lease{Cluster: cluster, Holder: id}, Left: store.LeaseTTL}
}

func TestNothingIsGivenUpForAReplicaThatHasOnlyJustStarted(t *testing.T) {
	t.Parallel()
	all := []string{"a", "b", "free"}
	roster := store.Roster{
		Replicas: []store.Replica{{ID: "new", Clusters: all[:2], Present: settleIn - time.Second}, {ID: "old", Clusters: all, Present: time.Hour}},
		Leases:   map[string]store.Tenure{"a": held("a", "old"), "b": held("b", "old")},
	}
	if share := shareOf("new", roster); len(share) > 0 {
		t.Errorf("it is given %v", share)
	}
	roster.Replicas[0].Clusters = all
	if share := shareOf("new", roster); !slices.Equal(share, []string{"free"}) {
		t.Errorf("it is given %v, want the free one", share)
	}
}

// randomRoster has up to five replicas, and most leases with the first that can have them.
func randomRoster(random *rand.Rand, alike bool) store.Roster {
	roster := store.Roster{Replicas: make([]store.Replica, 1+random.IntN(5)), Leases: map[string]store.Tenure{}}
	for i := range roster.Replicas {
		roster.Replicas[i] = store.Replica{ID: fmt.Sprint("replica-", i), Present: time.Hour}
	}
	for c := range random.IntN(20) {
		cluster := fmt.Sprint("cluster-", c)
		for i := range roster.Replicas {
			if r := &roster.Replicas[i]; alike || random.IntN(2) == 0 {
				if r.Clusters = append(r.Clusters, cluster); !roster.Leases[cluster].Held() && random.IntN(3) > 0 {
					roster.Leases[cluster] = held(cluster, r.ID)
				}
			}
		}
	}
	return roster
}

// beatOnce does what a replica would, except that giving up a lease may take longer.
func beatOnce(random *rand.Rand, r store.Replica, roster store.Roster) (busy bool) {
	share := shareOf(r.ID, roster)
	for _, cluster := range vacancies(r.ID, roster, share) {
		if !roster.Leases[cluster].Held() {
			roster.Leases[cluster], busy = held(cluster, r.ID), true
		} else if !slices.Contains(share, cluster) {
			if busy = true; random.IntN(2) == 0 {
				delete(roster.Leases, cluster)
			}
		}
	}
	return busy
}

func TestReplicasSettleOnAnEvenDivisionInAnyOrder(t *testing.T) {
	t.Parallel()
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		roster := randomRoster(random, seed%2 == 0)
		for round, busy := 0, true; busy; round++ {
			if busy = false; round == 50 {
				t.Fatalf("seed %d: leases keep moving", seed)
			}
			for _, i := range random.Perm(len(roster.Replicas)) {
				busy = beatOnce(random, roster.Replicas[i], roster) || busy
			}
		}
		load := map[string]int{}
		for _, lease := range roster.Leases {
			load[lease.Holder]++
		}
		for _, r := range roster.Replicas {
			for _, cluster := range r.Clusters {
				if lease := roster.Leases[cluster]; !lease.Held() || load[lease.Holder]-load[r.ID] > 1 {
					t.Fatalf("seed %d: %s could work %s, which is with %q; the loads are %v", seed, r.ID, cluster, lease.Holder, load)
				}
			}
		}
	}
}
