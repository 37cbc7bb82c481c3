package store

import (
	"time"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
)

// Witness is told of what this process has committed, and so of each change on one replica
// only. It must be quick, and change nothing that it is given.
type Witness interface {
	RolloutSaved(before, after *rollout.Rollout, at time.Time)
	ScanSaved(*drift.Scan)
}

// SetWitness must come before the store is shared.
func (s *Store) SetWitness(w Witness) { s.witness = w }

func (tx *Tx) onCommit(tell func(Witness)) {
	if tx.store.witness != nil {
		tx.testimony = append(tx.testimony, tell)
	}
}
