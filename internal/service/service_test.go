package service_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

var admin = person(access.Admin)

func person(role access.Role, clusters ...string) access.Principal {
	return access.Principal{
		Actor:  audit.Actor{ID: "issuer " + string(role), Name: string(role) + "@example.com", Channel: audit.Web},
		Grants: []access.Grant{{Role: role, Clusters: clusters}},
	}
}

func setUp(t *testing.T) (*storetest.DB, *service.Service) {
	t.Helper()
	d := storetest.New(t)
	return d, service.New(d.Store, service.Settings{Clusters: []string{"prod", "staging"}})
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("want %v with %q, got %v", kind, words, err)
	}
}

func auditLog(t *testing.T, svc *service.Service, p access.Principal) []audit.Event {
	t.Helper()
	page, err := svc.Audit(t.Context(), p, service.AuditQuery{})
	ok(t, err)
	return page.Items
}
