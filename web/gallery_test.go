package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
	"github.com/noderoll/noderoll/web/views"
)

// busySite has many clusters in many states, and names as long as they come.
func busySite(t *testing.T) (s *site, cluster, group string) {
	cluster, group = "payments-production-eu-central-1-cardholder-data", "eks-general-purpose-"+strings.Repeat("20260114093045", 4)
	shops := numbered("shop", 30)
	s = newSite(t, time.Second, append([]string{cluster, "edge", "tools"}, shops...)...)
	scan := mixedScan(4, 3)
	scan.Groups = append(scan.Groups, scan.Groups[0], drift.GroupReport{Name: "spare", Target: scan.Groups[0].Target})
	long := &scan.Groups[1]
	long.Name, long.NotPlanned, long.Instances = group, "its Launch process is suspended", mixedScan(4, 3).Groups[0].Instances
	for i := range long.Instances {
		long.Instances[i].ID, long.Instances[i].Node = fmt.Sprintf("i-0a1b2c3d4e5f6%04d", i), fmt.Sprintf("ip-10-128-201-%d.eu-central-1.compute.internal", 100+i)
	}
	s.saveScanSince(cluster, scan, 33*aDay)
	s.saveScan("edge", drift.Scan{At: time.Now(), Error: "list nodes: Get https://" + strings.Repeat("0123456789ABCDEF", 2) + ".gr7.eu-central-1.eks.example.com/api/v1/nodes: connection refused"})
	s.saveScan("tools", mixedScan(0, 3))
	r := withBarePod(running(cluster))
	r.Nodes[0].Step = rollout.Replaced
	s.insert(r)
	s.db.Foresee(r, storetest.Forecast(r))
	for i, name := range shops[:6] {
		s.saveScanSince(name, mixedScan(3, 4*i), time.Duration(2*i)*aDay)
		s.insert(draft(name))
	}
	s.insert(end(running(cluster), rollout.Aborted, "the new image lacks a driver"))
	s.member(admins).freeze("edge", "Its control plane is being upgraded until Friday").want(http.StatusOK)
	return s, cluster, group
}

func TestBrowserInspectsEveryPage(t *testing.T) {
	t.Parallel()
	s, cluster, group := busySite(t)
	pages := []struct{ name, path string }{
		{"overview", "/"},
		{"cluster", views.ClusterPath(cluster)},
		{"group", views.GroupPath(cluster, group)},
		{"history", "/rollouts"},
	}
	b := s.browseIn(admins, "/")
	for _, page := range pages {
		b.Open(s.URL + page.path)
		browsertest.Eval[bool](b, `document.querySelectorAll("details").forEach(d => d.open = true), true`)
		b.Inspect("busy-" + page.name)
	}
	b.Click("[data-action=account]")
	b.Inspect("account")
}
