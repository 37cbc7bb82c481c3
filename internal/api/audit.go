package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/export"
	"github.com/noderoll/noderoll/internal/service"
)

// AuditFilters are the query parameters that narrow the audit log.
type AuditFilters struct {
	Cluster  string  `query:"cluster" doc:"Only the events of this cluster."`
	Rollout  int64   `query:"rollout" minimum:"1" doc:"Only the events of this rollout."`
	Instance string  `query:"instance" doc:"Only the events that concern this instance id, its node or its pods."`
	Actor    string  `query:"actor" doc:"Only what was done by the actor with this name or id."`
	Action   string  `query:"action" doc:"A whole action or its leading parts, so pod.evict finds pod.evict.done."`
	Since    instant `query:"since" doc:"Only the events at or after this time, such as 2025-03-01T00:00:00Z."`
	Until    instant `query:"until" doc:"Only the events before this time."`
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

const aboutExports = "It has every match that had committed when it began, newest first, and counts as an open stream. " +
	"If it fails on the way, its last line says `INCOMPLETE` and the connection is broken."

func (s *server) auditRoutes() {
	route(s, operation{
		id: "list-audit", request: "GET /audit", tag: auditTag, role: viewer,
		summary:     "List audit events",
		description: "Sign-ins and changes to tokens and people belong to no cluster, and are shown only to those who may view every cluster.",
		answer:      "A page of events, newest first.",
	}, s.listAudit)
	route(s, operation{
		id: "export-audit-csv", request: "GET /audit.csv", tag: auditTag, role: viewer,
		summary:     "Export the audit log as CSV",
		description: "A file for spreadsheets, in whose cells no formula can begin. " + aboutExports,
		answer:      "UTF-8 with a byte-order mark. The first row names the columns.",
		content:     sheet(export.EventColumns()),
	}, s.exportAudit(export.CSV()))
	route(s, operation{
		id: "export-audit-jsonl", request: "GET /audit.jsonl", tag: auditTag, role: viewer,
		summary:     "Export the audit log as JSON Lines",
		description: "A file with the exact text, and all that it takes to check the hashes. " + aboutExports,
		answer:      "One JSON object on each line.",
		content:     sequence[export.Line](s, "application/x-ndjson"),
	}, s.exportAudit(export.JSONLines()))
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
