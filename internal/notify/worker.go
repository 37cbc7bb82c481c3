package notify

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/riverqueue/river"
)

// The waits double from firstWait to longestWait, so the attempts span about a day.
const (
	maxAttempts = 34
	firstWait   = 2 * time.Second
	longestWait = time.Hour
	// longestRetryAfter bounds what a receiver can ask for.
	longestRetryAfter = 24 * time.Hour
)

// delivery is a job.
type delivery struct {
	Destination string `json:"destination"`
	Notice
}

func (delivery) Kind() string { return "delivery" }

type worker struct {
	river.WorkerDefaults[delivery]
	destinations map[string]Destination
	// asked takes a receiver's Retry-After, by job, from Work to NextRetry.
	asked sync.Map
}

func (w *worker) Work(ctx context.Context, job *river.Job[delivery]) error {
	err := w.destinations[job.Args.Destination].Deliver(ctx, job.Args.Notice)
	if wait, ok := errors.AsType[later](err); ok {
		return river.JobSnooze(time.Duration(wait))
	}
	if _, ok := errors.AsType[hopeless](err); ok {
		return river.JobCancel(err)
	}
	if refusal, ok := errors.AsType[*retryAfter](err); ok && job.Attempt < job.MaxAttempts {
		w.asked.Store(job.ID, min(refusal.wait, longestRetryAfter))
	}
	return err
}

func (w *worker) NextRetry(job *river.Job[delivery]) time.Time {
	wait := min(firstWait<<min(job.Attempt-1, 20), longestWait)
	wait += rand.N(wait / 10)
	if asked, ok := w.asked.LoadAndDelete(job.ID); ok {
		wait = max(wait, asked.(time.Duration))
	}
	return time.Now().Add(wait)
}
