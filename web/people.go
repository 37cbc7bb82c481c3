package web

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

func (s *server) peopleRoutes(router chi.Router) {
	accounts := s.auth.Accounts()
	s.livePage(router, "/people", s.people)
	router.Get("/people/{person}/revoke", s.signedIn(s.askAboutPerson(views.PersonRevocation)))
	router.Post("/people/{person}/revoke", s.signedIn(changePerson(accounts.RevokePerson, "Revoked %s everywhere.")))
	router.Get("/people/{person}/restore", s.signedIn(s.askAboutPerson(views.PersonRestoration)))
	router.Post("/people/{person}/restore", s.signedIn(changePerson(accounts.RestorePerson, "%s can sign in again.")))
}

func (s *server) people(r *http.Request, who access.Principal) (page, error) {
	typed := r.URL.Query()
	q := service.PersonQuery{Search: typed.Get("search"), Paging: service.Paging{Cursor: typed.Get("cursor")}}
	found, err := s.auth.Accounts().People(r.Context(), who, q)
	list := views.PersonList{Now: time.Now(), Who: who, Search: q.Search, People: found.Items, Paging: paging("/people", typed, found.Next)}
	return page{
		Frame:   views.Frame{Title: "People", Section: "/people", Assets: []string{"accounts.css"}, Above: views.PeopleHeading(q.Search)},
		content: views.PeopleContent(list), live: true, personal: true,
	}, err
}

func (s *server) askAboutPerson(dialog func(service.Person) templ.Component) personalHandler {
	return func(w http.ResponseWriter, r *http.Request, who access.Principal) error {
		number, err := numberIn(r, "person")
		if err != nil {
			return err
		}
		person, err := s.auth.Accounts().Person(r.Context(), who, number)
		if err != nil {
			return err
		}
		return render(w, r, http.StatusOK, dialog(person))
	}
}

func changePerson(change func(context.Context, access.Principal, int64, string) (service.Person, error), done string) personalHandler {
	return func(w http.ResponseWriter, r *http.Request, who access.Principal) error {
		number, err := numberIn(r, "person")
		if err != nil {
			return err
		}
		person, err := change(r.Context(), who, number, r.PostForm.Get("reason"))
		if err == nil {
			say(w, http.StatusOK, fmt.Sprintf(done, person.Name))
		}
		return err
	}
}
