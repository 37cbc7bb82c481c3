package web

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/api/reference"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/web/views"
)

// referenceContent is drawn once, since anybody may ask for it and it never changes.
var referenceContent = sync.OnceValue(func() templ.Component {
	var content bytes.Buffer
	err := views.ReferenceContent(reference.Of(api.Document())).Render(context.Background(), &content)
	return templ.Raw(content.String(), err)
})

func (s *server) referenceRoutes(router chi.Router) {
	router.Get(views.ReferencePath, s.open(s.reference))
}

// reference needs no session, like the document that it shows: a token may be all that its reader has.
func (s *server) reference(w http.ResponseWriter, r *http.Request) error {
	who, err := s.principal(r)
	if errors.Is(err, service.ErrUnauthenticated) {
		return render(w, r, http.StatusOK, views.PublicReference(signInThen(r), referenceContent()))
	}
	if err := s.auth.Admit(r, who, err); err != nil {
		return err
	}
	return s.show(func(*http.Request, access.Principal) (page, error) {
		return page{Frame: views.ReferenceFrame(), content: referenceContent()}, nil
	})(w, r, who)
}
