package aws_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/aws"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

const first, second = "i-00000000000000001", "i-00000000000000002"

// withStandby has group g, with its second instance in standby.
func withStandby(t *testing.T) *account {
	t.Helper()
	a := newAccount(t)
	a.AddGroup(sim.Group{Name: "g", Desired: 2})
	ok(t, a.EnterStandby(t.Context(), "g", second))
	a.Advance(time.Minute)
	return a
}

func TestARefusalKeepsAWSsWords(t *testing.T) {
	t.Parallel()
	err := withStandby(t).adapter.EnterStandby(t.Context(), "g", second)
	equal(t, fleet.IsRefused(err), true)
	equal(t, err.Error(), "autoscaling:EnterStandby failed: ValidationError: The instance "+second+" is not in InService")
}

func TestALostReplySaysSo(t *testing.T) {
	t.Parallel()
	a := withStandby(t)
	a.Inject(sim.Fault{Mishap: sim.LoseReply})
	fails(t, a.adapter.Terminate(t.Context(), first, true), "no answer from AWS")
}

func TestAnAnswerThatIsNotFromAWSProvesNothing(t *testing.T) {
	t.Parallel()
	a := withStandby(t)
	regions.Store(a.region, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "<html><body>timed out</body></html>", http.StatusRequestTimeout)
	}))
	err := a.adapter.Terminate(t.Context(), first, true)
	fails(t, err, "TerminateInstanceInAutoScalingGroup failed")
	equal(t, fleet.IsRefused(err), false)
}

func TestGivingUpOnASentWriteProvesNothing(t *testing.T) {
	t.Parallel()
	a := withStandby(t)
	ctx, giveUp := context.WithCancel(t.Context())
	regions.Store(a.region, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm()
		giveUp()
		<-r.Context().Done()
	}))
	err := a.adapter.Terminate(ctx, first, true)
	fails(t, err, "canceled")
	equal(t, fleet.IsRefused(err), false)
}

func TestAWriteWithNoCredentialsIsRefused(t *testing.T) {
	t.Parallel()
	a := withStandby(t)
	a.server.Fail(awsserver.Failure{Action: "AssumeRole", Code: "InternalFailure"})
	err := a.session(t, aws.Settings{RoleARN: role}).Groups().Terminate(t.Context(), first, true)
	fails(t, err, "sts:AssumeRole failed")
	equal(t, fleet.IsRefused(err), true)
}

func TestAWriteThatCannotConnectIsRefused(t *testing.T) {
	// The SDK does not trust this server's certificate, so no request is sent.
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	t.Setenv("AWS_ENDPOINT_URL", untrusted.URL)
	err := newAccount(t).adapter.Terminate(t.Context(), first, true)
	fails(t, err, "no answer from AWS")
	equal(t, fleet.IsRefused(err), true)
}
