package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// Approval is one person's consent. LapsesAt is set until the rollout starts.
type Approval struct {
	rollout.Approval
	LapsesAt time.Time `json:"lapses_at,omitzero"`
}

// PlanRef names a plan as the approver read it.
type PlanRef struct {
	ID     int64  `json:"id"`
	Digest string `json:"plan_digest"`
}

// ApproveAllRequest approves several plans for one reason.
type ApproveAllRequest struct {
	Plans  []PlanRef `json:"plans"`
	Reason string    `json:"reason,omitempty"`
}

// Verdict has either the rollout as the approval left it, or the problem.
type Verdict struct {
	ID      int64            `json:"id"`
	Rollout *Rollout         `json:"rollout,omitempty"`
	Problem *huma.ErrorModel `json:"problem,omitempty"`
}

type verdictsOutput struct {
	Status int
	Body   List[Verdict]
}

func (s *server) approvalRoutes() {
	route(s, huma.Operation{OperationID: "approve-all", Method: http.MethodPost, Path: "/approvals", MaxBodyBytes: listBody}, s.approveAll)
}

// approveAll answers 200 only if every approval was taken.
func (s *server) approveAll(ctx context.Context, p access.Principal, in *struct{ Body ApproveAllRequest }) (*verdictsOutput, error) {
	plans := each(in.Body.Plans, func(plan PlanRef) service.PlanRef { return service.PlanRef(plan) })
	verdicts, err := s.svc.ApproveAll(ctx, p, plans, in.Body.Reason)
	out := &verdictsOutput{Status: http.StatusOK}
	out.Body.Items = each(verdicts, func(v service.Verdict) Verdict {
		if v.Err != nil {
			out.Status = http.StatusMultiStatus
			return Verdict{ID: v.ID, Problem: s.problemFor(ctx, v.Err)}
		}
		return Verdict{ID: v.ID, Rollout: new(s.brief(service.SynopsisOf(v.Rollout, nil)))}
	})
	return out, err
}

func approvalsOf(r *rollout.Rollout) []Approval {
	return each(r.Approvals, func(a rollout.Approval) Approval {
		if r.Unstarted() {
			return Approval{a, r.Lapses(a)}
		}
		return Approval{Approval: a}
	})
}
