package store_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"os"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/migrations"
)

// The row was written by the program of schema version 8, paused during an eviction.
// It stands for what users have stored, so it is never edited.
func TestARolloutStoredByAnEarlierVersionOpensAndLosesNothing(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, url := t.Context(), pgtest.URL(t)
	row, err := os.ReadFile("testdata/rollout-schema-8.json")
	check(err)
	conn, err := sql.Open("pgx", url)
	check(err)
	defer func() { check(conn.Close()) }()
	earlier, err := goose.NewProvider(goose.DialectPostgres, conn, migrations.Files)
	check(err)
	_, err = earlier.UpTo(ctx, 8)
	check(err)
	_, err = conn.ExecContext(ctx, "INSERT INTO rollouts OVERRIDING SYSTEM VALUE SELECT * FROM jsonb_populate_record(NULL::rollouts, $1)", row)
	check(err)
	_, err = conn.ExecContext(ctx, "INSERT INTO leases VALUES ('test', NULL, 7, now() + '1h')")
	check(err)

	d := storetest.Open(t, url)
	same(t, term(t, d, "test", "upgraded"), 8)
	r := d.Get(1)
	same(t, r.State, rollout.Paused)
	same(t, r.Plan.Digest(), r.Digest)
	read, err := json.Marshal(map[string]any{"plan": r.Plan, "approvals": r.Approvals, "progress": r.Progress, "ledger": r.Ledger})
	check(err)
	// The count of rounds was an estimate, and nothing shows it now.
	var kept bool
	check(conn.QueryRowContext(ctx, `SELECT (to_jsonb(r) || $2::jsonb) @> ($1::jsonb - '{created_at,started_at}'::text[] #- '{progress,impact,rounds}')
		FROM rollouts AS r`, row, read).Scan(&kept))
	same(t, kept, true)

	listed, err := d.Synopses(ctx, store.Scope{All: true}, "", store.Window{Limit: 2})
	check(err)
	same(t, listed, []store.Synopsis{store.SynopsisOf(r, nil)})
	r.Nodes[0].Pods++
	d.Change("test", func(ctx context.Context, tx *store.Tx) error { return tx.Save(ctx, r) })
	same(t, storetest.Open(t, url).Get(1), r)

	if _, err := conn.ExecContext(ctx, "SELECT progress FROM rollouts"); err == nil {
		t.Error("a replica of the earlier version could still read the rollout, without its nodes")
	}
}
