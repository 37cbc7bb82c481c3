package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/export"
	"github.com/noderoll/noderoll/internal/service"
)

// AuditFilters are the query parameters that narrow the audit log.
type AuditFilters struct {
	Cluster  string  `query:"cluster"`
	Rollout  int64   `query:"rollout" minimum:"1"`
	Instance string  `query:"instance"`
	Actor    string  `query:"actor"`
	Action   string  `query:"action"`
	Since    instant `query:"since"`
	Until    instant `query:"until"`
}

func (f AuditFilters) query(paging service.Paging) service.AuditQuery {
	return service.AuditQuery{
		Cluster: f.Cluster, RolloutID: f.Rollout, InstanceID: f.Instance, Actor: f.Actor, Action: f.Action, Since: f.Since.at, Until: f.Until.at, Paging: paging,
	}
}

type auditInput struct {
	AuditFilters
	PageParams
}

func (s *server) auditRoutes() {
	route(s, huma.Operation{OperationID: "list-audit", Method: http.MethodGet, Path: "/audit"}, s.listAudit)
	for _, format := range export.Formats() {
		id := "export-audit-" + strings.TrimPrefix(format.Extension, ".")
		route(s, huma.Operation{OperationID: id, Method: http.MethodGet, Path: "/audit" + format.Extension}, s.exportAudit(format))
	}
	route(s, huma.Operation{OperationID: "get-report", Method: http.MethodGet, Path: "/report"}, s.getReport)
	route(s, huma.Operation{OperationID: "export-report", Method: http.MethodGet, Path: "/report.csv"}, s.exportReport)
	route(s, huma.Operation{OperationID: "stream-events", Method: http.MethodGet, Path: "/rollouts/{id}/events"}, s.streamEvents)
}

func (s *server) listAudit(ctx context.Context, p access.Principal, in *auditInput) (*response[List[audit.Event]], error) {
	page, err := s.svc.Audit(ctx, p, in.query(in.paging()))
	return listOf(page.Items, page.Next), err
}

func (s *server) exportAudit(format export.Format) func(context.Context, access.Principal, *AuditFilters) (*huma.StreamResponse, error) {
	return func(ctx context.Context, p access.Principal, in *AuditFilters) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(call huma.Context) {
			r, w := humachi.Unwrap(call)
			closed, err := s.auth.AdmitStream(p)
			if err != nil {
				s.refuse(w, r, err)
				return
			}
			defer closed()
			batches := s.svc.ExportAudit(ctx, p, in.query(service.Paging{}), func() (access.Principal, error) { return s.bearer(r) })
			failed := func(err error) { s.log.WarnContext(ctx, "an export was broken off", "error", err) }
			if err := export.Events(w, format, batches, failed); err != nil {
				s.refuse(w, r, err)
			}
		}}, nil
	}
}
