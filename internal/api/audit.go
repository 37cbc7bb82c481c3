package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/service"
)

type auditInput struct {
	Cluster string  `query:"cluster"`
	Rollout int64   `query:"rollout" minimum:"1"`
	Actor   string  `query:"actor"`
	Action  string  `query:"action"`
	Since   instant `query:"since"`
	Until   instant `query:"until"`
	PageParams
}

func (s *server) auditRoutes() {
	route(s, huma.Operation{OperationID: "list-audit", Method: http.MethodGet, Path: "/audit"}, s.listAudit)
	route(s, huma.Operation{OperationID: "stream-events", Method: http.MethodGet, Path: "/rollouts/{id}/events"}, s.streamEvents)
}

func (s *server) listAudit(ctx context.Context, p access.Principal, in *auditInput) (*response[List[audit.Event]], error) {
	page, err := s.svc.Audit(ctx, p, service.AuditQuery{
		Cluster: in.Cluster, RolloutID: in.Rollout, Actor: in.Actor, Action: in.Action, Since: in.Since.at, Until: in.Until.at, Paging: in.paging(),
	})
	return listOf(page.Items, page.Next), err
}
