package apitest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/noderoll/noderoll/internal/export"
)

type canned struct {
	status          int
	mediaType, body string
}

func (c canned) RoundTrip(*http.Request) (*http.Response, error) {
	body := io.NopCloser(iotest.OneByteReader(strings.NewReader(c.body)))
	return &http.Response{StatusCode: c.status, Header: http.Header{"Content-Type": {c.mediaType}}, Body: body}, nil
}

func TestTheCheckerFindsWhatIsNotAsDocumented(t *testing.T) {
	t.Parallel()
	const (
		plain, problem, stream, lines = "application/json", "application/problem+json", "text/event-stream", "application/x-ndjson"

		event   = `{"id": 1, "at": "2025-03-01T00:00:00Z", "actor": {"id": "a", "name": "a", "channel": "api"}, "action": "a.b", "message": "m"}`
		refusal = `{"title": "Conflict", "status": 409, "detail": "why"}`
	)
	page := func(old, wrong string) string {
		return `{"next": null, "items": [` + strings.Replace(event, old, wrong, 1) + `]}`
	}
	header := "\uFEFF" + strings.Join(export.EventColumns(), ",") + "\r\n"
	for _, try := range []struct {
		request string
		canned
		// finds is empty for a valid answer, and proves is the operation that it is a success of.
		finds, proves string
	}{
		{"GET /audit", canned{200, plain, page("", "")}, "", "list-audit"},
		{"GET /audit", canned{200, plain, page(`"id": 1`, `"id": 1, "secret": 2`)}, "'secret' not allowed", ""},
		{"GET /audit", canned{200, plain, page(`"id": 1,`, "")}, "missing property 'id'", ""},
		{"GET /audit", canned{200, plain, page(`"id": 1`, `"id": "1"`)}, "want integer", ""},
		{"GET /audit", canned{200, plain, page(`"api"`, `"pigeon"`)}, "must be one of", ""},
		{"GET /audit", canned{200, plain, page("T00:00:00Z", "")}, "date-time", ""},
		{"GET /audit", canned{200, plain, `{"items": null, "next": null}`}, "want array", ""},
		{"GET /audit", canned{200, plain, `{"items": [`}, "EOF", ""},
		{"GET /audit", canned{200, "text/html", page("", "")}, "content type", ""},
		{"GET /audit", canned{409, problem, refusal}, "does not declare that status", ""},
		{"GET /audit", canned{429, problem, refusal}, "Retry-After is missing", ""},
		{"GET /audit", canned{422, problem, `{"title": "t", "status": 422}`}, "missing property 'detail'", ""},
		{"POST /rollouts/1/pause", canned{409, problem, refusal}, "", ""},
		{"GET /nowhere", canned{404, problem, refusal}, "", ""},
		{"GET /nowhere", canned{404, problem, "{}"}, "missing properties", ""},
		{"GET /nowhere", canned{200, plain, "{}"}, "no such operation", ""},
		{"GET /rollouts/1/events", canned{200, stream, ": connected\n\nid: 1\ndata: " + event + "\n\n"}, "", "stream-events"},
		{"GET /rollouts/1/events", canned{200, stream, "data: " + event + "\n\n"}, "missing property 'id'", ""},
		{"GET /rollouts/1/events", canned{200, stream, "id: 1\ndata: {}\n\n"}, "missing properties", ""},
		{"GET /audit.jsonl", canned{200, lines, event + "\n"}, "missing properties", ""},
		{"GET /audit.csv", canned{200, "text/csv", header + "\"two\nlines\",,,,,,,,,,,,\r\n"}, "", "export-audit-csv"},
		{"GET /audit.csv", canned{200, "text/csv", "id,time\r\n"}, "the first row", ""},
		{"GET /audit.csv", canned{200, "text/csv", header + "1,2\r\n"}, "wrong number of fields", "export-audit-csv"},
	} {
		var found string
		checker := Check(try.canned, func(words ...any) { found += fmt.Sprint(words...) })
		before := checker.Unproven()
		method, path, _ := strings.Cut(try.request, " ")
		answer, err := checker.RoundTrip(httptest.NewRequest(method, "/api/v1"+path, nil))
		if err != nil {
			t.Fatal(err)
		}
		if body, err := io.ReadAll(answer.Body); string(body) != try.body || err != nil || answer.Body.Close() != nil {
			t.Errorf("%v reached the caller as %q, %v", try, body, err)
		}
		if !strings.Contains(found, try.finds) || try.finds == "" && found != "" {
			t.Errorf("%v: found %q", try, found)
		}
		after := checker.Unproven()
		if proven := slices.DeleteFunc(before, func(id string) bool { return slices.Contains(after, id) }); strings.Join(proven, " ") != try.proves {
			t.Errorf("%v proved %v", try, proven)
		}
	}
}
