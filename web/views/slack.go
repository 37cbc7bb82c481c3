package views

import (
	"fmt"
	"time"

	"github.com/noderoll/noderoll/internal/access"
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

func slackUnlinkPath(l service.SlackLink) string { return fmt.Sprintf("/slack/links/%d/remove", l.ID) }
