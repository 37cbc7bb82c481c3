package aws

// AgeSweep makes what ReadRegistrations remembers as old as it may get.
func (c *Groups) AgeSweep() { c.swept.began = c.swept.began.Add(-sweepLasts) }
