package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/service"
)

// Group is a group as its cluster's latest scan left it. A cluster with no group
// to show has one with no name, whose Error or Notice says why.
type Group struct {
	Cluster string `json:"cluster"`
	drift.GroupReport
	ScannedAt time.Time `json:"scanned_at,omitzero"`
	// ReadAt is when AWS last showed the group. It lags while scans fail.
	ReadAt time.Time `json:"read_at,omitzero"`
	Error  string    `json:"error,omitempty"`
	Notice string    `json:"notice,omitempty"`
}

// ScanRequest names a cluster, or none for all that the token operates.
type ScanRequest struct {
	Cluster string `json:"cluster,omitempty"`
}

// ScanReceipt names the clusters that will be scanned.
type ScanReceipt struct {
	Clusters []string `json:"clusters"`
}

type groupsInput struct {
	Cluster string `query:"cluster"`
}

func (s *server) fleetRoutes() {
	route(s, huma.Operation{OperationID: "list-groups", Method: http.MethodGet, Path: "/groups"}, s.listGroups)
	route(s, huma.Operation{OperationID: "scan", Method: http.MethodPost, Path: "/scans", DefaultStatus: http.StatusAccepted}, s.scan)
}

func (s *server) listGroups(ctx context.Context, p access.Principal, in *groupsInput) (*response[List[Group]], error) {
	clusters, err := s.svc.Fleet(ctx, p)
	var groups []Group
	for _, c := range clusters {
		if in.Cluster == "" || in.Cluster == c.Name {
			groups = append(groups, groupsOf(c)...)
		}
	}
	return listOf(groups, ""), err
}

func (s *server) scan(ctx context.Context, p access.Principal, in *struct{ Body *ScanRequest }) (*response[ScanReceipt], error) {
	clusters, err := s.svc.Scan(ctx, p, orZero(in.Body).Cluster)
	return &response[ScanReceipt]{ScanReceipt{Clusters: clusters}}, err
}

func groupsOf(c service.Cluster) []Group {
	scan := c.Scan
	if scan == nil {
		scan = &drift.Scan{Notice: "the cluster has not been scanned yet"}
	}
	reports := scan.Groups
	if len(reports) == 0 {
		reports = []drift.GroupReport{{}}
	}
	return each(reports, func(g drift.GroupReport) Group {
		g.Target, g.Instances = orEmpty(g.Target), orEmpty(g.Instances)
		return Group{Cluster: c.Name, GroupReport: g, ScannedAt: scan.At, ReadAt: scan.GroupsAt, Error: scan.Error, Notice: scan.Notice}
	})
}
