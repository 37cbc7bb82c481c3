package access_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/rollout"
)

func TestEachRoleIncludesThoseBeforeIt(t *testing.T) {
	t.Parallel()
	ladder := []access.Role{"viewer", "operator", "approver", "admin"}
	for i, role := range ladder {
		if parsed, err := access.ParseRole(string(role)); parsed != role || err != nil {
			t.Errorf("ParseRole(%s) = %s, %v", role, parsed, err)
		}
		for j, other := range ladder {
			if got := role.Includes(other); got != (i >= j) {
				t.Errorf("%s includes %s = %v", role, other, got)
			}
		}
	}
}

func TestAnUnknownRoleIsNothing(t *testing.T) {
	t.Parallel()
	for _, role := range []access.Role{"", "root", "Admin"} {
		if role.Includes(access.Viewer) || role.Includes(role) || access.Admin.Includes(role) {
			t.Errorf("%q counts as a role", role)
		}
		if _, err := access.ParseRole(string(role)); err == nil || !strings.Contains(err.Error(), "viewer, operator, approver or admin") {
			t.Errorf("ParseRole(%q): %v", role, err)
		}
	}
}

func TestOnlyStoppingIsOpenToOperators(t *testing.T) {
	t.Parallel()
	for verb, want := range map[rollout.Verb]access.Role{
		"pause": "operator", "abort": "operator", "approve": "approver", "reject": "approver", "resume": "approver",
		"skip": "operator", "retry": "approver", "override": "approver",
	} {
		if got := access.RoleFor(verb); got != want {
			t.Errorf("%s needs %s, want %s", verb, got, want)
		}
	}
}

func TestGrantsHoldInTheirOwnClusters(t *testing.T) {
	t.Parallel()
	p := access.Principal{Grants: []access.Grant{
		{Role: access.Approver, Clusters: []string{"staging"}},
		{Role: access.Operator, Clusters: []string{"staging", "prod"}},
		{Role: access.Viewer},
	}}
	for role, want := range map[access.Role][]string{
		access.Viewer: {"other", "prod", "staging"}, access.Operator: {"prod", "staging"}, access.Approver: {"staging"}, access.Admin: nil,
	} {
		can := slices.DeleteFunc([]string{"other", "prod", "staging"}, func(cluster string) bool { return !p.Can(role, cluster) })
		reach, all := p.Reach(role)
		if !slices.Equal(can, want) || all != (role == access.Viewer) || !all && !slices.Equal(reach, want) {
			t.Errorf("%s: can in %v, reaches %v (all: %v), want %v", role, can, reach, all, want)
		}
	}
	if reach, all := (access.Principal{}).Reach(access.Viewer); all || len(reach) > 0 || (access.Principal{}).Can(access.Viewer, "prod") {
		t.Error("someone with no grant may view")
	}
}
