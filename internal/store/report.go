package store

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/report"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// Now is the database's time.
func (s *Store) Now(ctx context.Context) (time.Time, error) {
	now, err := s.queries.GetNow(ctx)
	return now.UTC(), err
}

// ReportFacts reads what was recorded before until and bears on the period. It needs no
// snapshot, since every read leaves out whatever came later.
func (s *Store) ReportFacts(ctx context.Context, scope Scope, since, until time.Time) (f report.Facts, err error) {
	done, err := s.turns.take(ctx, reportsTurn)
	if err != nil {
		return f, err
	}
	defer done()
	f.Since, f.Until = since, until
	clusters := texts(scope.Clusters)
	if f.Overrides, err = decodeEvents(s.search().ListOverrides(ctx, db.ListOverridesParams{AllClusters: scope.All, Clusters: clusters, Until: until})); err != nil {
		return f, err
	}
	params := db.ListCohortsParams{AllClusters: scope.All, Clusters: clusters, Since: since, Until: until}
	for _, e := range f.Overrides {
		params.Overridden = append(params.Overridden, e.InstanceID)
	}
	if f.Cohorts, err = decodeCohorts(s.search().ListCohorts(ctx, params)); err != nil {
		return f, err
	}
	if f.Approvals, err = s.approvalsOf(ctx, f.Cohorts); err != nil {
		return f, err
	}
	if f.Watched, err = s.search().ListWatched(ctx, db.ListWatchedParams{AllClusters: scope.All, Clusters: clusters, Since: since, Until: until}); err != nil {
		return f, err
	}
	err = s.addBlindSpots(ctx, &f, scope)
	return f, err
}

func (s *Store) addBlindSpots(ctx context.Context, f *report.Facts, scope Scope) error {
	gaps, err := s.search().ListGaps(ctx, db.ListGapsParams{AllClusters: scope.All, Clusters: texts(scope.Clusters), Since: f.Since, Until: f.Until})
	if err != nil {
		return err
	}
	for _, gap := range gaps {
		f.Gaps = append(f.Gaps, report.Gap(gap))
	}
	additions, err := s.search().ListAdditions(ctx, db.ListAdditionsParams{AllClusters: scope.All, Clusters: texts(scope.Clusters), Since: f.Since, Until: f.Until})
	for _, added := range additions {
		f.Additions = append(f.Additions, report.Addition{Cluster: added.Cluster, At: added.At.UTC()})
	}
	return err
}

func decodeCohorts(rows []db.ListCohortsRow, err error) ([]report.Cohort, error) {
	cohorts := make([]report.Cohort, len(rows))
	for i, row := range rows {
		c := &cohorts[i]
		*c = report.Cohort{
			Key:    report.Key{Cluster: row.Cluster, Group: row.GroupName, Image: row.Image, Source: row.Source, Wave: row.Wave.UnixMicro()},
			Ending: drift.Ending(row.Ending), RolloutID: row.RolloutID, Nodes: int(row.Nodes), Target: row.Target, SameImage: row.SameImage,
			FirstSeen: row.FirstSeen.UTC(), LastEnded: row.LastEnded.UTC(), Overridden: row.Overridden,
		}
		err = errors.Join(err, decode(row.Outdated, &c.Outdated))
		for j := range c.Outdated {
			c.Outdated[j].Since = c.Outdated[j].Since.UTC()
		}
		slices.SortFunc(c.Outdated, func(a, b report.OutdatedNode) int { return cmp.Compare(a.InstanceID, b.InstanceID) })
	}
	return cohorts, err
}

// approvalsOf reads those of rollouts that have started, which no longer change.
func (s *Store) approvalsOf(ctx context.Context, cohorts []report.Cohort) (map[int64][]report.Consent, error) {
	ids := make([]int64, len(cohorts))
	for i, c := range cohorts {
		ids[i] = c.RolloutID
	}
	rows, err := s.search().ListApprovals(ctx, ids)
	byRollout := make(map[int64][]report.Consent, len(rows))
	for _, row := range rows {
		var approvals []report.Consent
		err = errors.Join(err, decode(row.Approvals, &approvals))
		byRollout[row.ID] = approvals
	}
	return byRollout, err
}
