package aws

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

const (
	stackIDTag   = "aws:cloudformation:stack-id"
	stackNameTag = "aws:cloudformation:stack-name"
)

// addStacks goes by id, because a deleted stack's name may be another's by now.
func (c *Groups) addStacks(ctx context.Context, groups []*fleet.Group) error {
	var ids []string
	for _, g := range groups {
		if id := g.Tags[stackIDTag]; id != "" {
			ids = append(ids, id)
		}
	}
	if len(distinct(ids)) > fewCalls {
		if err := c.addBusyStacks(ctx, groups); !denies(codeOf(err)) {
			return err
		}
	}
	stacks, err := readEach(ctx, ids, c.stack)
	for _, g := range groups {
		if g.Stack = stacks[g.Tags[stackIDTag]]; g.Stack.Error != "" {
			g.Stack.Name = cmp.Or(g.Tags[stackNameTag], g.Tags[stackIDTag])
		}
	}
	return err
}

// addBusyStacks asks once for all the stacks in the region that are changing resources.
func (c *Groups) addBusyStacks(ctx context.Context, groups []*fleet.Group) error {
	statuses := slices.DeleteFunc(types.StackStatus("").Values(), func(s types.StackStatus) bool { return !changesResources(s) })
	busy := map[string]string{}
	for pages := cloudformation.NewListStacksPaginator(c.stacks, &cloudformation.ListStacksInput{StackStatusFilter: statuses}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return err
		}
		for _, s := range page.StackSummaries {
			if changesResources(s.StackStatus) {
				busy[value(s.StackId)] = string(s.StackStatus)
			}
		}
	}
	for _, g := range groups {
		if id := g.Tags[stackIDTag]; id != "" {
			g.Stack = fleet.Stack{Name: cmp.Or(g.Tags[stackNameTag], id), Busy: busy[id]}
		}
	}
	return nil
}

// stack returns the zero Stack for a deleted one. AWS forgets those after 90 days.
func (c *Groups) stack(ctx context.Context, id string) (fleet.Stack, error) {
	answer, err := c.stacks.DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: &id})
	switch code := codeOf(err); {
	case code == "ValidationError" && strings.Contains(err.Error(), "does not exist"):
		return fleet.Stack{}, nil
	case code == "ValidationError" || denies(code):
		return fleet.Stack{Error: explain(err).Error()}, nil
	case err != nil:
		return fleet.Stack{}, err
	case len(answer.Stacks) != 1:
		return fleet.Stack{Error: "CloudFormation did not describe the stack " + id}, nil
	}
	described := answer.Stacks[0]
	switch name, status := value(described.StackName), described.StackStatus; {
	case status == types.StackStatusDeleteComplete:
		return fleet.Stack{}, nil
	case changesResources(status):
		return fleet.Stack{Name: name, Busy: string(status)}, nil
	default:
		return fleet.Stack{Name: name}, nil
	}
}

// changesResources names the harmless operations, so that one that AWS adds later
// counts. A review only waits, and an import only adopts what is there.
func changesResources(status types.StackStatus) bool {
	return strings.HasSuffix(string(status), "_IN_PROGRESS") && status != types.StackStatusReviewInProgress &&
		status != types.StackStatusImportInProgress && status != types.StackStatusImportRollbackInProgress
}
