package web

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/api"
	"github.com/noderoll/noderoll/internal/browsertest"
	"github.com/noderoll/noderoll/web/views"
)

func TestTheReferenceHasEveryOperationAndNeedsNoSession(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "payments")
	page := s.stranger().get(views.ReferencePath).want(http.StatusOK, "Sign in").without("payments")
	if got := page.header.Get("Content-Security-Policy"); got != pagePolicy {
		t.Errorf("its policy is %q", got)
	}
	operations := api.Operations(api.Document())
	for _, op := range operations {
		if !strings.Contains(page.markup, fmt.Sprintf(`<details id=%q`, op.OperationID)) {
			t.Errorf("%s is missing", op.OperationID)
		}
	}
	if got := strings.Count(page.markup, "curl -sS"); got != len(operations) {
		t.Errorf("%d examples for %d operations", got, len(operations))
	}
	for _, link := range regexp.MustCompile(`(?:href|src)="(.)([^"]*)"`).FindAllStringSubmatch(page.markup, -1) {
		within := link[1] == "#" && strings.Count(page.markup, fmt.Sprintf(` id=%q`, link[2])) == 1
		if !within && (link[1] != "/" || strings.HasPrefix(link[2], "/")) {
			t.Errorf("%s leads nowhere, or away from noderoll", link[0])
		}
	}
}

func TestBrowserReadsTheReference(t *testing.T) {
	t.Parallel()
	s := newSite(t, never, "payments")
	b := browsertest.New(t)
	b.Open(s.URL + views.ReferencePath + "#approve")
	b.WaitText("#approve[open]", "Role: approver")
	b.Inspect("reference-public")
	b.Desktop()
	if cramped := browsertest.Eval[int](b, `[...document.querySelectorAll("#approve dl > div")].filter(row => row.offsetWidth < row.parentElement.offsetWidth).length`); cramped > 0 {
		t.Errorf("%d fields and answers do not have a row to themselves", cramped)
	}

	b = s.browse("/tokens")
	b.Click(`#heading a[href="` + views.ReferencePath + `"]`)
	b.Click("#list-nodes > summary")
	b.Click("#list-nodes [data-copy-command]")
	b.WaitUntil(`getSelection().toString().startsWith('curl -sS "$NODEROLL_URL/api/v1/rollouts/42/nodes"')`)
	b.Click(`#list-nodes a[href="#object-NodeDetail"]`)
	b.WaitText("#object-NodeDetail[open]", "waiting_on")
	b.Click("[data-action=account]")
	b.WaitText("#account [aria-current]", "API reference")
}
