package sim

import (
	"cmp"
	"slices"

	"github.com/noderoll/noderoll/internal/fleet"
)

// changingStatuses are those in which a stack creates, changes or deletes resources.
var changingStatuses = []string{
	"CREATE_IN_PROGRESS", "ROLLBACK_IN_PROGRESS", "DELETE_IN_PROGRESS", "UPDATE_IN_PROGRESS", "UPDATE_ROLLBACK_IN_PROGRESS",
	"UPDATE_COMPLETE_CLEANUP_IN_PROGRESS", "UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS",
}

// StackID is the id of the group's stack.
func (g Group) StackID() string {
	return "arn:aws:cloudformation:eu-west-1:123456789012:stack/" + g.Stack + "/00000000-0000-0000-0000-000000000000"
}

func (g *Group) completeStack() {
	if g.Stack != "" {
		g.StackStatus = cmp.Or(g.StackStatus, "UPDATE_COMPLETE")
		g.Tags["aws:cloudformation:stack-name"], g.Tags["aws:cloudformation:stack-id"] = g.Stack, g.StackID()
	}
}

func (g *Group) stack() fleet.Stack {
	switch {
	case g.Stack == "":
		return fleet.Stack{}
	case g.StackDenied:
		return fleet.Stack{Name: g.Stack, Error: denied("cloudformation:DescribeStacks")}
	case g.StackStatus == "DELETE_COMPLETE":
		return fleet.Stack{}
	case slices.Contains(changingStatuses, g.StackStatus):
		return fleet.Stack{Name: g.Stack, Busy: g.StackStatus}
	}
	return fleet.Stack{Name: g.Stack}
}

func denied(action string) string {
	return action + " failed: AccessDenied: Not authorized; allow " + action + " in noderoll's IAM policy"
}
