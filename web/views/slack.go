package views

import (
	"fmt"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// SlackPath is the page on which people link their Slack accounts.
const SlackPath = "/slack"

// SlackList is one page of the Slack links that someone manages.
type SlackList struct {
	Now        time.Time
	Who        access.Principal
	Links      []service.SlackLink
	Configured bool
	Lapse      time.Duration
	Paging
}

func (l SlackList) summary() string {
	if l.Who.Anonymous() {
		return fmt.Sprintf("With no identity provider, a linked Slack account acts as %s, for %s.", l.Who.Name, inDays(service.DefaultTokenLifetime))
	}
	return fmt.Sprintf("A linked Slack account acts as you, with your roles. It lapses if you go %s without signing in.", inDays(l.Lapse))
}

// ByHand says, as a plan's page does, who has tailored it and how.
func ByHand(r *rollout.Rollout, cluster service.Cluster) string {
	v := Rollout{Rollout: r, Cluster: Cluster(cluster)}
	return strings.Join(append(v.tailorings(), v.authorship()+"."), " ")
}

func slackUnlinkPath(l service.SlackLink) string { return fmt.Sprintf("/slack/links/%d/remove", l.ID) }
