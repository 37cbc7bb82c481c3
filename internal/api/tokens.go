package api

import (
	"context"
	"net/http"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
)

// Token is an API token, without its secret.
type Token struct {
	ID          int64              `json:"id" doc:"The token's id."`
	Name        string             `json:"name" doc:"What it is for."`
	Role        access.Role        `json:"role" doc:"The most that it may do."`
	Clusters    []string           `json:"clusters" doc:"The clusters to which it is limited."`
	AllClusters bool               `json:"all_clusters" doc:"Whether it is limited to none."`
	OwnerID     string             `json:"owner_id,omitempty" doc:"Its owner's id. Absent if it is ownerless."`
	Owner       string             `json:"owner,omitempty" doc:"Its owner's name."`
	ParentID    int64              `json:"parent_id,omitempty" doc:"The token with which it was made."`
	State       service.TokenState `json:"state" doc:"Whether it works."`
	Why         string             `json:"why,omitempty" doc:"What keeps it from working, unless it is active."`
	CreatedBy   string             `json:"created_by" doc:"Who made it."`
	CreatedAt   time.Time          `json:"created_at" doc:"When it was made."`
	ExpiresAt   time.Time          `json:"expires_at" doc:"When it ends for good."`
	LapsesAt    time.Time          `json:"lapses_at,omitzero" doc:"When it stops working, unless its owner signs in again."`
	LastUsedAt  time.Time          `json:"last_used_at,omitzero" doc:"When it was last used, to the minute."`
	Revoked     *Revocation        `json:"revoked,omitempty" doc:"Present once it has been revoked."`
}

// NewToken is the only answer that holds a token's secret.
type NewToken struct {
	Token
	Secret string `json:"token" doc:"The secret. No other answer has it."`
}

// TokenRequest describes a token to make. An empty list of clusters is refused: a script
// that found no cluster must not get them all.
type TokenRequest struct {
	Name      string      `json:"name,omitempty" needed:"true" doc:"What it is for, in up to 100 characters."`
	Role      access.Role `json:"role,omitempty" needed:"true" doc:"The most that it may do, within the caller's own role."`
	Clusters  []string    `json:"clusters,omitempty" minItems:"1" doc:"The clusters to limit it to. Leave it out for all that the caller has."`
	ExpiresIn string      `json:"expires_in,omitempty" doc:"How long it lasts, such as 12h or 7d. That is 90 days by default and 365 at most, and never longer than the token that makes it."`
	Reason    string      `json:"reason,omitempty" doc:"Why, for the audit log. It is plain text, with no control characters but tabs and line breaks."`
}

// Me is the caller.
type Me struct {
	audit.Actor
	Grants   []access.Grant `json:"grants" doc:"What the caller may do now."`
	Clusters []string       `json:"clusters" doc:"The configured clusters that the caller may view."`
	Token    Token          `json:"token" doc:"The token that was sent."`
}

type tokensInput struct {
	Search string `query:"search" doc:"Only those with this text in their name or their owner's."`
	Ended  bool   `query:"ended" doc:"List the expired and revoked ones too."`
	PageParams
}

type revokeTokenInput struct {
	ID   int64 `path:"token" example:"7" doc:"The token's id, not its secret."`
	Body *CommandRequest
}

func (s *server) tokenRoutes() {
	route(s, operation{
		id: "me", request: "GET /me", tag: accountsTag, role: viewer,
		summary:     "Get the caller",
		description: "Whom the token acts as, what it may do, and when it ends.",
		answer:      "The caller.",
	}, s.me)
	route(s, operation{
		id: "list-tokens", request: "GET /tokens", tag: accountsTag, role: viewer,
		summary:     "List tokens",
		description: "The calling token, those made with it, and for an admin all within its clusters.",
		answer:      "A page of tokens, newest first.",
	}, s.listTokens)
	route(s, operation{
		id: "create-token", request: "POST /tokens", tag: accountsTag, role: viewer, status: http.StatusCreated,
		summary:     "Make a token",
		description: "A person's token can make another with no more rights than its own. An ownerless one needs the admin role to do so.",
		answer:      "The token, with its secret this once.",
		refusals: refusals{
			403: "The new token would have more rights than the calling one or outlast it; or that one was itself made with a token, or is ownerless and no admin.",
			409: "There are too many tokens in force, or the owner must sign in again first.",
		},
		example: `{"name": "wallboard", "role": "viewer", "expires_in": "7d"}`,
	}, s.createToken)
	route(s, operation{
		id: "revoke-token", request: "POST /tokens/{token}/revoke", tag: accountsTag, role: viewer,
		summary:     "Revoke a token",
		description: "Ends it, and those that were made with it.",
		answer:      "The token.",
		refusals:    refusals{404: "There is no such token among those that the caller can list."},
		example:     `{"reason": "only a trial"}`,
	}, s.revokeToken)
}

func (s *server) me(ctx context.Context, p access.Principal, _ *struct{}) (*response[Me], error) {
	token, err := s.auth.Accounts().Token(ctx, p, p.TokenID)
	return &response[Me]{Me{Actor: p.Actor, Grants: p.Grants, Clusters: orEmpty(s.svc.Clusters(p)), Token: tokenOf(token)}}, err
}

func (s *server) listTokens(ctx context.Context, p access.Principal, in *tokensInput) (*response[List[Token]], error) {
	page, err := s.auth.Accounts().Tokens(ctx, p, service.TokenQuery{Search: in.Search, Ended: in.Ended, Paging: in.paging()})
	return listOf(each(page.Items, tokenOf), page.Next), err
}

func (s *server) createToken(ctx context.Context, p access.Principal, in *struct{ Body *TokenRequest }) (*response[NewToken], error) {
	asked := orZero(in.Body)
	token, secret, err := s.auth.Accounts().CreateToken(ctx, p, service.TokenRequest{
		Name: asked.Name, Role: asked.Role, Clusters: asked.Clusters, Lifetime: asked.ExpiresIn, Reason: asked.Reason,
	})
	return &response[NewToken]{NewToken{tokenOf(token), secret}}, err
}

func (s *server) revokeToken(ctx context.Context, p access.Principal, in *revokeTokenInput) (*response[Token], error) {
	token, err := s.auth.Accounts().RevokeToken(ctx, p, in.ID, orZero(in.Body).Reason)
	return &response[Token]{tokenOf(token)}, err
}

func tokenOf(t service.Token) Token {
	return Token{
		ID: t.ID, Name: t.Name, Role: t.Role, Clusters: orEmpty(t.Clusters), AllClusters: t.AllClusters,
		OwnerID: t.OwnerID, Owner: t.Owner, ParentID: t.ParentID, State: t.State, Why: t.Why, Revoked: (*Revocation)(t.Revoked),
		CreatedBy: t.CreatedBy, CreatedAt: t.CreatedAt, ExpiresAt: t.ExpiresAt, LapsesAt: t.LapsesAt, LastUsedAt: t.LastUsedAt,
	}
}
