package notify

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// KeptFor is how long a delivery that was given up can still be seen and retried.
	KeptFor = 7 * 24 * time.Hour
	// abandonAfter is how long no replica must have had a destination for its deliveries to
	// be given up. While a new configuration is rolled out, replicas differ.
	abandonAfter   = time.Hour
	upkeepInterval = time.Minute
)

const (
	registerDestinations = `INSERT INTO destinations (name, queue) SELECT unnest($1::text[]), unnest($2::text[]) ORDER BY 1
ON CONFLICT (name) DO UPDATE SET configured_at = now()`

	abandoned         = `(SELECT queue FROM destinations WHERE configured_at < now() - $1::interval)`
	abandonDeliveries = `UPDATE river_job SET state = 'cancelled', finalized_at = now(), errors = array_append(errors,
	jsonb_build_object('at', now(), 'attempt', attempt, 'error', 'not sent, because the destination had left the configuration'))
WHERE state IN ` + unfinished + ` AND queue IN ` + abandoned
	// River does this too, but it does not run once the last destination has gone.
	forgetDeliveries = `DELETE FROM river_job WHERE state IN ('completed', 'cancelled', 'discarded')
	AND finalized_at < now() - $2::interval AND queue IN ` + abandoned
	forgetDestinations = `DELETE FROM destinations d WHERE queue IN ` + abandoned + `
	AND NOT EXISTS (SELECT FROM river_job j WHERE j.queue = d.queue)`
)

func (c *Courier) register(ctx context.Context) error {
	var names, queues []string
	for _, d := range c.destinations {
		names, queues = append(names, d.Name()), append(queues, queueOf(d.Name()))
	}
	_, err := c.pool.Exec(ctx, registerDestinations, names, queues)
	return err
}

func (c *Courier) keepUp(ctx context.Context) {
	for ctx.Err() == nil {
		if err := c.sweep(ctx); err != nil && ctx.Err() == nil {
			c.log.WarnContext(ctx, "cannot tidy up the deliveries; trying again in a minute", "error", err)
		}
		sleep(ctx, upkeepInterval)
	}
}

// sweep clears up after destinations that have left the configuration.
func (c *Courier) sweep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, upkeepInterval)
	defer cancel()
	if err := c.register(ctx); err != nil {
		return err
	}
	var batch pgx.Batch
	batch.Queue(abandonDeliveries, abandonAfter)
	batch.Queue(forgetDeliveries, abandonAfter, KeptFor)
	batch.Queue(forgetDestinations, abandonAfter)
	return c.pool.SendBatch(ctx, &batch).Close()
}
