package rollout

import "github.com/noderoll/noderoll/internal/audit"

// Ask is a person's request for a plan, even of targets that were turned down.
type Ask struct {
	By     audit.Actor `json:"by"`
	Reason string      `json:"reason,omitempty"`
}
