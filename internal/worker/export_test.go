package worker

import (
	"context"
	"log/slog"
	"time"

	"github.com/noderoll/noderoll/internal/store"
)

// Stepper is the real leader, without the waiting between its passes.
type Stepper struct{ leader *leader }

// TakeOver returns a new replica's leader, or nil while another holds the lease.
func TakeOver(ctx context.Context, st *store.Store, target Target, interval time.Duration, clock func() time.Time, log *slog.Logger) (*Stepper, error) {
	r := newReplica(st, []Target{target}, interval, log)
	leases, err := st.AcquireLeases(ctx, r.id, target.Name)
	if len(leases) == 0 {
		return nil, err
	}
	return &Stepper{r.newLeader(leases[0], clock)}, nil
}

// Pass makes a pass, and lets the reads that it began come to an end.
func (s *Stepper) Pass(ctx context.Context) error {
	_, err := s.leader.pass(ctx, ctx)
	for err == nil && s.leader.eyes.groupsRead != nil {
		<-s.leader.eyes.groupsRead.done
		_, err = s.leader.pass(ctx, ctx)
	}
	if read := s.leader.eyes.registrationsRead; read != nil {
		<-read.done
	}
	return err
}

// RunWithoutPolling is Run for a replica that looks at the leases only when it is woken.
func RunWithoutPolling(ctx context.Context, st *store.Store, targets []Target, interval time.Duration, log *slog.Logger) {
	r := newReplica(st, targets, interval, log)
	r.pulse = time.Hour
	r.run(ctx)
}

// RunRehearsing is Run with something else in place of forecast.Rehearse.
func RunRehearsing(ctx context.Context, st *store.Store, targets []Target, interval time.Duration, log *slog.Logger, rehearse rehearser) {
	r := newReplica(st, targets, interval, log)
	r.rehearse = rehearse
	r.run(ctx)
}

const (
	ReadTimeout = readTimeout
	RestFactor  = restFactor
	ShelfLife   = shelfLife
	Expiry      = expiry
)
