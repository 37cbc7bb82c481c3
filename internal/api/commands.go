package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// ApproveRequest names the plan that the approver read.
type ApproveRequest struct {
	// The service requires it, once it has authorized the caller.
	Digest string `json:"plan_digest,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// CommandRequest is the body of reject, pause, resume, abort, skip and retry.
type CommandRequest struct {
	Reason string `json:"reason,omitempty"`
}

type commandInput[Body ApproveRequest | CommandRequest] struct {
	ID   int64 `path:"id"`
	Body *Body
}

func (s *server) commandRoutes() {
	route(s, commandOperation(rollout.Approve), s.approve)
	for _, verb := range []rollout.Verb{rollout.Reject, rollout.Pause, rollout.Resume, rollout.Abort} {
		route(s, commandOperation(verb), func(ctx context.Context, p access.Principal, in *commandInput[CommandRequest]) (*response[RolloutDetail], error) {
			return s.reply(ctx, p).with(s.svc.Do(ctx, p, in.ID, service.Command{Verb: verb, Reason: orZero(in.Body).Reason}))
		})
	}
}

func (s *server) approve(ctx context.Context, p access.Principal, in *commandInput[ApproveRequest]) (*response[RolloutDetail], error) {
	request := orZero(in.Body)
	return s.reply(ctx, p).with(s.svc.Do(ctx, p, in.ID, service.Command{Verb: rollout.Approve, Digest: request.Digest, Reason: request.Reason}))
}

func commandOperation(verb rollout.Verb) huma.Operation {
	return huma.Operation{OperationID: string(verb), Method: http.MethodPost, Path: "/rollouts/{id}/" + string(verb)}
}
