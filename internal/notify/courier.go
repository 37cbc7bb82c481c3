package notify

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"sync"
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
	// fetchCooldown is the least time between two such batches.
	fetchCooldown = 20 * time.Millisecond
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
	if err := c.prepare(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("cannot set up the queue of deliveries: %w", err)
	}
	if len(destinations) > 0 {
		st.SetOutbox(c.enqueue)
	}
	return c, nil
}

func (c *Courier) prepare(ctx context.Context) (err error) {
	if err := migrate(ctx, c.pool); err != nil {
		return err
	}
	if c.client, err = river.NewClient(riverpgxv5.New(c.pool), c.config()); err != nil {
		return err
	}
	return c.register(ctx)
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
	w := &worker{pool: c.pool, log: c.log, destinations: map[string]Destination{}}
	queues, workers := map[string]river.QueueConfig{}, river.NewWorkers()
	for _, d := range c.destinations {
		w.destinations[d.Name()], queues[queueOf(d.Name())] = d, river.QueueConfig{MaxWorkers: atOnce}
	}
	river.AddWorker(workers, w)
	return &river.Config{
		Queues: queues, Workers: workers, Logger: quiet(c.log), FetchCooldown: fetchCooldown,
		MaxAttempts: maxAttempts, JobTimeout: attemptTimeout, RescueStuckJobsAfter: rescueAfter, SoftStopTimeout: stopTimeout,
		CompletedJobRetentionPeriod: time.Hour, CancelledJobRetentionPeriod: KeptFor, DiscardedJobRetentionPeriod: KeptFor,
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
		contain(ctx, c.log, "a rollout is left out of its notices", func() { rollouts[id] = rolloutOf(r) })
	}
	notices := make([]Notice, len(change.Events))
	for i, e := range change.Events {
		notices[i] = Notice{Key: rand.Text(), Event: e, Rollout: rollouts[e.RolloutID]}
	}
	var jobs []river.InsertManyParams
	for _, d := range c.destinations {
		for _, args := range c.deliveries(ctx, d, notices) {
			jobs = append(jobs, river.InsertManyParams{Args: args, InsertOpts: &river.InsertOpts{Queue: queueOf(d.Name())}})
		}
	}
	if len(jobs) == 0 {
		return nil
	}
	if _, err := c.client.InsertManyTx(ctx, tx, jobs); err != nil {
		return fmt.Errorf("store the deliveries: %w", err)
	}
	return nil
}

// deliveries halves notices at which Select panics, so that only those at fault are not sent.
func (c *Courier) deliveries(ctx context.Context, d Destination, notices []Notice) (all []delivery) {
	log := c.log
	if len(notices) > 1 {
		log = slog.New(slog.DiscardHandler)
	}
	var selected []Notice
	switch half := len(notices) / 2; {
	case contain(ctx, log, "a change is not announced to "+d.Name(), func() { selected = d.Select(notices) }):
		for _, notice := range selected {
			all = append(all, delivery{Destination: d.Name(), Notice: notice})
		}
		return all
	case half > 0:
		return append(c.deliveries(ctx, d, notices[:half]), c.deliveries(ctx, d, notices[half:])...)
	}
	return []delivery{{Destination: d.Name(), Notice: notices[0], Unselected: true}}
}

// Run delivers until ctx ends. It then gives the attempts under way a moment to finish. One
// that does not is repeated later.
func (c *Courier) Run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { c.keepUp(ctx) })
	if len(c.destinations) > 0 {
		running.Go(func() { c.deliver(ctx) })
	}
	<-ctx.Done()
	waitAtMost(2*stopTimeout, running.Wait)
}

func (c *Courier) deliver(ctx context.Context) {
	for warned := false; ctx.Err() == nil; warned = true {
		err := c.client.Start(ctx)
		if err == nil {
			<-c.client.Stopped()
			return
		}
		if !warned && ctx.Err() == nil {
			c.log.WarnContext(ctx, "cannot start delivering; trying again", "error", err)
		}
		sleep(ctx, firstWait)
	}
}

// Close disconnects.
func (c *Courier) Close() { waitAtMost(stopTimeout, c.pool.Close) }

// waitAtMost keeps a silent database from holding up the end of the process.
func waitAtMost(limit time.Duration, wait func()) {
	ctx, done := context.WithCancel(context.Background())
	go func() {
		defer done()
		wait()
	}()
	sleep(ctx, limit)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
