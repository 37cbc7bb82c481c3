package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/export"
	"github.com/noderoll/noderoll/internal/report"
	"github.com/noderoll/noderoll/internal/service"
)

type reportInput struct {
	Cluster string  `query:"cluster" doc:"Only this cluster."`
	Since   instant `query:"since" doc:"The period's beginning, which is included. By default the period has 30 days, and begins at a midnight in UTC."`
	Until   instant `query:"until" doc:"Its end, which is not included. It is now by default, and at the latest."`
}

func (s *server) reportRoutes() {
	route(s, operation{
		id: "get-report", request: "GET /report", tag: auditTag, role: viewer,
		summary:     "Get the patch report",
		description: "Which images were outdated in a period, for how long, and who approved their replacement.",
		answer:      "The report.",
	}, s.getReport)
	route(s, operation{
		id: "export-report", request: "GET /report.csv", tag: auditTag, role: viewer,
		summary:     "Export the patch report as CSV",
		description: "One file holds the whole report. Its first column says what each row is.",
		answer:      "UTF-8 with a byte-order mark. The first row names the columns.",
		content:     sheet(export.ReportColumns()),
	}, s.exportReport)
}

func (s *server) getReport(ctx context.Context, p access.Principal, in *reportInput) (*response[report.Report], error) {
	r, err := s.svc.Report(ctx, p, service.ReportQuery{Cluster: in.Cluster, Since: in.Since.at, Until: in.Until.at})
	return &response[report.Report]{r}, err
}

func (s *server) exportReport(ctx context.Context, p access.Principal, in *reportInput) (*huma.StreamResponse, error) {
	found, err := s.getReport(ctx, p, in)
	return &huma.StreamResponse{Body: func(call huma.Context) {
		_, w := humachi.Unwrap(call)
		export.Report(w, found.Body)
	}}, err
}
