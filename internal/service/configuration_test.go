package service_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/report"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestAConfigurationChangeIsLoggedOnceHoweverManyReplicasStart(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	replicas, logged := []*service.Service{svc}, 0
	for range 3 {
		replicas = append(replicas, service.New(storetest.Open(t, d.URL).Store, service.Settings{}))
	}
	start := func(settings map[string]audit.Settings) (news []string) {
		var starting sync.WaitGroup
		for _, replica := range replicas {
			starting.Go(func() {
				if err := replica.RecordConfiguration(t.Context(), audit.System(), "it started", settings); err != nil {
					t.Error(err)
				}
			})
		}
		starting.Wait()
		events := auditLog(t, svc, admin)
		for _, e := range events[:len(events)-logged] {
			news = append(news, e.Cluster+" "+e.Action+" "+e.Message)
		}
		logged = len(events)
		slices.Sort(news)
		return news
	}
	first := map[string]audit.Settings{"": {"sign_in": {"link"}}, "prod": {"max_surge": {"1"}, "region": {"a"}}, "staging": {"groups": {"a", "b"}}}
	same(t, start(first), []string{
		" config.added Recorded the configuration: sign_in is link",
		"prod config.added Recorded the configuration: max_surge is 1; region is a",
		"staging config.added Recorded the configuration: groups is a, b",
	})
	same(t, start(first), nil)
	same(t, start(map[string]audit.Settings{"": first[""], "prod": {"max_surge": {"2"}}}), []string{
		"prod config.changed The configuration changed: max_surge went from 1 to 2; region is no longer a",
		"staging config.removed The cluster is no longer configured",
	})
	same(t, storetest.Actions(auditLog(t, svc, person(access.Viewer, "staging"))), []string{"config.removed", "config.added"})
}

func TestARemovedClustersNodesAreNeitherOutdatedForEverNorPatched(t *testing.T) {
	t.Parallel()
	d, svc := setUp(t)
	image := func() report.Image {
		r, err := svc.Report(t.Context(), admin, service.ReportQuery{})
		ok(t, err)
		same(t, len(r.Images), 1)
		return r.Images[0]
	}
	ok(t, svc.RecordConfiguration(t.Context(), audit.System(), "", map[string]audit.Settings{"prod": {"region": {"a"}}}))
	d.See("prod", storetest.Scan(storetest.Day(1), storetest.Old("i-1")))
	ok(t, svc.RecordConfiguration(t.Context(), audit.System(), "", nil))
	same(t, image().Status, report.Unwatched)
	same(t, image().LastWent.IsZero(), true)

	now, err := d.Now(t.Context())
	ok(t, err)
	d.See("prod", storetest.Scan(now, storetest.Old("i-1")))
	same(t, image().Fates, report.Fates{Nodes: 1})
	same(t, image().FirstSeen, storetest.Day(1))
}
