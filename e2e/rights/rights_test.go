package rights

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/api"
)

// need is who may use a route. Each includes those after it. It is written out here, and
// not asked of package access, so that a fault there shows.
type need int

const (
	anybody need = iota
	// A route for anyone who is signedIn leaves out the clusters that they may not view.
	signedIn
	viewer
	operator
	approver
	admin
	adminOfAll
)

func (c caller) meets(n need) bool {
	return map[string]need{
		"nobody": anybody, "outsider": signedIn, "viewer": viewer, "operator": operator, "approver": approver, "admin": admin, "admin-of-all": adminOfAll,
	}[c.name] >= n
}

// route is a row of the table.
type route struct {
	// pattern is the router's. path, if set, is what to ask for instead.
	pattern, path, body string
	needs               need
	in                  scene
	// shows is in the answer that an admin of all clusters gets.
	shows string
	// records is the action that a change adds to the audit log. Without it, nothing may change.
	records string
	// scans is set if the answer waits for a worker's scan.
	scans bool
	// succeeds has the statuses of success, if those are not the 200s.
	succeeds []int
	// refusal is in the answer to someone who is turned down, if that has a status of success.
	refusal string
}

func (r route) request(fill *strings.Replacer) (method, path, body string) {
	method, path, _ = strings.Cut(r.pattern, " ")
	return method, fill.Replace(cmp.Or(r.path, path)), fill.Replace(r.body)
}

func TestEveryRouteIsInTheTable(t *testing.T) {
	t.Parallel()
	served := newWorld(t).served(t)
	table := slices.Concat(restRoutes, dashboardRoutes)
	for pattern := range served {
		if !slices.ContainsFunc(table, func(r route) bool { return r.pattern == pattern }) {
			t.Errorf("%s is served, but the table does not say who may use it", pattern)
		}
	}
	for _, r := range table {
		if !served[r.pattern] {
			t.Errorf("%s is in the table, but is not served", r.pattern)
		}
	}
}

func TestTheDocumentStatesTheRolesOfTheTable(t *testing.T) {
	t.Parallel()
	// The table tries these on a colleague's. Anyone may end their own.
	ofOwn := []string{"revoke-token", "remove-slack-link"}
	stated := map[need]string{anybody: "none", signedIn: "viewer", viewer: "viewer", operator: "operator", approver: "approver", admin: "admin", adminOfAll: "admin of all clusters"}
	for _, op := range api.Operations(api.Document()) {
		least := adminOfAll
		for _, r := range restRoutes {
			if r.pattern == op.Method+" "+op.Path {
				least = min(least, r.needs)
			}
		}
		if slices.Contains(ofOwn, op.OperationID) {
			least = signedIn
		}
		if got := op.Extensions[api.RoleExtension]; got != stated[least] {
			t.Errorf("%s needs the role %q, but states %q", op.OperationID, stated[least], got)
		}
	}
}

func TestEveryRouteAsEveryCaller(t *testing.T) {
	for name, table := range map[string][]route{"REST": restRoutes, "dashboard": dashboardRoutes} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, tried := newWorld(t), 0
			for _, r := range table {
				t.Run(strings.TrimSpace(r.pattern+" "+r.path), func(t *testing.T) {
					tried++
					w.try(t, r)
				})
			}
			// With -run, only some rows may have been tried.
			if unproven := w.checker.Unproven(); name == "REST" && tried == len(table) && len(unproven) > 0 {
				t.Errorf("no success of these was validated against the OpenAPI document: %v", unproven)
			}
		})
	}
}

func (w *world) try(t *testing.T, r route) {
	fill := w.set(t, r.in)
	for _, c := range callers {
		held, allowed := w.held[c.name], c.meets(r.needs)
		if r.records == "session.ended" && c.meets(signedIn) {
			held.browser = w.signIn(t, c)
		}
		before, lastEvent := w.contents(), w.latestEvent(t)
		if allowed && r.scans {
			w.db.AnswerOnce(cluster, w.scan, nil)
		}
		method, path, body := r.request(fill)
		got := w.send(t, held, method, path, body)
		event := w.latestEvent(t)
		changed := w.contents() != before || event.ID != lastEvent.ID && !strings.HasPrefix(event.Action, "refused.")
		recorded := event.ID != lastEvent.ID && event.Actor.Name == c.email()

		switch changes := r.records != "" && c.meets(signedIn); {
		case allowed && !r.succeeded(got):
			t.Errorf("%s was turned down: %s", c.name, got)
		case !allowed && !r.refused(c, got):
			t.Errorf("%s was not turned down as they should be: %s", c.name, got)
		case changed != (allowed && changes):
			t.Errorf("%s changed something: %t", c.name, changed)
		case allowed && changes && (!recorded || !strings.HasPrefix(event.Action, r.records)):
			t.Errorf("what %s did is not recorded as %s: %+v", c.name, r.records, event)
		case !allowed && changes && (!recorded || !strings.HasPrefix(event.Action, "refused.")):
			t.Errorf("the refusal of %s is not recorded: %+v", c.name, event)
		}
		for _, word := range private {
			if !c.meets(viewer) && strings.Contains(got.text, word) && !strings.Contains(path+body, word) {
				t.Errorf("%s learnt of %q: %s", c.name, word, around(got.text, word))
			}
		}
		if c.meets(adminOfAll) && !strings.Contains(got.text+got.location, r.shows) {
			t.Errorf("%q is not in the answer to %s: %s", r.shows, c.name, got)
		}
		if changed {
			fill = w.set(t, r.in)
		}
	}
}

func (r route) succeeded(got answer) bool {
	if r.succeeds != nil {
		return slices.Contains(r.succeeds, got.status)
	}
	return got.status/100 == 2 && (r.refusal == "" || !strings.Contains(got.text, r.refusal))
}

// refused holds an outsider to the answer for what does not exist.
func (r route) refused(c caller, got answer) bool {
	switch {
	case !c.meets(signedIn):
		return got.status == http.StatusUnauthorized || got.status == http.StatusSeeOther && strings.HasPrefix(got.location, "/sign-in?")
	case r.refusal != "":
		return strings.Contains(got.text, r.refusal)
	case strings.Contains(r.pattern, "{token}"), !c.meets(viewer) && r.needs != adminOfAll:
		return got.status == http.StatusNotFound
	}
	// A button's confirmation is refused with 409, whatever the cause.
	return slices.Contains([]int{http.StatusForbidden, http.StatusConflict}, got.status) && strings.Contains(got.text, "ou need the "+r.role())
}

func (r route) role() string {
	return string(map[need]access.Role{operator: access.Operator, approver: access.Approver, admin: access.Admin, adminOfAll: access.Admin}[r.needs]) + " role"
}

func around(text, word string) string {
	at := strings.Index(text, word)
	return text[max(at-200, 0):min(at+200, len(text))]
}
