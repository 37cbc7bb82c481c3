package api

import (
	"bytes"
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
)

// listBody holds the names of every node of a large cluster.
const listBody = 1 << 20

// EditRequest is a change to a plan. What it leaves out stays as it is.
type EditRequest struct {
	Groups      []string `json:"groups,omitempty"`
	LeaveOut    []string `json:"leave_out,omitempty"`
	Add         []string `json:"add,omitempty"`
	MaxSurge    Surge    `json:"max_surge,omitempty"`
	MaxInFlight int      `json:"max_in_flight,omitempty" minimum:"1"`
	Reason      string   `json:"reason,omitempty"`
}

// Surge is a number of nodes or a percentage, quoted or not.
type Surge string

// Schema implements huma.SchemaProvider.
func (Surge) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeInteger}}}
}

// UnmarshalJSON implements json.Unmarshaler.
func (s *Surge) UnmarshalJSON(data []byte) error {
	*s = Surge(bytes.Trim(data, `"`))
	return nil
}

type editInput struct {
	ID   int64 `path:"id"`
	Body *EditRequest
}

func (s *server) editRoutes() {
	route(s, huma.Operation{OperationID: "edit", Method: http.MethodPost, Path: "/rollouts/{id}/edit", MaxBodyBytes: listBody}, s.edit)
}

func (s *server) edit(ctx context.Context, p access.Principal, in *editInput) (*response[RolloutDetail], error) {
	request := orZero(in.Body)
	e := rollout.Edit{Groups: request.Groups, LeaveOut: request.LeaveOut, Add: request.Add}
	if e.MaxInFlight = request.MaxInFlight; request.MaxSurge != "" {
		if err := e.MaxSurge.UnmarshalText([]byte(request.MaxSurge)); err != nil {
			return nil, &service.Error{Kind: service.ErrInvalid, Message: "max_surge: " + err.Error()}
		}
	}
	return s.reply(ctx, p).with(s.svc.Edit(ctx, p, in.ID, e, request.Reason))
}
