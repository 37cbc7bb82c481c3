package awsserver

import (
	"context"
	"strconv"

	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

const reuseKey = "InstanceReusePolicy.ReuseOnScaleIn"

type poolResult struct {
	WarmPoolConfiguration *poolXML
	Instances             []instanceXML `xml:"Instances>member"`
	NextToken             string        `xml:",omitempty"`
}

// poolXML leaves out what is not set, as AWS does.
type poolXML struct {
	MinSize                  int
	MaxGroupPreparedCapacity *int
	PoolState                string
	InstanceReusePolicy      *reuseXML
}

type reuseXML struct{ ReuseOnScaleIn bool }

func pool(g sim.Group) *poolXML {
	if !g.WarmPool {
		return nil
	}
	x := &poolXML{MinSize: g.Pool.MinSize, PoolState: g.Pool.State}
	if g.Pool.MaxPrepared >= 0 {
		x.MaxGroupPreparedCapacity = &g.Pool.MaxPrepared
	}
	if g.Pool.Reuse {
		x.InstanceReusePolicy = &reuseXML{true}
	}
	return x
}

func (s *Server) describeWarmPool(q query) (poolResult, error) {
	g, err := s.named(q)
	if err != nil {
		return poolResult{}, err
	}
	warmed, next, err := page(g.Warmed, q, paging{"MaxRecords", "NextToken", 50, 50})
	result := poolResult{WarmPoolConfiguration: pool(g.Group), NextToken: next}
	for _, i := range warmed {
		result.Instances = append(result.Instances, member(i))
	}
	return result, err
}

func (s *Server) putWarmPool(ctx context.Context, q query) error {
	least, err := q.number("MinSize")
	if err != nil {
		return err
	}
	prepared, err := strconv.Atoi(q.Get("MaxGroupPreparedCapacity"))
	if err != nil {
		return refuse("ValidationError", "MaxGroupPreparedCapacity must be a number")
	}
	return s.cloud.SetWarmPool(ctx, q.Get("AutoScalingGroupName"), fleet.PoolSettings{
		MinSize: least, MaxPrepared: prepared, State: q.Get("PoolState"), Reuse: q.Get(reuseKey) == "true",
	})
}
