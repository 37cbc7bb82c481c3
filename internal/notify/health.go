package notify

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// Sets of River's states.
const (
	waiting    = `('available', 'scheduled', 'retryable')`
	unfinished = `('available', 'scheduled', 'retryable', 'running')`
	givenUp    = `('cancelled', 'discarded')`
)

// Condition is how a destination is doing, in a word.
type Condition string

// The conditions.
const (
	// Unused has been sent nothing yet.
	Unused  Condition = "unused"
	Working Condition = "working"
	// Failing has deliveries that failed, and are to be tried again or were given up.
	Failing Condition = "failing"
	// Disabled has asked for no more.
	Disabled Condition = "disabled"
	// Removed has left the configuration with deliveries outstanding.
	Removed Condition = "removed"
)

// Health is how a destination is doing, across all replicas.
type Health struct {
	Name      string
	Condition Condition
	// Pending are the deliveries still to be made. Failing are those of them that have
	// failed before.
	Pending, Failing, GivenUp int
	// These are zero if there is none. HeldUntil is the end of a Retry-After.
	OldestPending, DeliveredAt, HeldUntil time.Time
	// Failure is the error of the latest attempt, if that failed.
	Failure string
}

// Troubled reports whether an admin should look.
func (h Health) Troubled() bool { return h.Condition != Unused && h.Condition != Working }

const listHealth = `SELECT name, disabled, failure, delivered_at, CASE WHEN held_until > now() THEN held_until END, open.*,
	(SELECT count(*) FROM river_job WHERE state IN ` + givenUp + ` AND queue = d.queue)
FROM destinations d, LATERAL (
	SELECT count(*), count(*) FILTER (WHERE cardinality(errors) > 0), min(created_at)
	FROM river_job WHERE state IN ` + unfinished + ` AND queue = d.queue
) open ORDER BY name`

// Health lists the destinations by name. Its one query reads no delivery that succeeded.
func (c *Courier) Health(ctx context.Context) ([]Health, error) {
	rows, _ := c.pool.Query(ctx, listHealth) // The rows have the error.
	all, err := pgx.CollectRows(rows, c.scanHealth)
	return slices.DeleteFunc(all, func(h Health) bool { return h.Condition == Removed && h.Pending+h.GivenUp == 0 }), err
}

func (c *Courier) scanHealth(row pgx.CollectableRow) (h Health, err error) {
	var disabled bool
	var delivered, held, oldest pgtype.Timestamptz
	err = row.Scan(&h.Name, &disabled, &h.Failure, &delivered, &held, &h.Pending, &h.Failing, &oldest, &h.GivenUp)
	h.DeliveredAt, h.HeldUntil, h.OldestPending = delivered.Time.UTC(), held.Time.UTC(), oldest.Time.UTC()
	switch {
	case !c.has(h.Name):
		h.Condition = Removed
	case disabled:
		h.Condition = Disabled
	case h.Failing+h.GivenUp > 0:
		h.Condition = Failing
	case h.DeliveredAt.IsZero():
		h.Condition = Unused
	default:
		h.Condition = Working
	}
	return h, err
}

func (c *Courier) has(name string) bool {
	return slices.ContainsFunc(c.destinations, func(d Destination) bool { return d.Name() == name })
}
