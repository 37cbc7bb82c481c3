package rollout

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/fleet"
)

// Account is what noderoll has changed in one group and not yet put back.
type Account struct {
	// Surplus is the desired capacity that noderoll added, less what anyone has
	// since removed. Desired is the desired capacity it was last squared with.
	Surplus int `json:"surplus,omitempty"`
	Desired int `json:"desired,omitempty"`
	// Rise is set while someone else's rise in desired capacity is not yet in Desired.
	Rise Rise `json:"rise,omitzero"`
	// Suspended are the scaling processes that noderoll suspended.
	Suspended []string `json:"suspended,omitempty"`
	// RaisedMax is set while the maximum is above the owner's.
	RaisedMax *RaisedMax `json:"raised_max,omitempty"`
	// RaisedAt is when noderoll was last seen to have raised desired capacity.
	RaisedAt time.Time `json:"raised_at,omitzero"`
	// Pushed is set while some of the surplus comes of a write to desired capacity.
	Pushed bool `json:"pushed,omitempty"`
	// Pool is set while the warm pool's settings are not the owner's.
	Pool *PoolChange `json:"pool,omitempty"`
}

// Rise is a desired capacity, and since when reads have shown it.
type Rise struct {
	To int       `json:"to"`
	At time.Time `json:"at"`
}

// RaisedMax is a maximum size that noderoll raised.
type RaisedMax struct {
	From int `json:"from"`
	To   int `json:"to"`
}

func (a Account) empty() bool {
	return a.Surplus == 0 && len(a.Suspended) == 0 && a.RaisedMax == nil && a.Pool == nil
}

// Inherit takes over what an ended rollout of the same cluster has yet to put
// back. It comes before the first Decide of the executing rollout.
func (r *Rollout) Inherit(debtor *Rollout, now time.Time) audit.Event {
	event := r.event(audit.System(), now, "rollout.inherited", "",
		fmt.Sprintf("Took over what rollout %d left in its groups", debtor.ID), strings.Join(debtor.Owed(), " "))
	r.Ledger, r.Attempts, r.Confirmed = debtor.Ledger, debtor.Attempts, debtor.Confirmed
	for name, account := range r.Ledger {
		// To undo an earlier rollout's rise is not to fight this one.
		account.Pushed = false
		r.Ledger[name] = account
	}
	debtor.Ledger, debtor.Attempts, debtor.Confirmed, debtor.Waits = nil, nil, nil, nil
	return event
}

// Owed says what an ended rollout has yet to put back, and what that waits for.
func (r *Rollout) Owed() []string {
	owed := []string{}
	if !r.State.Ended() {
		return owed
	}
	for _, group := range slices.Sorted(maps.Keys(r.Ledger)) {
		account := r.Ledger[group]
		if account.Surplus > 0 {
			owed = append(owed, fmt.Sprintf("Group %s has %s more than before. The next rollout uses that up instead of launching. To shed it sooner, drain a node and terminate it with a decrement of desired capacity.",
				group, Count(account.Surplus, "instance")))
		}
		if raised := account.RaisedMax; raised != nil {
			owed = append(owed, fmt.Sprintf("Group %s has a maximum size of %d, not %d. %s", group, raised.To, raised.From,
				r.whyOwed(keyOf(SetMax, group), fmt.Sprintf("desired capacity is %d or less", raised.From))))
		}
		if pool := account.Pool; pool != nil {
			owed = append(owed, fmt.Sprintf("Group %s has a warm pool with %s, not %s. %s", group, poolWords(pool.To), poolWords(pool.From),
				r.whyOwed(keyOf(SetWarmPool, group), "")))
		}
		for _, process := range account.Suspended {
			condition := ""
			if process == fleet.ProcessRebalance {
				condition = "the zones are within one instance of each other"
			}
			owed = append(owed, fmt.Sprintf("Group %s has %s suspended. %s", group, process, r.whyOwed(processKey(group, process), condition)))
		}
	}
	return owed
}

func (r *Rollout) whyOwed(key, condition string) string {
	if failure := r.Attempts[key].Error; failure != "" {
		return "The call to put that back fails: " + failure
	}
	if condition == "" {
		return "That is being put back."
	}
	return "That is put back once " + condition + "; sooner, AWS would end an undrained node."
}
