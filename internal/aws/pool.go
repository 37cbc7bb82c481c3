package aws

import (
	"cmp"
	"context"

	"github.com/aws/aws-sdk-go-v2/service/autoscaling"
	"github.com/aws/aws-sdk-go-v2/service/autoscaling/types"

	"github.com/noderoll/noderoll/internal/fleet"
)

const poolMembersPerPage = 50

// SetWarmPool sends every setting, since AWS does not say what becomes of those
// left out. It gives a group that has no pool a new one.
func (c *Groups) SetWarmPool(ctx context.Context, group string, s fleet.PoolSettings) error {
	return once(ctx, c.scaling.PutWarmPool, &autoscaling.PutWarmPoolInput{
		AutoScalingGroupName:     &group,
		MinSize:                  new(int32(s.MinSize)),
		MaxGroupPreparedCapacity: new(int32(s.MaxPrepared)),
		PoolState:                cmp.Or(types.WarmPoolState(s.State), types.WarmPoolStateStopped),
		InstanceReusePolicy:      &types.InstanceReusePolicy{ReuseOnScaleIn: &s.Reuse},
	})
}

func toPool(d *types.WarmPoolConfiguration) *fleet.WarmPool {
	if d == nil || d.Status == types.WarmPoolStatusPendingDelete {
		return nil
	}
	return &fleet.WarmPool{PoolSettings: fleet.PoolSettings{
		MinSize:     int(value(d.MinSize)),
		MaxPrepared: int(*cmp.Or(d.MaxGroupPreparedCapacity, new(int32(-1)))),
		State:       string(cmp.Or(d.PoolState, types.WarmPoolStateStopped)),
		Reuse:       value(value(d.InstanceReusePolicy).ReuseOnScaleIn),
	}}
}

func (c *Groups) poolMembers(ctx context.Context, group string) ([]fleet.Instance, error) {
	var members []fleet.Instance
	pages := autoscaling.NewDescribeWarmPoolPaginator(c.scaling, &autoscaling.DescribeWarmPoolInput{
		AutoScalingGroupName: &group, MaxRecords: new(int32(poolMembersPerPage)),
	})
	for pages.HasMorePages() {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, i := range page.Instances {
			members = append(members, toInstance(i))
		}
	}
	return members, nil
}
