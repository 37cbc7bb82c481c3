// Package reference arranges the OpenAPI document for a person to read.
package reference

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/api"
)

// Reference is the whole document. Its prose may have `code`, and paragraphs.
type Reference struct {
	Introduction string
	// Token says how to get one.
	Token    string
	Chapters []Chapter
	// Refusals are those that many operations share.
	Refusals []Answer
	Objects  []Object
}

// Chapter is the operations of one tag.
type Chapter struct {
	Name, Description string
	Operations        []Operation
}

// Operation is one route.
type Operation struct {
	ID, Method, Path     string
	Summary, Description string
	// Role is empty if it needs no token.
	Role             string
	Parameters, Body []Field
	// Answers are its successes, and the refusals that have a cause of their own.
	Answers []Answer
	Curl    string
}

// Answer is one status.
type Answer struct {
	Status, Description string
	// MediaType is empty for JSON.
	MediaType string
	Type      Type
	// Columns are those of a CSV file.
	Columns []string
}

// Object is a named schema.
type Object struct {
	Name, Description string
	Fields            []Field
}

// Field is a property or a parameter.
type Field struct {
	Name, Description string
	Type              Type
	// In is where a parameter goes.
	In       string
	Required bool
	// Values are all that it can hold, if it is an enum.
	Values []string
}

// Type reads as Before, Object and After together. Object is the name of one, or empty.
type Type struct{ Before, Object, After string }

// Of arranges a document.
func Of(doc *huma.OpenAPI) Reference {
	a := arranger{Registry: doc.Components.Schemas, named: map[string]bool{}}
	r := Reference{Introduction: doc.Info.Description}
	for _, scheme := range doc.Components.SecuritySchemes {
		r.Token = scheme.Description
	}
	shared := map[string]*huma.Response{}
	for _, tag := range doc.Tags {
		chapter := Chapter{Name: tag.Name, Description: tag.Description}
		for _, op := range api.Operations(doc) {
			if op.Tags[0] != tag.Name {
				continue
			}
			chapter.Operations = append(chapter.Operations, a.operation(op))
			for status, response := range op.Responses {
				if response.Ref != "" {
					shared[status] = doc.Components.Responses[path.Base(response.Ref)]
				}
			}
		}
		r.Chapters = append(r.Chapters, chapter)
	}
	r.Refusals, r.Objects = a.answers(shared), a.objects()
	return r
}

type arranger struct {
	huma.Registry
	// named are the objects that something links to. Bodies and pages are spelt out in place instead.
	named map[string]bool
}

func (a arranger) operation(op *huma.Operation) Operation {
	shown := Operation{
		ID: op.OperationID, Method: op.Method, Path: op.Path, Summary: op.Summary, Description: op.Description,
		Answers: a.answers(op.Responses), Curl: curl(op),
	}
	if len(op.Security) > 0 {
		shown.Role = fmt.Sprint(op.Extensions[api.RoleExtension])
	}
	for _, p := range op.Parameters {
		field := a.field(p.Name, p.Schema)
		field.Description, field.In, field.Required = p.Description, p.In, p.Required
		shown.Parameters = append(shown.Parameters, field)
	}
	if op.RequestBody != nil {
		body := a.SchemaFromRef(op.RequestBody.Content[jsonType].Schema.Ref)
		shown.Body = a.fields(body)
		if len(body.AnyOf) > 0 {
			shown.Description += "\n\n" + body.Description
		}
	}
	return shown
}

const jsonType = "application/json"

func (a arranger) answers(responses map[string]*huma.Response) (all []Answer) {
	for _, status := range slices.Sorted(maps.Keys(responses)) {
		for mediaType, content := range responses[status].Content {
			answer := Answer{Status: status, Description: responses[status].Description, Type: a.typeOf(content.Schema)}
			if mediaType != jsonType && !strings.HasSuffix(mediaType, "+json") {
				answer.MediaType, answer.Type.Before = mediaType, "each "
			}
			if header, isSheet := content.Example.(string); isSheet {
				answer.Columns, answer.Type = strings.Split(header, ","), Type{}
			}
			all = append(all, answer)
		}
	}
	return all
}

// objects goes on until the fields that it has met link to no further one.
func (a arranger) objects() (all []Object) {
	for done := map[string]bool{}; len(done) < len(a.named); {
		for _, name := range slices.Collect(maps.Keys(a.named)) {
			if schema := a.Map()[name]; !done[name] {
				all, done[name] = append(all, Object{Name: name, Description: schema.Description, Fields: a.fields(schema)}), true
			}
		}
	}
	slices.SortFunc(all, func(x, y Object) int { return cmp.Compare(x.Name, y.Name) })
	return all
}

// fields puts the required ones first.
func (a arranger) fields(object *huma.Schema) (all []Field) {
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(object.Properties)), func(name string) bool { return slices.Contains(object.Required, name) })
	for i, name := range slices.Concat(object.Required, optional) {
		all = append(all, a.field(name, object.Properties[name]))
		all[i].Required = i < len(object.Required)
	}
	return all
}

func (a arranger) field(name string, schema *huma.Schema) Field {
	field := Field{Name: name, Description: schema.Description, Type: a.typeOf(schema)}
	for _, value := range schema.Enum {
		field.Values = append(field.Values, cmp.Or(fmt.Sprint(value), `""`))
	}
	return field
}

func (a arranger) typeOf(schema *huma.Schema) (t Type) {
	switch name := path.Base(schema.Ref); {
	case strings.HasSuffix(name, "List"):
		t = a.typeOf(a.Map()[name].Properties["items"].Items)
		t.Before = "page of "
	case schema.Ref != "":
		t.Object, a.named[name] = name, true
	case len(schema.OneOf) > 0:
		t = a.typeOf(schema.OneOf[0])
		t.After = " or " + schema.OneOf[1].Type
	case schema.Type == huma.TypeArray:
		t = a.typeOf(schema.Items)
		t.Before = "list of " + t.Before
	case schema.Format == "date-time":
		t.Before = "time"
	default:
		t.Before = schema.Type
	}
	return t
}
