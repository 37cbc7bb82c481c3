package store

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

type storedRollout = version[*rollout.Rollout]

// load returns a rollout at that revision or, outside its cluster's lock, a later one.
func (s *Store) load(ctx context.Context, queries *db.Queries, id int64, revision pgtype.UUID) (storedRollout, error) {
	held := s.rollouts.recall(id)
	for _, stored := range held {
		if stored.revision == revision {
			return stored, nil
		}
	}
	params, earlier := db.GetRolloutParams{ID: id}, held[0].value
	if earlier != nil {
		params.KnownDigest, params.KnownCreatedAt = earlier.Digest, earlier.CreatedAt
	}
	row, err := queries.GetRollout(ctx, params)
	if err != nil {
		return storedRollout{}, orNotFound(err)
	}
	r, err := decodeRollout(row)
	if err != nil {
		return storedRollout{}, fmt.Errorf("read rollout %d: %w", id, err)
	}
	if row.Plan == nil {
		r.Plan = earlier.Plan
	}
	return s.remember(row.Revision, r), nil
}

func (s *Store) remember(revision pgtype.UUID, r *rollout.Rollout) storedRollout {
	const bytesPerNode = 600
	stored := storedRollout{revision, r}
	s.rollouts.keep(r.ID, stored, (10+len(r.Nodes))*bytesPerNode)
	return stored
}

func decodeRollout(row db.GetRolloutRow) (*rollout.Rollout, error) {
	r := &rollout.Rollout{
		ID: row.ID, State: rollout.State(row.State), Digest: row.PlanDigest,
		CreatedAt: row.CreatedAt.UTC(), StartedAt: timeOrZero(row.StartedAt), EndedAt: timeOrZero(row.EndedAt),
	}
	return r, errors.Join(
		decode(row.Plan, &r.Plan), decode(row.Approvals, &r.Approvals), decode(row.Ledger, &r.Ledger),
		decode(row.Standing, &r.Progress), decode(row.Impact, &r.Impact), decode(row.Nodes, &r.Nodes), decode(row.Groups, &r.Groups),
	)
}

// copyOf shares only the plan. Rollout.Clone shares more, and a write to any of that
// would alter what the next save is compared with, and so be lost.
func copyOf(stored storedRollout, err error) (*rollout.Rollout, error) {
	if err != nil {
		return nil, err
	}
	r := *stored.value
	r.Plan = rollout.Plan{}
	detach(reflect.ValueOf(&r).Elem())
	r.Plan = stored.value.Plan
	return &r, nil
}

var timeType = reflect.TypeFor[time.Time]()

// detach replaces every slice, map and pointer within v by a copy. What was decoded
// from JSON has nothing in unexported fields.
func detach(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct && v.Type() != timeType:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				detach(field)
			}
		}
	case kind == reflect.Slice && !v.IsNil():
		items := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(items, v)
		for i := range items.Len() {
			detach(items.Index(i))
		}
		v.Set(items)
	case kind == reflect.Map && !v.IsNil():
		entries := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			entries.SetMapIndex(key, detached(value))
		}
		v.Set(entries)
	case kind == reflect.Pointer && !v.IsNil():
		v.Set(detached(v.Elem()).Addr())
	}
}

func detached(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	detach(c)
	return c
}
