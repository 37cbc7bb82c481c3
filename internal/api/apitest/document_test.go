package apitest

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/pb33f/libopenapi"
	"github.com/pb33f/libopenapi/datamodel"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/noderoll/noderoll/internal/api"
)

// faultsIn checks a document against the OpenAPI 3.1 schema, and resolves its references.
func faultsIn(t *testing.T, text string) (faults []string) {
	t.Helper()
	doc, err := libopenapi.NewDocument([]byte(text))
	if err != nil || doc.GetVersion() != "3.1.0" {
		t.Fatal("not OpenAPI 3.1:", err)
	}
	if _, err := doc.BuildV3Model(); err != nil {
		faults = append(faults, err.Error())
	}
	rules, err := jsonschema.UnmarshalJSON(strings.NewReader(datamodel.OpenAPI31SchemaData))
	compiler := jsonschema.NewCompiler()
	if err := cmp.Or(err, compiler.AddResource("urn:openapi", rules)); err != nil {
		t.Fatal(err)
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err := cmp.Or(err, compiler.MustCompile("urn:openapi").Validate(value)); err != nil {
		faults = append(faults, err.Error())
	}
	return faults
}

func TestTheDocumentIsValidOpenAPI(t *testing.T) {
	t.Parallel()
	text, err := json.Marshal(api.Document())
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range faultsIn(t, string(text)) {
		t.Error(fault)
	}
	for right, wrong := range map[string]string{`"in":"query"`: `"in":"body"`, `schemas/Tally"`: `schemas/Nothing"`} {
		if len(faultsIn(t, strings.Replace(string(text), right, wrong, 1))) == 0 {
			t.Errorf("%s passes too", wrong)
		}
	}
}

func TestEveryOperationIsDescribed(t *testing.T) {
	t.Parallel()
	c, err := loadContract()
	if err != nil {
		t.Fatal(err)
	}
	all := api.Operations(api.Document())
	if len(all) != len(c.operations) {
		t.Errorf("%d of %d operations are listed", len(all), len(c.operations))
	}
	for _, op := range all {
		if op.Summary == "" || op.Description == "" || op.Tags[0] == "" || op.Extensions[api.RoleExtension] == "" {
			t.Errorf("%s lacks a summary, a description, a tag or a role", op.OperationID)
		}
		for _, p := range op.Parameters {
			if p.Description == "" || p.In == "path" && len(p.Schema.Examples) == 0 {
				t.Errorf("%s: the parameter %s needs a doc tag, and in a path an example tag", op.OperationID, p.Name)
			}
		}
		for status, r := range op.Responses {
			if r.Ref == "" && (!strings.HasSuffix(r.Description, ".") || len(r.Content) == 0) {
				t.Errorf("%s does not describe its %s", op.OperationID, status)
			}
		}
		if op.RequestBody != nil {
			example, _ := op.RequestBody.Content["application/json"].Example.(json.RawMessage)
			if err := c.validate(pointer("paths", op.Path, "post", "requestBody", "content", "application/json", "schema"), example); err != nil {
				t.Errorf("%s needs a valid example: %v", op.OperationID, err)
			}
		}
	}
}

func TestEveryObjectAndFieldIsDescribed(t *testing.T) {
	t.Parallel()
	for name, object := range api.Document().Components.Schemas.Map() {
		if object.Description == "" || object.Type != huma.TypeObject || object.AdditionalProperties != false {
			t.Errorf("%s needs a line in the glossary, and may allow no other fields", name)
		}
		for field, property := range object.Properties {
			if property.Description == "" {
				t.Errorf("%s.%s needs a doc tag, or a line in the glossary", name, field)
			}
		}
	}
}
