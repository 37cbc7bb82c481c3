package api

import (
	"context"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
)

// Destination is a webhook or Slack, and how it is doing.
type Destination struct {
	Name          string    `json:"name" example:"webhook:pager" doc:"Its kind and its name in the configuration."`
	Condition     string    `json:"condition" enum:"unused,working,failing,disabled,removed" doc:"A disabled one has asked for no more. A removed one has left the configuration."`
	Pending       int       `json:"pending" doc:"Deliveries still to be made."`
	Failing       int       `json:"failing" doc:"Those of them that have failed before."`
	GivenUp       int       `json:"given_up" doc:"Deliveries that only a retry would send."`
	OldestPending time.Time `json:"oldest_pending_at,omitzero" doc:"When the oldest pending delivery was stored."`
	DeliveredAt   time.Time `json:"delivered_at,omitzero" doc:"When a delivery last went through."`
	HeldUntil     time.Time `json:"held_until,omitzero" doc:"The end of the time that the receiver asked for with Retry-After."`
	Error         string    `json:"error,omitempty" doc:"Why the latest attempt failed, if it did."`
}

// Delivery is one that has failed, and has not succeeded since.
type Delivery struct {
	ID          int64     `json:"id" doc:"The delivery's id."`
	Destination string    `json:"destination" example:"webhook:pager" doc:"Where it goes."`
	EventID     int64     `json:"event_id" doc:"The audit event that it tells of."`
	Action      string    `json:"action" example:"rollout.paused" doc:"That event's action."`
	Cluster     string    `json:"cluster,omitempty" doc:"That event's cluster."`
	RolloutID   int64     `json:"rollout_id,omitempty" doc:"That event's rollout."`
	Attempts    int       `json:"attempts" doc:"How often it has been tried."`
	Error       string    `json:"error" doc:"Why the latest attempt failed."`
	FailedAt    time.Time `json:"failed_at" doc:"When that was."`
	GivenUp     bool      `json:"given_up" doc:"Whether only a retry would send it."`
	NextTryAt   time.Time `json:"next_try_at,omitzero" doc:"Absent once it has been given up."`
}

// DeliveriesRequest names the destination whose deliveries are meant.
type DeliveriesRequest struct {
	Destination string `json:"destination" example:"webhook:pager" doc:"The destination's name."`
	Reason      string `json:"reason,omitempty" doc:"Why, for the audit log. It is plain text, with no control characters but tabs and line breaks."`
}

// DeliveryCount is how many deliveries a request changed.
type DeliveryCount struct {
	Deliveries int `json:"deliveries" doc:"How many were retried or discarded."`
}

type deliveryListInput struct {
	Destination string `query:"destination" doc:"Only those to this destination."`
	PageParams
}

type deliveryInput struct {
	ID   int64 `path:"delivery" example:"7" doc:"The delivery's id."`
	Body *CommandRequest
}

type deliveriesInput struct{ Body DeliveriesRequest }

func (s *server) deliveryRoutes() {
	const (
		noDestination = "There is no such destination."
		removed       = "The destination is no longer configured."
	)
	route(s, operation{
		id: "list-destinations", request: "GET /destinations", tag: deliveriesTag, role: adminOfAll,
		summary:     "List destinations",
		description: "Each webhook and Slack, and how its deliveries are going. Destinations come from the configuration file alone.",
		answer:      "The destinations.",
	}, s.listDestinations)
	route(s, operation{
		id: "list-deliveries", request: "GET /deliveries", tag: deliveriesTag, role: adminOfAll,
		summary:     "List failed deliveries",
		description: "Those that have failed and have not succeeded since, whether or not they have been given up.",
		answer:      "A page of deliveries, newest first.",
	}, s.listDeliveries)
	route(s, operation{
		id: "retry-delivery", request: "POST /deliveries/{delivery}/retry", tag: deliveriesTag, role: adminOfAll,
		summary:     "Retry a delivery",
		description: "Has it tried now. That also enables a destination that was disabled.",
		answer:      "How many were retried.",
		refusals:    refusals{404: "There is no such failed delivery.", 409: removed},
		example:     `{"reason": "the receiver is back"}`,
	}, s.retryDelivery)
	route(s, operation{
		id: "retry-deliveries", request: "POST /deliveries/retry", tag: deliveriesTag, role: adminOfAll,
		summary:     "Retry a destination's deliveries",
		description: "Has all that are outstanding tried now. That also enables a destination that was disabled.",
		answer:      "How many were retried.",
		refusals:    refusals{404: noDestination, 409: removed},
		example:     `{"destination": "webhook:pager", "reason": "the receiver is back"}`,
	}, s.retryDeliveries)
	route(s, operation{
		id: "discard-deliveries", request: "POST /deliveries/discard", tag: deliveriesTag, role: adminOfAll,
		summary:     "Discard a destination's deliveries",
		description: "Deletes those that were given up, or all of them if the destination has left the configuration.",
		answer:      "How many were discarded.",
		refusals:    refusals{404: noDestination},
		example:     `{"destination": "webhook:pager", "reason": "too old to matter"}`,
	}, s.discardDeliveries)
}

func (s *server) listDestinations(ctx context.Context, p access.Principal, in *WholeParams) (*response[List[Destination]], error) {
	all, err := s.svc.Destinations(ctx, p)
	if err != nil {
		return nil, err
	}
	return wholeOrCut(each(all, destinationOf), *in, func(d Destination) string { return d.Name })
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
