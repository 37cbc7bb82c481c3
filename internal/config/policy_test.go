package config_test

import (
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/internal/rollout"
)

func singleUserPolicy() rollout.Policy {
	policy := rollout.DefaultPolicy()
	policy.Approval.SelfApproval = true
	return policy
}

func TestApprovalRulesAreStrictWhereThereIsSomeoneElseToAsk(t *testing.T) {
	t.Parallel()
	const clusters = `clusters:
- {name: unset, kubernetes: {eks: a}}
- name: set
  kubernetes: {eks: b}
  policy: {approvers: "2", self_approval: no, approval_timeout: 4h, max_surge_limit: 50%, max_in_flight_limit: 80}
`
	const oidc = "oidc: {issuer: https://id.example.com, client_id: a, client_secret: b, roles: [{role: admin, groups: [c]}]}"
	for top, selfApproval := range map[string]bool{"": true, oidc: false, oidc + "\npolicy: {self_approval: true}": true} {
		c := mustLoad(t, clusters+top, nil)
		same(t, c.Clusters[0].Policy.Approval, rollout.Rules{Approvers: 1, SelfApproval: selfApproval, LapseAfter: rollout.Duration(24 * time.Hour)})
		same(t, c.Clusters[0].Policy.Limit, rollout.Pace{})
		same(t, c.Clusters[1].Policy.Approval, rollout.Rules{Approvers: 2, LapseAfter: rollout.Duration(4 * time.Hour)})
		same(t, c.Clusters[1].Policy.Limit, rollout.Pace{MaxSurge: rollout.Amount{Value: 50, Percent: true}, MaxInFlight: 80})
	}
}

func TestThereIsNoPlanWithoutAnApprover(t *testing.T) {
	t.Parallel()
	for _, count := range []string{"0", "-1", "two", "1.5", "11"} {
		_, err := load(t, "policy: {approvers: "+count+"}", vars{"CLUSTER_NAME": "prod"})
		if err == nil || !strings.Contains(err.Error(), "policy.approvers") || !strings.Contains(err.Error(), "from 1 to 10") {
			t.Errorf("%s: %v", count, err)
		}
	}
}
