package api

import (
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// Problem is what the document says of huma's errors: only the fields that noderoll sends.
type Problem struct {
	Title  string  `json:"title" doc:"The name of the status."`
	Status int     `json:"status" doc:"The HTTP status."`
	Detail string  `json:"detail" doc:"The cause, and what to do about it. It is enough to show."`
	Errors []Fault `json:"errors,omitempty" doc:"Each part of the request that could not be read. The detail names them too."`
}

// Fault is one part of a request that could not be read.
type Fault struct {
	Message  string `json:"message" doc:"What is wrong with it."`
	Location string `json:"location,omitempty" doc:"Where it is, such as body.reason or query.limit."`
}

// commonRefusal is one that many operations share.
type commonRefusal struct {
	status   int
	concerns func(operation) bool
	cause    string
}

func always(operation) bool        { return true }
func needsToken(op operation) bool { return op.role != anybody }
func takesBody(op operation) bool  { return op.example != "" }

var commonRefusals = []commonRefusal{
	{http.StatusBadRequest, always, "The body is not JSON, or the query cannot be read."},
	{http.StatusUnauthorized, needsToken, "The token is missing, unknown, lapsed, expired or revoked."},
	{http.StatusForbidden, always, "The token's role is too low. Or noderoll listens on loopback, and was called by another host name."},
	{http.StatusRequestTimeout, takesBody, "The body was sent too slowly."},
	{http.StatusRequestEntityTooLarge, takesBody, "The body is over 16 KiB, or over 1 MiB where it lists nodes or plans."},
	{http.StatusRequestURITooLong, always, "The path and query are over 16 KiB."},
	{http.StatusUnprocessableEntity, always, "A field or parameter is missing, wrong or unknown, or a parameter is repeated."},
	{http.StatusTooManyRequests, needsToken, "There are too many requests or open streams. `Retry-After` has the seconds to wait. Nothing has changed."},
	{http.StatusInternalServerError, needsToken, "A fault, whose cause is in noderoll's log."},
	{http.StatusServiceUnavailable, needsToken, "The database cannot be reached or is silent for 30 seconds, or a wait ran out. Try again."},
}

func (c commonRefusal) name() string { return strings.ReplaceAll(http.StatusText(c.status), " ", "") }

func (c commonRefusal) response(problem *huma.Schema) *huma.Response {
	response := problemResponse(c.cause, problem)
	switch c.status {
	case http.StatusUnauthorized:
		response.Headers = requiredHeader("WWW-Authenticate", huma.TypeString, "Asks for a bearer token.")
	case http.StatusTooManyRequests:
		response.Headers = requiredHeader("Retry-After", huma.TypeInteger, "The seconds to wait.")
	}
	return response
}

func requiredHeader(name, kind, description string) map[string]*huma.Header {
	return map[string]*huma.Header{name: {Description: description, Required: true, Schema: &huma.Schema{Type: kind}}}
}

func problemResponse(cause string, problem *huma.Schema) *huma.Response {
	return &huma.Response{Description: cause, Content: map[string]*huma.MediaType{problemType: {Schema: problem}}}
}

// Causes that several operations have.
const (
	noCluster = "There is no such cluster, or none that the caller may view."
	noRollout = "There is no such rollout, or none that the caller may view."
	noNode    = "There is no such rollout that the caller may view, or the instance is not in its plan."
)
