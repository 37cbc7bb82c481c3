package api_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/api/reference"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestTheDocumentNeedsNoTokenAndHoldsNothingOfTheInstallation(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	served := c.expect(200, "GET /openapi.json", "", "Authorization", "").has("openapi", `"3.1.0"`).has("components.securitySchemes.bearer.scheme", `"bearer"`)
	checked, err := json.Marshal(api.Document())
	if diff := cmp.Diff(decode(t, string(checked)), decode(t, served.text)); diff != "" || err != nil {
		t.Errorf("the document that is served is not the one that tests check against: %v %s", err, diff)
	}
	for _, private := range []string{"staging", "noderoll.example.com", "127.0.0.1", "admin-bot"} {
		if strings.Contains(served.text, private) {
			t.Errorf("it holds %q", private)
		}
	}
	c.expect(405, "POST /openapi.json", "", "Authorization", "")
	c.expect(401, "GET /openapi.json/../me", "", "Authorization", "")
}

// fillIn makes the document's examples fit the test's server.
var fillIn = strings.NewReplacer("/api/v1", "", "{id}", "1", "{instance_id}", "i-1", "{cluster}", "prod", "my-cluster", "prod",
	"{token}", "0", "{person}", "0", "{link}", "0", "{delivery}", "0")

func TestAFieldIsRequiredExactlyIfTheDocumentSaysSo(t *testing.T) {
	t.Parallel()
	c, doc := setUp(t), api.Document()
	c.Add(storetest.Rollout("prod", rollout.Running))
	for _, op := range api.Operations(doc) {
		// A plan needs a cluster where there are several, and an edit needs some change.
		if op.RequestBody == nil || op.OperationID == "plan" || op.OperationID == "edit" {
			continue
		}
		content := op.RequestBody.Content["application/json"]
		var example map[string]json.RawMessage
		if err := json.Unmarshal(content.Example.(json.RawMessage), &example); err != nil {
			t.Fatal(err)
		}
		object := doc.Components.Schemas.SchemaFromRef(content.Schema.Ref)
		required := slices.Clone(object.Required)
		if len(object.AnyOf) > 0 {
			required = append(required, object.AnyOf[0].Required...)
		}
		if op.RequestBody.Required != (len(required) > 0) {
			t.Errorf("%s needs %v, and its body is required: %t", op.OperationID, required, op.RequestBody.Required)
		}
		for _, missing := range append([]string{""}, required...) {
			fields := maps.Clone(example)
			maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool { return name == missing || !slices.Contains(required, name) })
			body, _ := json.Marshal(fields)
			answer := c.send("POST "+fillIn.Replace(op.Path), fillIn.Replace(string(body)))
			if _ = answer.Body.Close(); (answer.StatusCode == http.StatusUnprocessableEntity) != (missing != "") {
				t.Errorf("%s with %s got %s", op.OperationID, body, answer.Status)
			}
		}
	}
}

// The examples name a cluster and a rollout that this server does not have, so a 404 or a 409 is right.
func TestTheServerUnderstandsEachCurlExample(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	for _, chapter := range reference.Of(api.Document()).Chapters {
		for _, op := range chapter.Operations {
			shell := exec.CommandContext(t.Context(), "sh", "-c", op.Curl+` --noproxy '*' -w '\n%{http_code}'`)
			shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "NODEROLL_URL="+c.server.URL, "NODEROLL_TOKEN="+c.token)
			out, err := shell.CombinedOutput()
			status := string(out[max(0, len(out)-3):])
			if err != nil || !slices.Contains([]string{"200", "201", "207", "404", "409"}, status) || strings.Contains(string(out), "no such route;") {
				t.Errorf("%s\n%v %.300s", op.Curl, err, out)
			}
		}
	}
}
