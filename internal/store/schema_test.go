package store_test

import (
	"context"
	"errors"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func refusedBy(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.ConstraintName
	}
	return ""
}

func TestPostgresRefuses(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	for _, state := range rollout.States() {
		d.Add(storetest.Rollout(string(state), state))
	}
	d.Log("running", storetest.Event(0, "scan.requested"))
	update := func(state rollout.State, set string) string {
		return "UPDATE rollouts SET " + set + " WHERE cluster = '" + string(state) + "'"
	}
	for statement, constraint := range map[string]string{
		update(rollout.Approved, "state = 'failed'"):                              "rollouts_known_state",
		update(rollout.AwaitingApproval, "state = 'approved'"):                    "rollouts_digest_is_approved",
		update(rollout.Running, `approvals = '[{"plan_digest": "other"}]'`):       "rollouts_digest_is_approved",
		update(rollout.Approved, "state = 'running'"):                             "rollouts_start_fits_state",
		update(rollout.Running, "state = 'awaiting_approval'"):                    "rollouts_start_fits_state",
		update(rollout.Running, "state = 'succeeded'"):                            "rollouts_end_fits_state",
		update(rollout.Running, "state = 'approved', started_at = NULL"):          "rollouts_no_way_back",
		update(rollout.Aborting, "state = 'running'"):                             "rollouts_no_way_back",
		update(rollout.AwaitingApproval, "plan_digest = 'other'"):                 "rollouts_plan_is_immutable",
		update(rollout.Approved, `plan = plan || '{"groups": []}'`):               "rollouts_plan_is_immutable",
		update(rollout.Rejected, "state = 'awaiting_approval', ended_at = NULL"):  "rollouts_end_is_final",
		update(rollout.Partial, "state = 'succeeded'"):                            "rollouts_end_is_final",
		update(rollout.Succeeded, `approvals = approvals || '{"reason": "too"}'`): "rollouts_end_is_final",
		"UPDATE audit_events SET reason = 'other'":                                "audit_events_append_only",
		"DELETE FROM audit_events":                                                "audit_events_append_only",
		"TRUNCATE rollouts CASCADE":                                               "audit_events_append_only",
	} {
		if err := d.Try(statement); refusedBy(err) != constraint {
			t.Errorf("%s: want a refusal by %s, got %v", statement, constraint, err)
		}
	}
}

func TestOneOpenAndOneExecutingRolloutACluster(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	d.Add(storetest.Rollout("prod", rollout.AwaitingApproval))
	d.Add(storetest.Rollout("prod", rollout.Running))
	for _, state := range rollout.States() {
		want := ""
		switch {
		case state.Open():
			want = "rollouts_one_open"
		case state.Executing():
			want = "rollouts_one_executing"
		}
		err := d.InCluster(t.Context(), "prod", func(tx *store.Tx) error { return tx.Insert(t.Context(), storetest.Rollout("prod", state)) })
		if refusedBy(err) != want || (err == nil) != (want == "") {
			t.Errorf("a second rollout that is %s: want refusal %q, got %v", state, want, err)
		}
	}
}

func TestPostgresAllowsEveryLegalTransition(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	for _, from := range rollout.States() {
		for _, to := range rollout.States() {
			if !from.CanBecome(to) {
				continue
			}
			cluster := string(from + " to " + to)
			next := storetest.Rollout(cluster, to)
			next.ID = d.Add(storetest.Rollout(cluster, from)).ID
			d.Change(cluster, func(ctx context.Context, tx *store.Tx) error { return tx.Save(ctx, next) })
			same(t, d.Get(next.ID).State, to)
		}
	}
}
