package notify

import "context"

const MaxAttempts = maxAttempts

var BackOff = backOff

func (c *Courier) Sweep(ctx context.Context) error { return c.sweep(ctx) }
