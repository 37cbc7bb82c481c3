package web

import (
	"net/http"
	"net/url"

	"github.com/a-h/templ"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/web/views"
)

// page is what a loader found, ready to draw.
type page struct {
	views.Frame
	content templ.Component
	// live is set if the page has a stream.
	live bool
	// cluster is the one whose changes and freezes concern the page, or empty for all.
	cluster string
	// personal is set if the content depends on who is looking, beyond their roles. A
	// stream keeps the answer of its first load.
	personal bool
	// status is 200 unless set.
	status int
}

// loader reads what a page shows, for the page itself and for each update.
type loader func(*http.Request, access.Principal) (page, error)

func (s *server) show(load loader) personalHandler {
	return func(w http.ResponseWriter, r *http.Request, who access.Principal) error {
		p, err := load(r, who)
		if err != nil {
			return err
		}
		p.Who = who
		if p.Banner, err = s.banner(r.Context(), who, p.cluster); err != nil {
			return err
		}
		if p.live {
			p.Stream = streamPrefix + r.URL.RequestURI()
		}
		return render(w, r, max(p.status, http.StatusOK), views.Page(p.Frame, p.content))
	}
}

// paging links to the first and the next page of a list, keeping its filters.
func paging(path string, typed url.Values, next string) views.Paging {
	var links views.Paging
	filters := url.Values{}
	for name := range typed {
		if name != "cursor" && typed.Get(name) != "" {
			filters.Set(name, typed.Get(name))
		}
	}
	if typed.Get("cursor") != "" {
		links.Newest = path + "?" + filters.Encode()
	}
	if next != "" {
		filters.Set("cursor", next)
		links.Older = path + "?" + filters.Encode()
	}
	return links
}
