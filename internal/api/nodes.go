package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// OverrideRequest names one of a node's blockers or waits. The service requires
// every text field, once it has authorized the caller.
type OverrideRequest struct {
	Code    string `json:"code,omitempty"`
	Subject string `json:"subject,omitempty"`
	Reason  string `json:"reason,omitempty"`
	// Override is the offer as it was read. If it is given, no other is taken up.
	Override rollout.Offer `json:"override,omitzero"`
}

type nodeInput[Body CommandRequest | OverrideRequest] struct {
	ID         int64  `path:"id"`
	InstanceID string `path:"instance_id"`
	Body       *Body
}

func (s *server) nodeRoutes() {
	route(s, nodeOperation(rollout.Override), s.override)
	for _, verb := range []rollout.Verb{rollout.Skip, rollout.Retry} {
		route(s, nodeOperation(verb), func(ctx context.Context, p access.Principal, in *nodeInput[CommandRequest]) (*response[RolloutDetail], error) {
			return s.reply(ctx, p).with(s.svc.Do(ctx, p, in.ID, service.Command{Verb: verb, InstanceID: in.InstanceID, Reason: orZero(in.Body).Reason}))
		})
	}
}

func (s *server) override(ctx context.Context, p access.Principal, in *nodeInput[OverrideRequest]) (*response[RolloutDetail], error) {
	request := orZero(in.Body)
	return s.reply(ctx, p).with(s.svc.Do(ctx, p, in.ID, service.Command{
		Verb: rollout.Override, InstanceID: in.InstanceID, Code: request.Code, Subject: request.Subject, Reason: request.Reason,
		Shown: request.Override,
	}))
}

func nodeOperation(verb rollout.Verb) huma.Operation {
	return huma.Operation{OperationID: string(verb), Method: http.MethodPost, Path: "/rollouts/{id}/nodes/{instance_id}/" + string(verb)}
}
