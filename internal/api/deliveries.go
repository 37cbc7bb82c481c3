package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
)

// Destination is a webhook or Slack, and how it is doing.
type Destination struct {
	Name          string    `json:"name" example:"webhook:pager"`
	Condition     string    `json:"condition" enum:"unused,working,failing,disabled,removed" doc:"A disabled one has asked for no more. A removed one has left the configuration."`
	Pending       int       `json:"pending" doc:"Deliveries still to be made"`
	Failing       int       `json:"failing" doc:"Those of them that have failed before"`
	GivenUp       int       `json:"given_up" doc:"Deliveries that only a retry would send"`
	OldestPending time.Time `json:"oldest_pending_at,omitzero" doc:"When the oldest pending delivery was stored"`
	DeliveredAt   time.Time `json:"delivered_at,omitzero" doc:"When a delivery last went through"`
	HeldUntil     time.Time `json:"held_until,omitzero" doc:"The end of the time that the receiver asked for with Retry-After"`
	Error         string    `json:"error,omitempty" doc:"Why the latest attempt failed, if it did"`
}

// Delivery is one that has failed, and has not succeeded since.
type Delivery struct {
	ID          int64     `json:"id"`
	Destination string    `json:"destination" example:"webhook:pager"`
	EventID     int64     `json:"event_id" doc:"The audit event that it tells of"`
	Action      string    `json:"action" example:"rollout.paused"`
	Cluster     string    `json:"cluster,omitempty"`
	RolloutID   int64     `json:"rollout_id,omitempty"`
	Attempts    int       `json:"attempts"`
	Error       string    `json:"error" doc:"Why the latest attempt failed"`
	FailedAt    time.Time `json:"failed_at"`
	GivenUp     bool      `json:"given_up"`
	NextTryAt   time.Time `json:"next_try_at,omitzero" doc:"Absent once it has been given up"`
}

// DeliveriesRequest names the destination whose deliveries are meant.
type DeliveriesRequest struct {
	Destination string `json:"destination" example:"webhook:pager"`
	Reason      string `json:"reason,omitempty" doc:"Why, for the audit log"`
}

// DeliveryCount is how many deliveries a request changed.
type DeliveryCount struct {
	Deliveries int `json:"deliveries"`
}

type deliveryListInput struct {
	Destination string `query:"destination" doc:"Only those to this destination"`
	PageParams
}

type deliveryInput struct {
	ID   int64 `path:"delivery" doc:"The delivery's id"`
	Body *CommandRequest
}

type deliveriesInput struct{ Body DeliveriesRequest }

func (s *server) deliveryRoutes() {
	route(s, huma.Operation{OperationID: "list-destinations", Method: http.MethodGet, Path: "/destinations"}, s.listDestinations)
	route(s, huma.Operation{OperationID: "list-deliveries", Method: http.MethodGet, Path: "/deliveries"}, s.listDeliveries)
	route(s, huma.Operation{OperationID: "retry-delivery", Method: http.MethodPost, Path: "/deliveries/{delivery}/retry"}, s.retryDelivery)
	route(s, huma.Operation{OperationID: "retry-deliveries", Method: http.MethodPost, Path: "/deliveries/retry"}, s.retryDeliveries)
	route(s, huma.Operation{OperationID: "discard-deliveries", Method: http.MethodPost, Path: "/deliveries/discard"}, s.discardDeliveries)
}

func (s *server) listDestinations(ctx context.Context, p access.Principal, _ *struct{}) (*response[List[Destination]], error) {
	all, err := s.svc.Destinations(ctx, p)
	return listOf(each(all, destinationOf), ""), err
}

func (s *server) listDeliveries(ctx context.Context, p access.Principal, in *deliveryListInput) (*response[List[Delivery]], error) {
	page, err := s.svc.Deliveries(ctx, p, service.DeliveryQuery{Destination: in.Destination, Paging: in.paging()})
	return listOf(each(page.Items, deliveryOf), page.Next), err
}

func (s *server) retryDelivery(ctx context.Context, p access.Principal, in *deliveryInput) (*response[DeliveryCount], error) {
	count, err := s.svc.RetryDelivery(ctx, p, in.ID, orZero(in.Body).Reason)
	return &response[DeliveryCount]{DeliveryCount{count}}, err
}

func (s *server) retryDeliveries(ctx context.Context, p access.Principal, in *deliveriesInput) (*response[DeliveryCount], error) {
	count, err := s.svc.RetryDeliveries(ctx, p, in.Body.Destination, in.Body.Reason)
	return &response[DeliveryCount]{DeliveryCount{count}}, err
}

func (s *server) discardDeliveries(ctx context.Context, p access.Principal, in *deliveriesInput) (*response[DeliveryCount], error) {
	count, err := s.svc.DiscardDeliveries(ctx, p, in.Body.Destination, in.Body.Reason)
	return &response[DeliveryCount]{DeliveryCount{count}}, err
}

func destinationOf(d service.Destination) Destination {
	return Destination{
		Name: d.Name, Condition: string(d.Condition), Pending: d.Pending, Failing: d.Failing, GivenUp: d.GivenUp,
		OldestPending: d.OldestPending, DeliveredAt: d.DeliveredAt, HeldUntil: d.HeldUntil, Error: d.Failure,
	}
}

func deliveryOf(d service.Delivery) Delivery {
	return Delivery{
		ID: d.ID, Destination: d.Destination, EventID: d.Event.ID, Action: d.Event.Action, Cluster: d.Event.Cluster, RolloutID: d.Event.RolloutID,
		Attempts: d.Attempts, Error: d.Error, FailedAt: d.FailedAt, GivenUp: d.GivenUp(), NextTryAt: d.NextTry,
	}
}
