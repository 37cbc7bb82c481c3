package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/slack-go/slack"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/web/views"
)

// mostRows is how many clusters or rollouts an answer lists.
const mostRows = 15

func (b *Bot) privateCard(ctx context.Context, p access.Principal, id int64, reason string) (*message, error) {
	c, err := b.cardOf(ctx, p, id, time.Now())
	if err != nil {
		return nil, err
	}
	return c.message(reason), nil
}

func (b *Bot) showRollout(t *typed) deed {
	id := t.rolloutID()
	return func(ctx context.Context, from sender) (*message, error) {
		return b.privateCard(ctx, from.Principal, id, "")
	}
}

func (b *Bot) list(t *typed) deed {
	state, _ := t.flag("state")
	query := service.RolloutQuery{Cluster: t.cluster(), State: rollout.State(state), Paging: service.Paging{Limit: mostRows}}
	return func(ctx context.Context, from sender) (*message, error) {
		page, err := b.svc.Rollouts(ctx, from.Principal, query)
		if err != nil || len(page.Items) == 0 {
			return say("No rollout that you may see matches."), err
		}
		var items [][]span
		for _, r := range page.Items {
			items = append(items, item(b.rolloutLink(r.ID, r.Cluster), r.Summary))
		}
		m := newMessage("The latest rollouts").list("The latest rollouts", items, mostRows, len(items))
		if page.Next != "" {
			m.line(link(b.auth.PublicURL()+"/rollouts", "Older ones are in the dashboard"))
		}
		return m, nil
	}
}

func (b *Bot) watch(t *typed) deed {
	id := t.rolloutID()
	return func(ctx context.Context, from sender) (*message, error) {
		r, err := b.svc.Rollout(ctx, from.Principal, id)
		if err != nil {
			return nil, err
		}
		m := newMessage("Where to follow rollout "+fmt.Sprint(id)).line(b.rolloutLink(id, r.Plan.Cluster), words(" "+r.Summary()))
		place, err := b.store.SlackPlaceOf(ctx, id)
		if errors.Is(err, store.ErrNotFound) {
			return m.line(words("It has no message in Slack. Its page, above, is live.")), nil
		} else if err != nil {
			return nil, err
		}
		message := words("its message")
		// The channel alone will do, should this fail.
		if address, err := b.api.GetPermalinkContext(ctx, &slack.PermalinkParameters{Channel: place.ChannelID, Ts: place.TS}); err == nil {
			message = link(address, "its message")
		}
		channel := &slack.RichTextSectionChannelElement{Type: slack.RTSEChannel, ChannelID: place.ChannelID}
		return m.line(words("Progress shows in "), message, words(" in "), channel, words(". Follow that thread to be notified of trouble.")), nil
	}
}

func (b *Bot) status(t *typed) deed {
	name := t.cluster()
	return func(ctx context.Context, from sender) (*message, error) {
		clusters, err := b.clusters(ctx, from.Principal, name)
		if err != nil || len(clusters) == 0 {
			return say("You have no role in any configured cluster."), err
		}
		slices.SortStableFunc(clusters, func(a, b service.Cluster) int { return cmp.Compare(calm(a), calm(b)) })
		var items [][]span
		for _, c := range clusters[:min(len(clusters), mostRows)] {
			items = append(items, item(link(b.auth.PublicURL()+views.ClusterPath(c.Name), c.Name), standing(c)))
		}
		return newMessage("The fleet's status").list("Clusters", items, mostRows, len(clusters)).note("You act as " + from.Name), nil
	}
}

func (b *Bot) clusters(ctx context.Context, p access.Principal, name string) ([]service.Cluster, error) {
	if name == "" {
		return b.svc.Fleet(ctx, p)
	}
	c, err := b.svc.Cluster(ctx, p, name)
	return []service.Cluster{c}, err
}

// calm is least for a cluster that most needs a person.
func calm(c service.Cluster) int {
	return slices.Index([]bool{
		c.Executing != nil && c.Executing.NeedsAttention(), c.Open != nil, c.Scan != nil && c.Scan.Error != "", c.Executing != nil, c.Freeze != nil, true,
	}, true)
}

func standing(c service.Cluster) string {
	const longestPart = longestItem / 3
	var parts []string
	for _, r := range []*rollout.Rollout{c.Executing, c.Open} {
		if r != nil {
			parts = append(parts, fmt.Sprintf("Rollout %d: %s", r.ID, inert(r.Summary(), longestPart)))
		}
	}
	if c.Freeze != nil {
		parts = append(parts, inert("Frozen by "+c.Freeze.By.Name+": "+c.Freeze.Reason, longestPart))
	}
	if c.Scan == nil {
		return strings.Join(append(parts, "Not scanned yet"), " · ")
	}
	outdated, all := 0, 0
	for _, g := range c.Scan.Groups {
		outdated, all = outdated+g.Outdated, all+g.Outdated+g.Current+g.Unknown
	}
	scan := fmt.Sprintf("%d of %s outdated, scanned %s ago", outdated, rollout.Count(all, "node"), rollout.Brief(time.Since(c.Scan.At)))
	if c.Scan.Error != "" {
		scan = "The scan failed: " + c.Scan.Error
	}
	return strings.Join(append(parts, scan), " · ")
}
