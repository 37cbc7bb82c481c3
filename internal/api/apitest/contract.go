// Package apitest holds the API's answers to its OpenAPI document. It reads the document as
// JSON and with a validator other than huma's, as a client would.
package apitest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/noderoll/noderoll/internal/api"
)

const documentURL = "urn:noderoll:openapi"

type document struct {
	Paths      map[string]map[string]operation `json:"paths"`
	Components struct {
		Responses map[string]response `json:"responses"`
	} `json:"components"`
}

type operation struct {
	ID        string              `json:"operationId"`
	Responses map[string]response `json:"responses"`
	// pointer is where it is in the document, and request matches a method and a path.
	pointer string
	request *regexp.Regexp
}

type response struct {
	Ref     string `json:"$ref"`
	Headers map[string]struct {
		Required bool `json:"required"`
	} `json:"headers"`
	Content map[string]struct {
		Example json.RawMessage `json:"example"`
	} `json:"content"`
}

// contract is the document, ready to check against.
type contract struct {
	document
	operations []operation
	mu         sync.Mutex
	compiler   *jsonschema.Compiler
}

var loadContract = sync.OnceValues(func() (*contract, error) {
	text, err := json.Marshal(api.Document())
	if err != nil {
		return nil, err
	}
	c := &contract{compiler: jsonschema.NewCompiler()}
	if err := json.Unmarshal(text, &c.document); err != nil {
		return nil, err
	}
	parameter := regexp.MustCompile(`\\\{\w+\\\}`)
	for path, methods := range c.Paths {
		for method, op := range methods {
			op.pointer = pointer("paths", path, method)
			op.request = regexp.MustCompile("^" + strings.ToUpper(method) + " " + parameter.ReplaceAllString(regexp.QuoteMeta(path), "[^/]+") + "$")
			c.operations = append(c.operations, op)
		}
	}
	whole, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	c.compiler.DefaultDraft(jsonschema.Draft2020)
	c.compiler.AssertFormat()
	return c, c.compiler.AddResource(documentURL, whole)
})

func pointer(keys ...string) (joined string) {
	for _, key := range keys {
		joined += "/" + url.PathEscape(strings.NewReplacer("~", "~0", "/", "~1").Replace(key))
	}
	return joined
}

func (c *contract) operationFor(method, path string) (op operation, found bool) {
	if i := slices.IndexFunc(c.operations, func(op operation) bool { return op.request.MatchString(method + " " + path) }); i >= 0 {
		return c.operations[i], true
	}
	return op, false
}

// responseFor returns a declared response, and where it is in the document.
func (c *contract) responseFor(op operation, status int) (r response, at string, err error) {
	r, found := op.Responses[strconv.Itoa(status)]
	if !found {
		return r, "", fmt.Errorf("%s does not declare that status", op.ID)
	}
	if name, shared := strings.CutPrefix(r.Ref, "#/components/responses/"); shared {
		return c.Components.Responses[name], r.Ref[1:], nil
	}
	return r, op.pointer + pointer("responses", strconv.Itoa(status)), nil
}

// validate checks JSON against the schema at a place in the document.
func (c *contract) validate(at string, text []byte) error {
	c.mu.Lock()
	schema, err := c.compiler.Compile(documentURL + "#" + at)
	c.mu.Unlock()
	if err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}
