package service

import "time"

// SetPlanWait spares a test the wait for a worker that is not there.
func (s *Service) SetPlanWait(d time.Duration) { s.planWait = d }
