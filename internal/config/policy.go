package config

import "github.com/noderoll/noderoll/internal/rollout"

// readPolicy returns base with what the file sets laid over it.
func readPolicy(v value, base rollout.Policy) rollout.Policy {
	s := v.section("max_surge", "max_in_flight", "join_timeout", "drain_timeout", "ready_timeout", "blocked_timeout",
		"deregistration_delay", "delete_empty_dir_data")
	return rollout.Policy{
		MaxSurge:            parsed(s.get("max_surge"), base.MaxSurge, parseAmount),
		MaxInFlight:         parsed(s.get("max_in_flight"), base.MaxInFlight, parseCount),
		JoinTimeout:         parsed(s.get("join_timeout"), base.JoinTimeout, parseDuration),
		DrainTimeout:        parsed(s.get("drain_timeout"), base.DrainTimeout, parseDuration),
		ReadyTimeout:        parsed(s.get("ready_timeout"), base.ReadyTimeout, parseDuration),
		BlockedTimeout:      parsed(s.get("blocked_timeout"), base.BlockedTimeout, parseDuration),
		DeregistrationDelay: parsed(s.get("deregistration_delay"), base.DeregistrationDelay, parseDuration),
		KeepEmptyDirData:    !parsed(s.get("delete_empty_dir_data"), !base.KeepEmptyDirData, parseBool),
	}
}
