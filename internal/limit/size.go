package limit

import (
	"fmt"
	"net/http"
	"net/url"
)

// longestAddress holds a provider's longest authorization code several times over.
const longestAddress = 16 << 10

// Address refuses a path and query that are too long, and a query of which net/url would
// drop a part in silence: that could be the filter that narrows it.
func Address(r *http.Request) error {
	if length := len(r.URL.EscapedPath()) + len(r.URL.RawQuery); length > longestAddress {
		return &Error{Status: http.StatusRequestURITooLong, Message: fmt.Sprintf("the address has %d bytes; shorten it to %d", length, longestAddress)}
	}
	if _, err := url.ParseQuery(r.URL.RawQuery); err != nil {
		return &Error{Status: http.StatusBadRequest, Message: "the query cannot be read; write a % in it as %25, and a ; as %3B"}
	}
	return nil
}
