package web

import (
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/limit"
	"github.com/noderoll/noderoll/internal/service"
)

func TestBrowserLinksASlackAccountAndUnlinksIt(t *testing.T) {
	a := newAccountSite(t, limit.Sizes{})
	b := a.browseAs(approvers, "/slack")
	b.WaitText("#slack-links", "No Slack account is linked")
	b.Click("[data-action=slack-code]")
	b.WaitText("#slack-code", "Whoever types it acts as approver@example.com")
	code := strings.TrimPrefix(b.Text("#secret"), "/noderoll link ")
	b.Inspect("slack-code")
	b.Click("#slack-code [data-cancel]")
	b.WaitUntil(`!document.querySelector("#secret")`)

	user := service.SlackUser{TeamID: "T0123456789", UserID: "U0123456789", Name: "<b>on-call</b>"}
	must(a.accounts.LinkSlack(t.Context(), user, code))
	b.WaitText("#slack-link-1[data-state=active]", user.Name)
	b.Inspect("slack-linked")
	b.Click("[data-action=unlink-1]")
	b.Click("[data-confirm=unlink]")
	b.WaitText("#slack-links", "No Slack account is linked")
	if _, err := a.accounts.FromSlack(t.Context(), user); err == nil {
		t.Error("the link still works")
	}
}
