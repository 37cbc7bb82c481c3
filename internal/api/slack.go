package api

import (
	"context"
	"net/http"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
)

// SlackLink says whom a Slack user acts as.
type SlackLink struct {
	ID         int64              `json:"id" doc:"The link's number."`
	TeamID     string             `json:"team_id" doc:"The Slack workspace."`
	UserID     string             `json:"user_id" doc:"The Slack user."`
	UserName   string             `json:"user_name" doc:"Their Slack name when they linked."`
	OwnerID    string             `json:"owner_id" doc:"The id of whom they act as."`
	Owner      string             `json:"owner" doc:"The name of whom they act as."`
	TokenID    int64              `json:"token_id,omitempty" doc:"The token that made the code. The link has its rights, and ends with it."`
	State      service.TokenState `json:"state" doc:"Whether it works."`
	Why        string             `json:"why,omitempty" doc:"What keeps it from working, unless it is active."`
	CreatedAt  time.Time          `json:"created_at" doc:"When it was linked."`
	EndsAt     time.Time          `json:"ends_at,omitzero" doc:"When an active link lapses or expires."`
	LastUsedAt time.Time          `json:"last_used_at,omitzero" doc:"Absent if it has never been used."`
}

// SlackCode links whoever types it into Slack.
type SlackCode struct {
	Code      string    `json:"code" doc:"A secret that works once."`
	Command   string    `json:"command" doc:"What to type into Slack."`
	ExpiresAt time.Time `json:"expires_at" doc:"When it stops working."`
}

type slackLinkInput struct {
	ID   int64 `path:"link" example:"7" doc:"The link's number."`
	Body *CommandRequest
}

func (s *server) slackRoutes() {
	route(s, operation{
		id: "list-slack-links", request: "GET /slack/links", tag: slackTag, role: viewer,
		summary:     "List Slack links",
		description: "Those that this token made, or everyone's for an admin of all clusters.",
		answer:      "A page of links.",
	}, s.listSlackLinks)
	route(s, operation{
		id: "create-slack-code", request: "POST /slack/codes", tag: slackTag, role: viewer, status: http.StatusCreated,
		summary: "Make a code that links a Slack user",
		description: "The code works once, for 10 minutes, and making another ends it. " +
			"Whoever types it into Slack acts with this token's rights for as long as the token works, so give it to nobody.",
		answer:   "The code, this once.",
		refusals: refusals{409: "Slack is not configured."},
	}, s.createSlackCode)
	route(s, operation{
		id: "remove-slack-link", request: "POST /slack/links/{link}/remove", tag: slackTag, role: viewer,
		summary:     "Remove a Slack link",
		description: "The Slack user can do nothing until they link again. Approvals that they gave stand.",
		answer:      "The link that was removed.",
		refusals:    refusals{403: "The caller has no such link, and is no admin of all clusters.", 404: "There is no such link."},
		example:     `{"reason": "changed teams"}`,
	}, s.removeSlackLink)
}

func (s *server) listSlackLinks(ctx context.Context, p access.Principal, in *struct{ PageParams }) (*response[List[SlackLink]], error) {
	page, err := s.auth.Accounts().SlackLinks(ctx, p, in.paging())
	return listOf(each(page.Items, slackLinkOf), page.Next), err
}

func (s *server) createSlackCode(ctx context.Context, p access.Principal, _ *struct{}) (*response[SlackCode], error) {
	code, err := s.auth.Accounts().NewSlackCode(ctx, p)
	return &response[SlackCode]{SlackCode{Code: code.Secret, Command: code.Command(), ExpiresAt: code.ExpiresAt}}, err
}

func (s *server) removeSlackLink(ctx context.Context, p access.Principal, in *slackLinkInput) (*response[SlackLink], error) {
	link, err := s.auth.Accounts().RemoveSlackLink(ctx, p, in.ID, orZero(in.Body).Reason)
	link.State, link.Why, link.EndsAt = service.TokenRevoked, "the Slack link has been removed", time.Time{}
	return &response[SlackLink]{slackLinkOf(link)}, err
}

func slackLinkOf(l service.SlackLink) SlackLink {
	return SlackLink{
		ID: l.ID, TeamID: l.User.TeamID, UserID: l.User.UserID, UserName: l.User.Name, OwnerID: l.OwnerID, Owner: l.Owner, TokenID: l.TokenID,
		State: l.State, Why: l.Why, CreatedAt: l.CreatedAt, EndsAt: l.EndsAt, LastUsedAt: l.LastUsedAt,
	}
}
