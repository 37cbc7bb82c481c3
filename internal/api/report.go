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
	Cluster string  `query:"cluster"`
	Since   instant `query:"since"`
	Until   instant `query:"until"`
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
