package reference

import (
	"fmt"
	"net/http"
	"path"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// curl is a command to paste into a shell that has the command line's two variables.
func curl(op *huma.Operation) string {
	address := op.Path
	for _, p := range op.Parameters {
		for _, example := range p.Schema.Examples {
			address = strings.Replace(address, "{"+p.Name+"}", fmt.Sprint(example), 1)
		}
	}
	flags := "-sS"
	if success := op.Responses["200"]; success != nil && success.Content["text/event-stream"] != nil {
		flags += "N"
	}
	if op.Method != http.MethodGet && op.RequestBody == nil {
		flags += " -X " + op.Method
	}
	lines := []string{fmt.Sprintf(`curl %s "$NODEROLL_URL%s"`, flags, address)}
	if len(op.Security) > 0 {
		lines = append(lines, `-H "Authorization: Bearer $NODEROLL_TOKEN"`)
	}
	if op.RequestBody != nil {
		lines = append(lines, fmt.Sprintf("-d '%s'", op.RequestBody.Content[jsonType].Example))
	}
	if path.Ext(address) != "" {
		// Without -f, a refusal would be saved as the file.
		lines = append(lines, "-f -o "+path.Base(address))
	}
	return strings.Join(lines, " \\\n  ")
}
