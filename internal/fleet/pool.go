package fleet

// WarmPool is the prepared instances that a group draws on before it launches.
// They stay as they were launched when the group's template changes.
type WarmPool struct {
	PoolSettings
	// Members are not known of a Brief group.
	Members []Instance
}

// PoolSettings is everything that PutWarmPool sets.
type PoolSettings struct {
	MinSize int `json:"min_size"`
	// MaxPrepared is the size of group and pool together. It is -1 where the
	// group's maximum stands for it.
	MaxPrepared int `json:"max_prepared"`
	// State is Stopped, Running or Hibernated.
	State string `json:"state"`
	// Reuse is set where instances that are scaled in go back into the pool.
	Reuse bool `json:"reuse,omitempty"`
}
