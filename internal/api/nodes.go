package api

import (
	"context"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// OverrideRequest names one of a node's blockers or waits.
type OverrideRequest struct {
	Code     string        `json:"code,omitempty" needed:"true" doc:"The code of one of the blockers or waits of the node."`
	Subject  string        `json:"subject,omitempty" needed:"true" doc:"The subject of that blocker or wait."`
	Reason   string        `json:"reason,omitempty" needed:"true" doc:"Why, for the audit log. It is plain text, with no control characters but tabs and line breaks."`
	Override rollout.Offer `json:"override,omitzero" doc:"Its offer, as it was read. The request is then refused if the offer has changed, as when a StatefulSet's next pod has taken the name. Without this, the offer of the moment is taken up."`
}

// NodeParams name a node of a rollout.
type NodeParams struct {
	RolloutParam
	InstanceID string `path:"instance_id" example:"i-0123456789abcdef0" doc:"The node's EC2 instance id."`
}

type nodeInput[Body CommandRequest | OverrideRequest] struct {
	NodeParams
	ViewParam
	Body *Body
}

var nodeVerbs = []rollout.Verb{rollout.Skip, rollout.Retry, rollout.Override}

func (s *server) nodeRoutes() {
	s.nodeRoute(rollout.Skip, operation{
		summary: "Skip a node",
		description: "Leaves a node of an approved, running or paused rollout in service, and withdraws its overrides. " +
			"Skipping the last node that is left ends the rollout.",
		refusals: refusals{409: "The state of the rollout or the node does not allow it. Nothing has changed."},
		example:  `{"reason": "asking its owner"}`,
	})
	s.nodeRoute(rollout.Retry, operation{
		summary:     "Retry a node",
		description: "Queues a held or skipped node again.",
		refusals:    refusals{409: "The state of the rollout or the node does not allow it, or the cluster is no longer configured. Nothing has changed."},
		example:     `{"reason": "its budget is mended"}`,
	})
	route(s, commandOperation(rollout.Override, operation{
		summary:     "Override a safeguard",
		description: "Sets aside one blocker or wait that has an `override`. That holds for the one pod, by UID, or for the one node or volume.",
		refusals: refusals{409: "The blocker or wait has gone, or offers no override or another one; " +
			"the state of the rollout or the node does not allow it; or the cluster is no longer configured. Nothing has changed."},
		example: `{"code": "bare_pod", "subject": "pod shop/debug", "reason": "its owner agreed"}`,
	}), s.override)
}

func (s *server) nodeRoute(verb rollout.Verb, op operation) {
	route(s, commandOperation(verb, op), func(ctx context.Context, p access.Principal, in *nodeInput[CommandRequest]) (*response[RolloutDetail], error) {
		return s.reply(ctx, p, in.ViewParam)(s.svc.Do(ctx, p, in.ID, service.Command{Verb: verb, InstanceID: in.InstanceID, Reason: orZero(in.Body).Reason}))
	})
}

func (s *server) override(ctx context.Context, p access.Principal, in *nodeInput[OverrideRequest]) (*response[RolloutDetail], error) {
	request := orZero(in.Body)
	return s.reply(ctx, p, in.ViewParam)(s.svc.Do(ctx, p, in.ID, service.Command{
		Verb: rollout.Override, InstanceID: in.InstanceID, Code: request.Code, Subject: request.Subject, Reason: request.Reason,
		Shown: request.Override,
	}))
}
