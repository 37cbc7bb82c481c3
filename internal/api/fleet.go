package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/service"
)

// Group is a group as its cluster's latest scan left it. A cluster with no group
// to show has one with no name, whose Error or Notice says why.
type Group struct {
	Cluster string `json:"cluster" doc:"Its cluster."`
	drift.GroupReport
	ScannedAt time.Time `json:"scanned_at,omitzero" doc:"When the cluster's latest scan was."`
	ReadAt    time.Time `json:"read_at,omitzero" doc:"When AWS last showed the group. It lags while scans fail."`
	Error     string    `json:"error,omitempty" doc:"Why the latest scan failed."`
	Notice    string    `json:"notice,omitempty" doc:"What else is amiss, such as a selector that matches no group, or no scan yet."`
}

// ScanRequest names a cluster, or none for all that the token operates.
type ScanRequest struct {
	Cluster string `json:"cluster,omitempty" doc:"Leave it out for all the clusters that the token operates."`
}

// ScanReceipt names the clusters that will be scanned.
type ScanReceipt struct {
	Clusters []string `json:"clusters" doc:"The clusters that will be scanned."`
}

type groupsInput struct {
	Cluster string `query:"cluster" doc:"Only the groups of this cluster."`
	Name    string `query:"name" doc:"Only the groups with exactly this name."`
	WholeParams
}

func (s *server) fleetRoutes() {
	route(s, operation{
		id: "list-groups", request: "GET /groups", tag: fleetTag, role: viewer,
		summary:     "List groups",
		description: "Each Auto Scaling group, what it launches now, and which of its instances are outdated.",
		answer:      "The groups, by cluster and name.",
	}, s.listGroups)
	route(s, operation{
		id: "scan", request: "POST /scans", tag: fleetTag, role: operator, status: http.StatusAccepted,
		summary:     "Scan now",
		description: "Asks for a scan, and does not wait for it. It is done once the cluster's `scanned_at` has moved on.",
		answer:      "The scan has been asked for.",
		refusals:    refusals{404: noCluster},
		example:     `{"cluster": "my-cluster"}`,
	}, s.scan)
}

func (s *server) listGroups(ctx context.Context, p access.Principal, in *groupsInput) (*response[List[Group]], error) {
	clusters, err := s.svc.Fleet(ctx, p)
	if err != nil {
		return nil, err
	}
	var groups []Group
	for _, c := range clusters {
		if in.Cluster == "" || in.Cluster == c.Name {
			groups = append(groups, groupsOf(c)...)
		}
	}
	groups = slices.DeleteFunc(groups, func(g Group) bool { return in.Name != "" && g.Name != in.Name })
	place := s.placeOf(p)
	return wholeOrCut(groups, in.WholeParams, func(g Group) string { return place(g.Cluster) + g.Name })
}

func (s *server) scan(ctx context.Context, p access.Principal, in *struct{ Body *ScanRequest }) (*response[ScanReceipt], error) {
	clusters, err := s.svc.Scan(ctx, p, orZero(in.Body).Cluster)
	return &response[ScanReceipt]{ScanReceipt{Clusters: clusters}}, err
}

func scanOf(c service.Cluster) *drift.Scan {
	return cmp.Or(c.Scan, &drift.Scan{Notice: "the cluster has not been scanned yet"})
}

func groupsOf(c service.Cluster) []Group {
	scan := scanOf(c)
	reports := scan.Groups
	if len(reports) == 0 {
		reports = []drift.GroupReport{{}}
	}
	return each(reports, func(g drift.GroupReport) Group {
		g.Target, g.Instances = orEmpty(g.Target), orEmpty(g.Instances)
		return Group{Cluster: c.Name, GroupReport: g, ScannedAt: scan.At, ReadAt: scan.GroupsAt, Error: scan.Error, Notice: scan.Notice}
	})
}
