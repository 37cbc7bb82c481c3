package store

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

type storedRollout = version[heldRollout]

// heldRollout is a rollout, and what its parts' checksums were when they were read. That
// of a part which this process has written since is 0.
type heldRollout struct {
	*rollout.Rollout
	impact int64
	nodes  []int64
	groups map[string]int64
}

// load returns a rollout at that revision or, outside its cluster's lock, a later one.
func (s *Store) load(ctx context.Context, queries *db.Queries, id int64, revision pgtype.UUID) (storedRollout, error) {
	held := s.rollouts.recall(id)
	for _, stored := range held {
		if stored.revision == revision {
			return stored, nil
		}
	}
	known := held[0].value
	if known.Rollout == nil {
		known.Rollout = &rollout.Rollout{}
	}
	row, err := queries.GetRollout(ctx, db.GetRolloutParams{
		ID: id, KnownDigest: known.Digest, KnownCreatedAt: known.CreatedAt,
		KnownImpact: known.impact, KnownNodes: known.nodes, KnownGroups: slices.Collect(maps.Values(known.groups)),
	})
	if err != nil {
		return storedRollout{}, orNotFound(err)
	}
	read, err := known.updated(row)
	if err != nil {
		return storedRollout{}, fmt.Errorf("read rollout %d: %w", id, err)
	}
	return s.remember(row.Revision, read), nil
}

func (s *Store) remember(revision pgtype.UUID, held heldRollout) storedRollout {
	const bytesPerNode = 600
	stored := storedRollout{revision, held}
	s.rollouts.keep(held.ID, stored, (10+len(held.Nodes))*bytesPerNode)
	return stored
}

// updated takes from h whatever the row leaves out.
func (h heldRollout) updated(row db.GetRolloutRow) (heldRollout, error) {
	if row.NodeGaps {
		return heldRollout{}, errors.New("one of its rows in rollout_nodes is missing")
	}
	r := &rollout.Rollout{
		ID: row.ID, State: rollout.State(row.State), Digest: row.PlanDigest,
		CreatedAt: row.CreatedAt.UTC(), StartedAt: timeOrZero(row.StartedAt), EndedAt: timeOrZero(row.EndedAt),
	}
	next := heldRollout{Rollout: r, impact: row.ImpactChecksum, nodes: row.NodeChecksums}
	err := errors.Join(
		decode(row.Plan, &r.Plan), decode(row.Approvals, &r.Approvals), decode(row.Ledger, &r.Ledger),
		decode(row.Standing, &r.Progress), decode(row.Impact, &r.Impact), next.mergeNodes(h, row.Nodes), next.mergeGroups(h, row.Groups),
	)
	if row.Plan == nil {
		r.Plan = h.Plan
	}
	if row.Impact == nil {
		r.Impact = h.Impact
	}
	return next, err
}

func (h *heldRollout) mergeNodes(known heldRollout, document []byte) error {
	changed := make([]rollout.Node, 0, max(0, len(h.nodes)-len(known.nodes)))
	if err := decode(document, &changed); err != nil {
		return err
	}
	h.Nodes = make([]rollout.Node, len(h.nodes))
	for i, checksum := range h.nodes {
		if i < len(known.nodes) && known.nodes[i] == checksum {
			h.Nodes[i] = known.Nodes[i]
		} else {
			h.Nodes[i], changed = changed[0], changed[1:]
		}
	}
	return nil
}

func (h *heldRollout) mergeGroups(known heldRollout, document []byte) error {
	var rows map[string]struct {
		Checksum int64                  `json:"checksum"`
		Progress *rollout.GroupProgress `json:"progress"`
	}
	if err := decode(document, &rows); err != nil || len(rows) == 0 {
		return err
	}
	h.Groups, h.groups = make(map[string]rollout.GroupProgress, len(rows)), make(map[string]int64, len(rows))
	for name, row := range rows {
		if h.Groups[name], h.groups[name] = known.Groups[name], row.Checksum; row.Progress != nil {
			h.Groups[name] = *row.Progress
		}
	}
	return nil
}

// after is what is held once a save has been written.
func (h heldRollout) after(d *diff) heldRollout {
	next := heldRollout{&d.after, h.impact, make([]int64, len(d.after.Nodes)), maps.Clone(h.groups)}
	copy(next.nodes, h.nodes)
	for _, position := range d.row.Positions {
		next.nodes[position] = 0
	}
	for _, name := range slices.Concat(d.row.GroupNames, d.row.DroppedGroups) {
		delete(next.groups, name)
	}
	if d.row.Impact != nil {
		next.impact = 0
	}
	return next
}
