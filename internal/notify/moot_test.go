package notify_test

import (
	"testing"

	"github.com/noderoll/noderoll/internal/notify"
	"github.com/noderoll/noderoll/internal/notify/notifytest"
)

func TestWhatIsMootIsNeitherAFailureNorADelivery(t *testing.T) {
	d, c, r := running(t)
	happen(d, "rollout.paused")
	r.answer(t, notify.ErrMoot)
	notifytest.Await(t, c, "r", func(h notify.Health) bool { return h.Pending == 0 && h.Condition == notify.Unused })
	same(t, jobs(d, "state = 'completed' AND errors IS NULL"), 1)
}
