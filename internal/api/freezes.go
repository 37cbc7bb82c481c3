package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// FreezeRequest names a cluster, or all of them.
type FreezeRequest struct {
	Cluster string `json:"cluster,omitempty"`
	// All must be said, so that a script's unset variable does not unfreeze everything.
	All    bool   `json:"all,omitempty"`
	Reason string `json:"reason,omitempty"`
}

type freezeList = response[List[rollout.Freeze]]

func (s *server) freezeRoutes() {
	route(s, huma.Operation{OperationID: "list-freezes", Method: http.MethodGet, Path: "/freezes"}, s.listFreezes)
	s.switchRoute("freeze", s.svc.Freeze)
	s.switchRoute("unfreeze", s.svc.Unfreeze)
}

func (s *server) listFreezes(ctx context.Context, p access.Principal, _ *struct{}) (*freezeList, error) {
	freezes, err := s.svc.Freezes(ctx, p)
	return listOf(freezes, ""), err
}

// switchRoute answers with the freezes that are then in force.
func (s *server) switchRoute(name string, throw func(ctx context.Context, p access.Principal, cluster, reason string) error) {
	op := huma.Operation{OperationID: name, Method: http.MethodPost, Path: "/" + name}
	route(s, op, func(ctx context.Context, p access.Principal, in *struct{ Body FreezeRequest }) (*freezeList, error) {
		if in.Body.All == (in.Body.Cluster != "") {
			return nil, &service.Error{Kind: service.ErrInvalid, Message: `give either a cluster or "all": true`}
		}
		if err := throw(ctx, p, in.Body.Cluster, in.Body.Reason); err != nil {
			return nil, err
		}
		return s.listFreezes(ctx, p, nil)
	})
}
