package notify

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/noderoll/noderoll/internal/store"
)

const (
	connections = 4
	// atOnce is how many deliveries one replica makes to one destination at a time.
	atOnce = 4
	// attemptTimeout ends an attempt, and after rescueAfter one whose replica died is repeated.
	attemptTimeout = 20 * time.Second
	rescueAfter    = time.Minute
	stopTimeout    = 2 * time.Second
)

// Courier stores deliveries and makes them.
type Courier struct {
	pool         *pgxpool.Pool
	client       *river.Client[pgx.Tx]
	destinations []Destination
	log          *slog.Logger
}

// Open migrates River's tables, and from then on stores a store's notices for the
// destinations. Run delivers them.
func Open(ctx context.Context, st *store.Store, destinations []Destination, log *slog.Logger) (*Courier, error) {
	pool, err := st.NewPool(ctx, connections)
	if err != nil {
		return nil, err
	}
	c := &Courier{pool: pool, destinations: destinations, log: log}
	if err = migrate(ctx, pool); err == nil {
		c.client, err = river.NewClient(riverpgxv5.New(pool), c.config())
	}
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("cannot set up the queue of deliveries: %w", err)
	}
	if len(destinations) > 0 {
		st.SetOutbox(c.enqueue)
	}
	return c, nil
}

// migrate has replicas that start together take turns.
func migrate(ctx context.Context, pool *pgxpool.Pool) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, pool, func(turn pgx.Tx) error {
		if _, err := turn.Exec(ctx, "SELECT pg_advisory_xact_lock(hashtextextended('noderoll deliveries', 0))"); err != nil {
			return err
		}
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
}

func (c *Courier) config() *river.Config {
	w, queues, workers := &worker{destinations: map[string]Destination{}}, map[string]river.QueueConfig{}, river.NewWorkers()
	for _, d := range c.destinations {
		w.destinations[d.Name()], queues[queueOf(d.Name())] = d, river.QueueConfig{MaxWorkers: atOnce}
	}
	river.AddWorker(workers, w)
	return &river.Config{
		Queues: queues, Workers: workers, Logger: c.log,
		MaxAttempts: maxAttempts, JobTimeout: attemptTimeout, RescueStuckJobsAfter: rescueAfter, SoftStopTimeout: stopTimeout,
	}
}

// queueOf is a digest, since River takes only some names.
func queueOf(destination string) string {
	digest := sha256.Sum256([]byte(destination))
	return fmt.Sprintf("%x", digest[:12])
}

func (c *Courier) enqueue(ctx context.Context, tx pgx.Tx, change store.Change) error {
	rollouts := map[int64]*Rollout{}
	for id, r := range change.Rollouts {
		rollouts[id] = rolloutOf(r)
	}
	notices := make([]Notice, len(change.Events))
	for i, e := range change.Events {
		notices[i] = Notice{e, rollouts[e.RolloutID]}
	}
	var jobs []river.InsertManyParams
	for _, d := range c.destinations {
		for _, notice := range d.Select(notices) {
			jobs = append(jobs, river.InsertManyParams{Args: delivery{d.Name(), notice}, InsertOpts: &river.InsertOpts{Queue: queueOf(d.Name())}})
		}
	}
	if len(jobs) == 0 {
		return nil
	}
	_, err := c.client.InsertManyTx(ctx, tx, jobs)
	return err
}

// Run delivers until ctx ends, and returns once the attempts under way have.
func (c *Courier) Run(ctx context.Context) {
	for len(c.destinations) > 0 && ctx.Err() == nil {
		err := c.client.Start(ctx)
		if err == nil {
			<-c.client.Stopped()
			return
		}
		if ctx.Err() == nil {
			c.log.WarnContext(ctx, "cannot start delivering; trying again", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(firstWait):
		}
	}
}

// Close disconnects.
func (c *Courier) Close() { c.pool.Close() }
