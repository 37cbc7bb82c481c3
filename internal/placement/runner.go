package placement

import "github.com/noderoll/noderoll/internal/fleet"

// runner is a pod in a Race.
type runner struct {
	pod *fleet.Pod
	// demand has its requests and the attach slots that it takes.
	demand fleet.Resources
	// places is what is free on each node where it fits.
	places []space
	// protected is set where entrants must leave room for it.
	protected bool
	pins      []pin
	// particular is set where another pod's place can matter to it beyond resources.
	particular bool
	// rivals counts the others that could take its places, and largest is the most that
	// any of them demands. It is known to outlast fewer than bears of that size.
	rivals, bears int
	largest       fleet.Resources
}

func (r *runner) meet(rival fleet.Resources) {
	if r.rivals++; r.largest.Lacks(rival) != "" {
		r.largest, r.bears = r.largest.Max(rival), 0
	}
}

func (r *runner) outlastsAlso(rival fleet.Resources) bool {
	if r.largest.Lacks(rival) == "" {
		return r.outlasts(r.rivals + 1)
	}
	return r.rivalsToFill(r.largest.Max(rival), r.rivals+2) > r.rivals+1
}

// outlasts reports whether one of r's places stays free after so many of the largest.
func (r *runner) outlasts(rivals int) bool {
	if rivals >= r.bears {
		r.bears = r.rivalsToFill(r.largest, 2*rivals+16)
	}
	return rivals < r.bears
}

// rivalsToFill counts the rivals of that size that it would take to fill every one of
// r's places. It may stop at the limit.
func (r *runner) rivalsToFill(size fleet.Resources, limit int) (count int) {
	for _, free := range r.places {
		if count += min(max(0, free.pods), free.UntilLacking(r.demand, size)); count >= limit {
			break
		}
	}
	return count
}
