package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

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
	ID   int64 `path:"link" doc:"The link's number."`
	Body *CommandRequest
}

func (s *server) slackRoutes() {
	route(s, huma.Operation{OperationID: "list-slack-links", Method: http.MethodGet, Path: "/slack/links"}, s.listSlackLinks)
	route(s, huma.Operation{OperationID: "create-slack-code", Method: http.MethodPost, Path: "/slack/codes", DefaultStatus: http.StatusCreated}, s.createSlackCode)
	route(s, huma.Operation{OperationID: "remove-slack-link", Method: http.MethodPost, Path: "/slack/links/{link}/remove"}, s.removeSlackLink)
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
