package aws_test

import (
	"net/http"
	"testing"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/aws"
	"github.com/noderoll/noderoll/internal/outside"
)

func TestEachAttemptIsMeteredWithItsOutcome(t *testing.T) {
	t.Parallel()
	a := newAccount(t)
	var calls []string
	session, err := aws.NewSession(t.Context(), aws.Settings{Region: a.region}, func(c outside.Call) { calls = append(calls, c.Operation+" "+string(c.Outcome)) })
	ok(t, err)
	metered := func(want ...string) {
		t.Helper()
		calls = nil
		_, _ = session.Groups().ReadGroups(t.Context(), ours) // The meter has how it went.
		for i := range want {
			want[i] = "autoscaling:DescribeAutoScalingGroups " + want[i]
		}
		equal(t, calls, want)
	}
	for code, want := range map[string][]string{
		"Throttling": {"throttled", "ok"}, "InternalFailure": {"failed", "ok"}, "AccessDenied": {"denied"}, "ValidationError": {"refused"},
	} {
		a.server.Fail(awsserver.Failure{Code: code, Times: 1})
		metered(want...)
	}
	regions.Store(a.region, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	metered("unanswered", "unanswered")

	// A token for EKS is only signed.
	calls = nil
	_, err = session.EKSTokens("prod").Token()
	ok(t, err)
	equal(t, calls, nil)
}
