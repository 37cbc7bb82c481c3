package webhook

import (
	"fmt"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/notify"
)

// payload has the same form for every type of event.
type payload struct {
	Type      string    `json:"type"`
	Timestamp time.Time `json:"timestamp"`
	Data      data      `json:"data"`
}

type data struct {
	Event   audit.Event    `json:"event"`
	Rollout *linkedRollout `json:"rollout,omitempty"`
}

type linkedRollout struct {
	notify.Rollout
	URL string `json:"url"`
}

func payloadOf(n notify.Notice, publicURL string) payload {
	p := payload{Type: n.Event.Action, Timestamp: n.Event.At, Data: data{Event: n.Event}}
	if r := n.Rollout; r != nil {
		p.Data.Rollout = &linkedRollout{*r, fmt.Sprintf("%s/rollouts/%d", publicURL, r.ID)}
	}
	return p
}
