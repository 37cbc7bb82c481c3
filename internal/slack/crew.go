package slack

import (
	"context"
	"time"
)

// crew runs a bounded number of tasks, which outlive whoever asked for them.
type crew struct {
	slots  chan struct{}
	ctx    context.Context
	cancel context.CancelFunc
}

func newCrew(size int) *crew {
	ctx, cancel := context.WithCancel(context.Background())
	return &crew{slots: make(chan struct{}, size), ctx: ctx, cancel: cancel}
}

// try starts a task, unless there is no room. It never waits.
func (c *crew) try(task func(context.Context)) bool {
	select {
	case c.slots <- struct{}{}:
	default:
		return false
	}
	go func() {
		defer func() { <-c.slots }()
		task(c.ctx)
	}()
	return true
}

// stop waits for the tasks, cancels them after the grace, and leaves no room for more.
func (c *crew) stop(grace time.Duration) {
	defer c.cancel()
	defer time.AfterFunc(grace, c.cancel).Stop()
	for range cap(c.slots) {
		c.slots <- struct{}{}
	}
}
