package worker

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/store"
)

const (
	// settleIn is how long a replica is present before others give up clusters for it.
	// One that keeps crashing at its start then disturbs nobody.
	settleIn = 5 * time.Second
	// orphanAfter is how long a free lease is left to the replica whose share it is,
	// which may have died too.
	orphanAfter = 3 * pulse / 2
)

// shareOf returns the clusters that a replica should be working. Every replica
// computes the same division from the same roster, so they need not negotiate.
func shareOf(id string, roster store.Roster) []string {
	d := newDivision(roster)
	d.placeFree()
	for d.level() {
	}
	return slices.DeleteFunc(d.clusters, func(cluster string) bool { return d.worker[cluster] != id })
}

// vacancies returns the leases that a replica should try to take: those of its
// share that are free, and any that it could work and nobody has come for.
func vacancies(id string, roster store.Roster, share []string) []string {
	var wanted []string
	for _, replica := range roster.Replicas {
		if replica.ID != id {
			continue
		}
		for _, cluster := range replica.Clusters {
			lease := roster.Leases[cluster]
			// A lease is its own already if the reply to taking or releasing it was lost.
			if lease.Holder == id || !lease.Held() && (slices.Contains(share, cluster) || lease.Left < -orphanAfter) {
				wanted = append(wanted, cluster)
			}
		}
	}
	return wanted
}

// division is who should work what.
type division struct {
	// clusters has those that the fewest replicas can work first.
	clusters []string
	able     map[string][]store.Replica
	worker   map[string]string
	load     map[string]int
}

// newDivision leaves each cluster with its holder, if that is present.
func newDivision(roster store.Roster) *division {
	d := &division{able: map[string][]store.Replica{}, worker: map[string]string{}, load: map[string]int{}}
	for _, replica := range roster.Replicas {
		for _, cluster := range replica.Clusters {
			d.able[cluster] = append(d.able[cluster], replica)
			if lease := roster.Leases[cluster]; lease.Held() && lease.Holder == replica.ID {
				d.give(cluster, replica.ID)
			}
		}
	}
	d.clusters = slices.SortedFunc(maps.Keys(d.able), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(d.able[a]), len(d.able[b])), cmp.Compare(a, b))
	})
	return d
}

func (d *division) give(cluster, id string) {
	if former, had := d.worker[cluster]; had {
		d.load[former]--
	}
	d.worker[cluster] = id
	d.load[id]++
}

func (d *division) placeFree() {
	for _, cluster := range d.clusters {
		if _, placed := d.worker[cluster]; !placed {
			d.give(cluster, d.idlest(d.able[cluster]))
		}
	}
}

// level moves clusters to replicas that have at least two fewer, and reports whether
// there were any. Each move makes the loads more even, so none can be undone.
func (d *division) level() (moved bool) {
	for _, cluster := range d.clusters {
		settled := slices.DeleteFunc(slices.Clone(d.able[cluster]), func(r store.Replica) bool { return r.Present < settleIn })
		if len(settled) == 0 {
			continue
		}
		if to := d.idlest(settled); d.load[d.worker[cluster]]-d.load[to] >= 2 {
			d.give(cluster, to)
			moved = true
		}
	}
	return moved
}

func (d *division) idlest(replicas []store.Replica) string {
	return slices.MinFunc(replicas, func(a, b store.Replica) int { return cmp.Compare(d.load[a.ID], d.load[b.ID]) }).ID
}
