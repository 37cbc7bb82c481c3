package config

import (
	"fmt"
	"strconv"

	"github.com/noderoll/noderoll/internal/rollout"
)

// readPolicy returns base with what the file sets laid over it.
func readPolicy(v value, base rollout.Policy) rollout.Policy {
	s := v.section("max_surge", "max_in_flight", "join_timeout", "drain_timeout", "ready_timeout", "blocked_timeout",
		"deregistration_delay", "delete_empty_dir_data", "approvers", "self_approval", "approval_timeout", "max_surge_limit", "max_in_flight_limit")
	return rollout.Policy{
		MaxSurge:            parsed(s.get("max_surge"), base.MaxSurge, parseAmount),
		MaxInFlight:         parsed(s.get("max_in_flight"), base.MaxInFlight, parseCount),
		JoinTimeout:         parsed(s.get("join_timeout"), base.JoinTimeout, parseDuration),
		DrainTimeout:        parsed(s.get("drain_timeout"), base.DrainTimeout, parseDuration),
		ReadyTimeout:        parsed(s.get("ready_timeout"), base.ReadyTimeout, parseDuration),
		BlockedTimeout:      parsed(s.get("blocked_timeout"), base.BlockedTimeout, parseDuration),
		DeregistrationDelay: parsed(s.get("deregistration_delay"), base.DeregistrationDelay, parseDuration),
		KeepEmptyDirData:    !parsed(s.get("delete_empty_dir_data"), !base.KeepEmptyDirData, parseBool),
		Approval: rollout.Rules{
			Approvers:    parsed(s.get("approvers"), base.Approval.Approvers, parseApprovers),
			SelfApproval: parsed(s.get("self_approval"), base.Approval.SelfApproval, parseBool),
			LapseAfter:   parsed(s.get("approval_timeout"), base.Approval.LapseAfter, parseDuration),
		},
		Limit: rollout.Pace{
			MaxSurge:    parsed(s.get("max_surge_limit"), base.Limit.MaxSurge, parseAmount),
			MaxInFlight: parsed(s.get("max_in_flight_limit"), base.Limit.MaxInFlight, parseCount),
		},
	}
}

func parseApprovers(text string) (int, error) {
	const most = 10
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 || count > most {
		return 0, fmt.Errorf("%q is not a number of approvers; use a whole number from 1 to %d", text, most)
	}
	return count, nil
}
