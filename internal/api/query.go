package api

import (
	"errors"
	"maps"
	"net/http"
	"slices"
	"time"
)

// refuseRepeats stops a query of which huma would use only the first value.
func refuseRepeats(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		for _, name := range slices.Sorted(maps.Keys(query)) {
			if len(query[name]) > 1 {
				writeProblem(w, problem(http.StatusUnprocessableEntity, "query."+name+": given more than once; send one request for each value"))
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

// instant is a time in a query. Of a time.Time, huma's error quotes Go's layout.
type instant struct{ at time.Time }

func (i *instant) UnmarshalText(text []byte) error {
	if i.at.UnmarshalText(text) != nil {
		return errors.New("write an RFC 3339 time, such as 2025-03-01T00:00:00Z, with any + as %2B")
	}
	return nil
}
