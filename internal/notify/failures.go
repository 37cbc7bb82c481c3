package notify

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store"
)

// Failure is a delivery that has failed, and has not succeeded since.
type Failure struct {
	ID          int64
	Destination string
	Event       audit.Event
	Attempts    int
	// Error is the latest, from FailedAt.
	Error    string
	FailedAt time.Time
	// NextTry is zero once it has been given up.
	NextTry time.Time
}

// GivenUp reports whether only an admin's retry would send it.
func (f Failure) GivenUp() bool { return f.NextTry.IsZero() }

// Selection narrows the deliveries. A zero field matches all.
type Selection struct {
	Destination string
	ID          int64
}

const listFailures = `SELECT j.id, d.name, j.args->'event', cardinality(errors),
	errors[cardinality(errors)]->>'error', (errors[cardinality(errors)]->>'at')::timestamptz,
	CASE WHEN state IN ` + unfinished + ` THEN greatest(scheduled_at, held_until) END
FROM river_job j JOIN destinations d USING (queue)
WHERE (state IN ` + unfinished + ` OR state IN ` + givenUp + `) AND cardinality(errors) > 0
	AND $1 IN ('', d.name) AND $2::bigint IN (0, j.id) AND ($3::bigint = 0 OR j.id < $3)
ORDER BY j.id DESC LIMIT $4`

// riverWords puts what River adds to a job's errors in an admin's terms.
var riverWords = strings.NewReplacer("JobCancelError: ", "", "Stuck job rescued by JobRescuer", "the replica that was sending it died, or lost the database")

// Failures lists them newest first.
func (c *Courier) Failures(ctx context.Context, of Selection, window store.Window) ([]Failure, error) {
	rows, _ := c.pool.Query(ctx, listFailures, storable(of.Destination), of.ID, window.Before, window.Limit) // The rows have the error.
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (f Failure, err error) {
		var next pgtype.Timestamptz
		err = row.Scan(&f.ID, &f.Destination, &f.Event, &f.Attempts, &f.Error, &f.FailedAt, &next)
		f.Error, f.FailedAt, f.NextTry = riverWords.Replace(f.Error), f.FailedAt.UTC(), next.Time.UTC()
		return f, err
	})
}

const (
	// This is River's own retry, which takes only one job at a time.
	retryDeliveries = `UPDATE river_job SET state = 'available', scheduled_at = now(), finalized_at = NULL, max_attempts = greatest(max_attempts, attempt + 1)
WHERE queue = $1 AND $2::bigint IN (0, id) AND (state IN ` + waiting + ` OR state IN ` + givenUp + `)`
	reopenDestination = `UPDATE destinations SET disabled = false, held_until = NULL WHERE name = $1`
	discardDeliveries = `DELETE FROM river_job WHERE queue = $1 AND (state IN ` + givenUp + ` OR $2 AND state IN ` + unfinished + `)`
)

// Retry makes a destination's outstanding deliveries due, or the selected one, and counts
// them. It sets aside the receiver's wish to be left alone.
func (c *Courier) Retry(ctx context.Context, tx *store.Tx, of Selection) (int, error) {
	if _, err := tx.Conn().Exec(ctx, reopenDestination, of.Destination); err != nil {
		return 0, err
	}
	result, err := tx.Conn().Exec(ctx, retryDeliveries, queueOf(of.Destination), of.ID)
	return int(result.RowsAffected()), err
}

// Discard deletes the deliveries that were given up, or all if the destination has left the
// configuration, and counts them.
func (c *Courier) Discard(ctx context.Context, tx *store.Tx, destination string) (int, error) {
	result, err := tx.Conn().Exec(ctx, discardDeliveries, queueOf(destination), !c.has(destination))
	return int(result.RowsAffected()), err
}

// Count puts a number of deliveries in words.
func Count(n int) string {
	if n == 1 {
		return "1 delivery"
	}
	return strconv.Itoa(n) + " deliveries"
}
