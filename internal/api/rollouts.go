package api

import (
	"context"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/forecast"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// PlanRequest may leave out the cluster if the token operates only one.
type PlanRequest struct {
	Cluster string   `json:"cluster,omitempty" doc:"It may be left out if the token operates only one."`
	Nodes   []string `json:"nodes,omitempty" doc:"If given, the only nodes to plan, outdated or not, by name or instance id."`
	Reason  string   `json:"reason,omitempty" doc:"Why, for the audit log. It is plain text, with no control characters but tabs and line breaks."`
}

type rolloutsInput struct {
	Cluster string `query:"cluster" doc:"Only the rollouts of this cluster."`
	State   string `query:"state" doc:"Only the rollouts in this state."`
	PageParams
}

// RolloutParam names a rollout.
type RolloutParam struct {
	ID int64 `path:"id" example:"42" doc:"The rollout's id."`
}

// ViewParam says how much of a rollout an answer has.
type ViewParam struct {
	View string `query:"view" enum:"full,brief" default:"full" doc:"The brief view stays small however many nodes there are. It has only the nodes in flight and the first 100 blockers, and the lists of its forecast are empty but for the caveats."`
}

type rolloutInput struct {
	RolloutParam
	ViewParam
}

type planInput struct {
	ViewParam
	Body *PlanRequest
}

func (s *server) rolloutRoutes() {
	route(s, operation{
		id: "list-rollouts", request: "GET /rollouts", tag: rolloutsTag, role: viewer,
		summary:     "List rollouts",
		description: "This includes those of clusters that are no longer configured.",
		answer:      "A page of rollouts, newest first.",
	}, s.listRollouts)
	route(s, operation{
		id: "plan", request: "POST /rollouts", tag: rolloutsTag, role: operator, maxBody: listBody,
		summary: "Ask for a plan",
		description: "Scans first, and also plans targets that were rejected or aborted. " +
			"It waits up to 30 seconds for the scan; after a 503 the request still stands.",
		answer:   "The cluster's open plan.",
		refusals: refusals{404: noCluster, 409: "There is no plan, and the detail says why."},
		example:  `{"cluster": "my-cluster", "reason": "monthly patch"}`,
	}, s.plan)
	route(s, operation{
		id: "get-rollout", request: "GET /rollouts/{id}", tag: rolloutsTag, role: viewer,
		summary:     "Get a rollout",
		description: "The plan, its forecast and its progress. To poll a large one, ask for `?view=brief`.",
		answer:      "The rollout.",
		refusals:    refusals{404: noRollout},
	}, s.getRollout)
}

func (s *server) listRollouts(ctx context.Context, p access.Principal, in *rolloutsInput) (*response[List[Rollout]], error) {
	page, err := s.svc.Rollouts(ctx, p, service.RolloutQuery{Cluster: in.Cluster, State: rollout.State(in.State), Paging: in.paging()})
	return listOf(each(page.Items, s.brief), page.Next), err
}

func (s *server) plan(ctx context.Context, p access.Principal, in *planInput) (*response[RolloutDetail], error) {
	request, reply := orZero(in.Body), s.reply(ctx, p, in.ViewParam)
	if request.Nodes != nil {
		return reply(s.svc.PlanNodes(ctx, p, request.Cluster, request.Nodes, request.Reason))
	}
	return reply(s.svc.Plan(ctx, p, request.Cluster, request.Reason))
}

func (s *server) getRollout(ctx context.Context, p access.Principal, in *rolloutInput) (*response[RolloutDetail], error) {
	return s.reply(ctx, p, in.ViewParam)(s.svc.Rollout(ctx, p, in.ID))
}

// reading is a rollout and what is shown with it. The forecast may be nil.
type reading struct {
	rollout  *rollout.Rollout
	forecast *forecast.Forecast
	refusals map[rollout.Verb]string
}

func (s *server) read(ctx context.Context, p access.Principal, r *rollout.Rollout) (read reading, err error) {
	read.rollout = r
	if read.forecast, err = s.svc.Forecast(ctx, p, r.ID); err == nil {
		read.refusals, err = s.svc.Refusals(ctx, p, r)
	}
	return read, err
}

// reply makes an answer of what the service returns.
func (s *server) reply(ctx context.Context, p access.Principal, asked ViewParam) func(*rollout.Rollout, error) (*response[RolloutDetail], error) {
	return func(r *rollout.Rollout, err error) (*response[RolloutDetail], error) {
		if err != nil {
			return nil, err
		}
		read, err := s.read(ctx, p, r)
		detail := s.detail(read)
		if asked.View == "brief" {
			detail.shorten()
		}
		return &response[RolloutDetail]{detail}, err
	}
}
