package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
)

// role is the least that an operation needs. The document states it; the service checks it.
type role string

const (
	anybody    role = "none"
	viewer          = role(access.Viewer)
	operator        = role(access.Operator)
	approver        = role(access.Approver)
	admin           = role(access.Admin)
	adminOfAll role = "admin of all clusters"
)

// RoleExtension is the key under which an operation of the document names its role.
const RoleExtension = "x-role"

const bearerScheme = "bearer"

// operation is a route, and what the document says of it. Its text may have `code`.
type operation struct {
	// request is a method and a path under the prefix, such as "GET /groups".
	id, request string
	tag         tag
	role        role
	summary     string
	description string
	// answer describes a success, whose status is 200 unless set.
	answer string
	status int
	// content is set for an answer that is not JSON.
	content map[string]*huma.MediaType
	// partly describes a 207, which has the same body as a success.
	partly string
	// refusals are those that have a cause of their own, beside the commonRefusals.
	refusals refusals
	// example is a body that could be sent.
	example string
	maxBody int64
}

// refusals are causes by status.
type refusals map[int]string

// route registers a handler that returns the service's errors as they are.
func route[In, Out any](s *server, op operation, handle func(context.Context, access.Principal, *In) (*Out, error)) {
	described := op.describe(schemaOf[Problem](s))
	huma.Register(s.huma, described, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, principalOf(ctx), in)
		if err != nil {
			return nil, s.problemFor(ctx, err)
		}
		return out, nil
	})
	if op.partly != "" {
		described.Responses["207"] = &huma.Response{Description: op.partly, Content: described.Responses["200"].Content}
	}
}

func (op operation) describe(problem *huma.Schema) huma.Operation {
	method, path, _ := strings.Cut(op.request, " ")
	status := cmp.Or(op.status, http.StatusOK)
	described := huma.Operation{
		OperationID: op.id, Method: method, Path: prefix + path, DefaultStatus: status, MaxBodyBytes: max(op.maxBody, maxBody),
		Tags: []string{op.tag.name}, Summary: op.summary, Description: op.description,
		Security: op.role.security(), Extensions: map[string]any{RoleExtension: string(op.role)},
		Responses: map[string]*huma.Response{strconv.Itoa(status): {Description: op.answer, Content: op.content}},
	}
	for _, common := range commonRefusals {
		if common.concerns(op) {
			described.Responses[strconv.Itoa(common.status)] = &huma.Response{Ref: "#/components/responses/" + common.name()}
		}
	}
	for status, cause := range op.refusals {
		described.Responses[strconv.Itoa(status)] = problemResponse(cause, problem)
	}
	if op.example != "" {
		described.RequestBody = &huma.RequestBody{Content: map[string]*huma.MediaType{jsonType: {Example: json.RawMessage(op.example)}}}
	}
	return described
}

func (r role) security() []map[string][]string {
	switch r {
	case anybody:
		return []map[string][]string{}
	case adminOfAll:
		r = admin
	}
	return []map[string][]string{{bearerScheme: {string(r)}}}
}

func schemaOf[T any](s *server) *huma.Schema {
	return s.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}

// sequence describes a stream of items as if it were a list, since OpenAPI 3.1 has no other way.
func sequence[Item any](s *server, mediaType string) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{mediaType: {Schema: &huma.Schema{Type: huma.TypeArray, Items: schemaOf[Item](s)}}}
}

// sheet describes a CSV file. Its example is the first row.
func sheet(columns []string) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{"text/csv": {Schema: &huma.Schema{Type: huma.TypeString}, Example: strings.Join(columns, ",")}}
}
