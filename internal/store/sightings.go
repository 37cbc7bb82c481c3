package store

import (
	"context"
	"time"

	"github.com/noderoll/noderoll/internal/drift"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// sight writes what a scan changes in the cluster's sightings, and returns those that
// are then open.
func (tx *Tx) sight(ctx context.Context, scan drift.Scan) ([]drift.Sighting, error) {
	open, err := tx.openSightings(ctx)
	if err != nil {
		return nil, err
	}
	news := scan.News(open)
	if news.Empty() {
		return open, nil
	}
	if err := tx.endSightings(ctx, news.Ended, scan.At); err != nil {
		return nil, err
	}
	if err := tx.completeSightings(ctx, news.Completed, scan.At); err != nil {
		return nil, err
	}
	if len(news.Opened) == 0 {
		// Those that ended are of instances that are gone or current, which get no date.
		return open, nil
	}
	if err := tx.addSightings(ctx, news.Opened, scan.At); err != nil {
		return nil, err
	}
	return tx.openSightings(ctx)
}

func (tx *Tx) openSightings(ctx context.Context) ([]drift.Sighting, error) {
	rows, err := tx.queries.ListOpenSightings(ctx, tx.cluster)
	open := make([]drift.Sighting, len(rows))
	for i, row := range rows {
		open[i] = drift.Sighting{
			ID: row.ID, Group: row.GroupName, InstanceID: row.InstanceID, Node: row.Node, Image: row.Image,
			Source: row.Source, Target: row.Target, SameImage: row.SameImage, Since: row.FirstSeen.UTC(), Wave: row.Wave,
		}
	}
	return open, err
}

func (tx *Tx) addSightings(ctx context.Context, opened []drift.Sighting, at time.Time) error {
	c := db.OpenSightingsParams{Cluster: tx.cluster, At: at}
	for _, s := range opened {
		c.GroupNames, c.InstanceIds = append(c.GroupNames, text(s.Group)), append(c.InstanceIds, text(s.InstanceID))
		c.Sources, c.Targets = append(c.Sources, text(s.Source)), append(c.Targets, text(s.Target))
		c.Nodes, c.Images = append(c.Nodes, text(s.Node)), append(c.Images, text(s.Image))
		c.SameImages, c.Waves = append(c.SameImages, s.SameImage), append(c.Waves, s.Wave)
	}
	return tx.queries.OpenSightings(ctx, c)
}

func (tx *Tx) completeSightings(ctx context.Context, completed []drift.Sighting, at time.Time) error {
	if len(completed) == 0 {
		return nil
	}
	c := db.CompleteSightingsParams{At: at}
	for _, s := range completed {
		c.Ids, c.SameImages = append(c.Ids, s.ID), append(c.SameImages, s.SameImage)
		c.Nodes, c.Images = append(c.Nodes, text(s.Node)), append(c.Images, text(s.Image))
	}
	return tx.queries.CompleteSightings(ctx, c)
}

func (tx *Tx) endSightings(ctx context.Context, ended map[drift.Ending][]drift.Sighting, at time.Time) error {
	if len(ended) == 0 {
		return nil
	}
	replacers, err := tx.replacers(ctx, ended[drift.Left])
	if err != nil {
		return err
	}
	c := db.EndSightingsParams{At: at}
	for ending, sightings := range ended {
		for _, s := range sightings {
			how, by := ending, replacers[s.InstanceID]
			if by != 0 {
				how = drift.Replaced
			}
			c.Ids, c.Endings, c.RolloutIds = append(c.Ids, s.ID), append(c.Endings, string(how)), append(c.RolloutIds, by)
		}
	}
	return tx.queries.EndSightings(ctx, c)
}

// replacers returns, by instance, the rollout that terminated it, if one did.
func (tx *Tx) replacers(ctx context.Context, gone []drift.Sighting) (map[string]int64, error) {
	if len(gone) == 0 {
		return nil, nil
	}
	params, sought := db.ListHeadsAtWorkSinceParams{Cluster: tx.cluster, Since: gone[0].Since}, map[string]bool{}
	for _, s := range gone {
		params.GroupNames, sought[s.InstanceID] = append(params.GroupNames, s.Group), true
		if s.Since.Before(params.Since) {
			params.Since = s.Since
		}
	}
	heads, err := tx.queries.ListHeadsAtWorkSince(ctx, params)
	replacers := map[string]int64{}
	for i := 0; i < len(heads) && len(replacers) < len(sought); i++ {
		stored, err := tx.load(ctx, heads[i].ID, heads[i].Revision)
		if err != nil {
			return nil, err
		}
		for j := range stored.value.Nodes {
			if n := &stored.value.Nodes[j]; sought[n.InstanceID] && terminates(n.Step) {
				replacers[n.InstanceID] = heads[i].ID
			}
		}
	}
	return replacers, err
}

// terminates includes Terminating, since a scan may see the effect before the rollout does.
func terminates(step rollout.Step) bool {
	return step == rollout.Terminating || step == rollout.Departing || step == rollout.Replaced
}
