package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// PlanRequest may leave out the cluster if the token operates only one.
type PlanRequest struct {
	Cluster string `json:"cluster,omitempty"`
	// Nodes, if given, are the only ones to plan, outdated or not.
	Nodes  []string `json:"nodes,omitempty"`
	Reason string   `json:"reason,omitempty"`
}

type rolloutsInput struct {
	Cluster string `query:"cluster"`
	State   string `query:"state"`
	PageParams
}

type rolloutInput struct {
	ID int64 `path:"id"`
}

func (s *server) rolloutRoutes() {
	route(s, huma.Operation{OperationID: "list-rollouts", Method: http.MethodGet, Path: "/rollouts"}, s.listRollouts)
	route(s, huma.Operation{OperationID: "plan", Method: http.MethodPost, Path: "/rollouts", MaxBodyBytes: listBody}, s.plan)
	route(s, huma.Operation{OperationID: "get-rollout", Method: http.MethodGet, Path: "/rollouts/{id}"}, s.getRollout)
}

func (s *server) listRollouts(ctx context.Context, p access.Principal, in *rolloutsInput) (*response[List[Rollout]], error) {
	page, err := s.svc.Rollouts(ctx, p, service.RolloutQuery{Cluster: in.Cluster, State: rollout.State(in.State), Paging: in.paging()})
	return listOf(each(page.Items, s.brief), page.Next), err
}

func (s *server) plan(ctx context.Context, p access.Principal, in *struct{ Body *PlanRequest }) (*response[RolloutDetail], error) {
	request := orZero(in.Body)
	if request.Nodes != nil {
		return s.reply(ctx, p).with(s.svc.PlanNodes(ctx, p, request.Cluster, request.Nodes, request.Reason))
	}
	return s.reply(ctx, p).with(s.svc.Plan(ctx, p, request.Cluster, request.Reason))
}

func (s *server) getRollout(ctx context.Context, p access.Principal, in *rolloutInput) (*response[RolloutDetail], error) {
	return s.reply(ctx, p).with(s.svc.Rollout(ctx, p, in.ID))
}

// reply answers one request with a rollout.
type reply struct {
	*server
	forecastOf func(id int64) (*forecast.Forecast, error)
}

func (s *server) reply(ctx context.Context, p access.Principal) reply {
	return reply{s, func(id int64) (*forecast.Forecast, error) { return s.svc.Forecast(ctx, p, id) }}
}

func (a reply) with(r *rollout.Rollout, err error) (*response[RolloutDetail], error) {
	if err != nil {
		return nil, err
	}
	f, err := a.forecastOf(r.ID)
	return &response[RolloutDetail]{a.detail(r, f)}, err
}
