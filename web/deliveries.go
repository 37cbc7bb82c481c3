package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/notify"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

func (s *server) deliveryRoutes(router chi.Router) {
	s.livePage(router, "/deliveries", s.deliveries)
	router.Get("/deliveries/retry", s.signedIn(s.askAboutDestination(views.DeliveriesRetry)))
	router.Post("/deliveries/retry", s.signedIn(changeDeliveries(s.svc.RetryDeliveries, "Retrying %s.")))
	router.Get("/deliveries/discard", s.signedIn(s.askAboutDestination(views.DeliveriesDiscard)))
	router.Post("/deliveries/discard", s.signedIn(changeDeliveries(s.svc.DiscardDeliveries, "Discarded %s.")))
	router.Post("/deliveries/{delivery}/retry", s.signedIn(s.retryDelivery))
}

func (s *server) deliveries(r *http.Request, who access.Principal) (page, error) {
	destinations, err := s.svc.Destinations(r.Context(), who)
	if err != nil {
		return page{}, err
	}
	typed := r.URL.Query()
	q := service.DeliveryQuery{Destination: typed.Get("destination"), Paging: service.Paging{Cursor: typed.Get("cursor")}}
	found, err := s.svc.Deliveries(r.Context(), who, q)
	list := views.DeliveryList{
		Now: time.Now(), Destinations: destinations, Only: q.Destination, Deliveries: found.Items, Paging: paging("/deliveries", typed, found.Next),
	}
	frame := views.Frame{Title: "Deliveries", Section: "/deliveries", Assets: []string{"deliveries.css"}}
	return page{Frame: frame, content: views.DeliveriesContent(list), live: true}, err
}

// troubledDestinations are for the overview of those who may see them.
func (s *server) troubledDestinations(ctx context.Context, who access.Principal) ([]service.Destination, error) {
	if !who.CanEverywhere(access.Admin) {
		return nil, nil
	}
	all, err := s.svc.Destinations(ctx, who)
	return slices.DeleteFunc(all, func(d service.Destination) bool { return !d.Troubled() }), err
}

func (s *server) askAboutDestination(dialog func(service.Destination) templ.Component) personalHandler {
	return func(w http.ResponseWriter, r *http.Request, who access.Principal) error {
		d, err := s.svc.Destination(r.Context(), who, r.URL.Query().Get("destination"))
		if err != nil {
			return err
		}
		return render(w, r, http.StatusOK, dialog(d))
	}
}

func changeDeliveries(change func(context.Context, access.Principal, string, string) (int, error), done string) personalHandler {
	return func(w http.ResponseWriter, r *http.Request, who access.Principal) error {
		count, err := change(r.Context(), who, r.URL.Query().Get("destination"), r.PostForm.Get("reason"))
		if err == nil {
			say(w, http.StatusOK, fmt.Sprintf(done, notify.Count(count)))
		}
		return err
	}
}

func (s *server) retryDelivery(w http.ResponseWriter, r *http.Request, who access.Principal) error {
	id, err := numberIn(r, "delivery")
	if err != nil {
		return err
	}
	if _, err = s.svc.RetryDelivery(r.Context(), who, id, ""); err == nil {
		say(w, http.StatusOK, "Trying it now.")
	}
	return err
}
