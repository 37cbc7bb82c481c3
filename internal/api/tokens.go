package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
)

// Token is an API token, without its secret.
type Token struct {
	ID          int64              `json:"id"`
	Name        string             `json:"name"`
	Role        access.Role        `json:"role"`
	Clusters    []string           `json:"clusters"`
	AllClusters bool               `json:"all_clusters"`
	OwnerID     string             `json:"owner_id,omitempty"`
	Owner       string             `json:"owner,omitempty"`
	ParentID    int64              `json:"parent_id,omitempty"`
	State       service.TokenState `json:"state"`
	Why         string             `json:"why,omitempty"`
	CreatedBy   string             `json:"created_by"`
	CreatedAt   time.Time          `json:"created_at"`
	ExpiresAt   time.Time          `json:"expires_at"`
	LapsesAt    time.Time          `json:"lapses_at,omitzero"`
	LastUsedAt  time.Time          `json:"last_used_at,omitzero"`
	Revoked     *Revocation        `json:"revoked,omitempty"`
}

// NewToken is the only answer that holds a token's secret.
type NewToken struct {
	Token
	Secret string `json:"token"`
}

// TokenRequest describes a token to make. The service requires its name and role, once it
// has authorized the caller.
type TokenRequest struct {
	Name string      `json:"name,omitempty"`
	Role access.Role `json:"role,omitempty"`
	// An empty list is refused: a script that found no cluster must not get them all.
	Clusters  []string `json:"clusters,omitempty" minItems:"1"`
	ExpiresIn string   `json:"expires_in,omitempty"`
	Reason    string   `json:"reason,omitempty"`
}

// Me is the caller.
type Me struct {
	audit.Actor
	Grants []access.Grant `json:"grants"`
	// Clusters are the configured ones that it may view.
	Clusters []string `json:"clusters"`
	Token    Token    `json:"token"`
}

type tokensInput struct {
	Search string `query:"search"`
	Ended  bool   `query:"ended"`
	PageParams
}

type revokeTokenInput struct {
	ID   int64 `path:"token"`
	Body *CommandRequest
}

func (s *server) tokenRoutes() {
	route(s, huma.Operation{OperationID: "me", Method: http.MethodGet, Path: "/me"}, s.me)
	route(s, huma.Operation{OperationID: "list-tokens", Method: http.MethodGet, Path: "/tokens"}, s.listTokens)
	route(s, huma.Operation{OperationID: "create-token", Method: http.MethodPost, Path: "/tokens", DefaultStatus: http.StatusCreated}, s.createToken)
	route(s, huma.Operation{OperationID: "revoke-token", Method: http.MethodPost, Path: "/tokens/{token}/revoke"}, s.revokeToken)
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
