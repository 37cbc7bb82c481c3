package web

import (
	"fmt"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

func (s *server) slackRoutes(router chi.Router) {
	s.livePage(router, views.SlackPath, s.slackLinks)
	router.Post("/slack/codes", s.signedIn(s.createSlackCode))
	router.Get("/slack/links/{link}/remove", s.signedIn(s.confirmSlackUnlink))
	router.Post("/slack/links/{link}/remove", s.signedIn(s.removeSlackLink))
}

func (s *server) slackLinks(r *http.Request, who access.Principal) (page, error) {
	accounts, typed := s.auth.Accounts(), r.URL.Query()
	found, err := accounts.SlackLinks(r.Context(), who, service.Paging{Cursor: typed.Get("cursor")})
	list := views.SlackList{
		Now: time.Now(), Who: who, Links: found.Items, Configured: accounts.UsesSlack(), Lapse: accounts.TokenLapse(), Paging: paging(views.SlackPath, typed, found.Next),
	}
	return page{
		Frame:   views.Frame{Title: "Slack", Section: views.SlackPath, Assets: []string{"accounts.css", "tokens.js"}, Above: views.SlackHeading(list)},
		content: views.SlackContent(list), live: true, personal: true,
	}, err
}

// createSlackCode answers with a dialog, as createToken does.
func (s *server) createSlackCode(w http.ResponseWriter, r *http.Request, who access.Principal) error {
	code, err := s.auth.Accounts().NewSlackCode(r.Context(), who)
	if err != nil {
		return err
	}
	return render(w, r, http.StatusOK, views.SlackCode(code, who))
}

func (s *server) confirmSlackUnlink(w http.ResponseWriter, r *http.Request, who access.Principal) error {
	id, err := numberIn(r, "link")
	if err != nil {
		return err
	}
	link, err := s.auth.Accounts().SlackLink(r.Context(), who, id)
	if err != nil {
		return err
	}
	return render(w, r, http.StatusOK, views.SlackUnlink(link))
}

func (s *server) removeSlackLink(w http.ResponseWriter, r *http.Request, who access.Principal) error {
	id, err := numberIn(r, "link")
	if err != nil {
		return err
	}
	link, err := s.auth.Accounts().RemoveSlackLink(r.Context(), who, id, r.PostForm.Get("reason"))
	if err == nil {
		say(w, http.StatusOK, fmt.Sprintf("The Slack user %s is unlinked.", link.User.Name))
	}
	return err
}
