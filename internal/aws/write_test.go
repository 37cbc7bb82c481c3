package aws_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/act"
	"github.com/noderoll/noderoll/internal/aws"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

const first, second = "i-00000000000000001", "i-00000000000000002"

// writes are named as the model logs them.
var writes = map[string]func(context.Context, act.Cloud) error{
	"EnterStandby " + first:             func(ctx context.Context, c act.Cloud) error { return c.EnterStandby(ctx, "g", first) },
	"ExitStandby " + second:             func(ctx context.Context, c act.Cloud) error { return c.ExitStandby(ctx, "g", second) },
	"Terminate " + second:               func(ctx context.Context, c act.Cloud) error { return c.Terminate(ctx, second, false) },
	"Terminate " + first + " decrement": func(ctx context.Context, c act.Cloud) error { return c.Terminate(ctx, first, true) },
	"SuspendProcess g AZRebalance":      func(ctx context.Context, c act.Cloud) error { return c.SuspendProcess(ctx, "g", "AZRebalance") },
	"ResumeProcess g Launch":            func(ctx context.Context, c act.Cloud) error { return c.ResumeProcess(ctx, "g", "Launch") },
	"SetMax g 7":                        func(ctx context.Context, c act.Cloud) error { return c.SetMax(ctx, "g", 7) },
	"SetDesired g 0":                    func(ctx context.Context, c act.Cloud) error { return c.SetDesired(ctx, "g", 0) },
}

// withStandby has group g, with its second instance in standby.
func withStandby(t *testing.T) *account {
	t.Helper()
	a := newAccount(t)
	a.AddGroup(sim.Group{Name: "g", Desired: 2})
	ok(t, a.EnterStandby(t.Context(), "g", second))
	a.Advance(time.Minute)
	return a
}

func TestEachWriteArrives(t *testing.T) {
	t.Parallel()
	for name, write := range writes {
		a := withStandby(t)
		ok(t, write(t.Context(), a.adapter))
		equal(t, len(a.Writes()), 2)
		equal(t, a.Writes()[1].String(), name)
	}
}

func TestWritesAreSentOnceAndRefusedOnlyForCertain(t *testing.T) {
	t.Parallel()
	for trouble, c := range map[string]struct {
		fault   sim.Fault
		says    string
		refused bool
	}{
		"throttled":    {sim.Fault{}, "Throttling: Rate exceeded", true},
		"busy":         {sim.Fault{Code: "ScalingActivityInProgress"}, "ScalingActivityInProgress", true},
		"server error": {sim.Fault{Code: "InternalFailure"}, "InternalFailure", false},
		"contention":   {sim.Fault{Code: "ResourceContention"}, "ResourceContention", false},
		"lost reply":   {sim.Fault{Mishap: sim.LoseReply}, "no answer from AWS", false},
		"lost request": {sim.Fault{Mishap: sim.LoseRequest}, "no answer from AWS", false},
	} {
		for name, write := range writes {
			t.Run(trouble+"/"+name, func(t *testing.T) {
				t.Parallel()
				a := withStandby(t)
				// A reused connection is where Go's own transport would try again.
				_, err := a.adapter.ReadGroup(t.Context(), "g")
				ok(t, err)
				a.Inject(c.fault)
				err = write(t.Context(), a.adapter)
				fails(t, err, c.says)
				equal(t, fleet.IsRefused(err), c.refused)
				equal(t, len(a.server.Requests()), 2)
			})
		}
	}
}

func TestARefusalKeepsAWSsWords(t *testing.T) {
	t.Parallel()
	err := withStandby(t).adapter.EnterStandby(t.Context(), "g", second)
	equal(t, fleet.IsRefused(err), true)
	equal(t, err.Error(), "autoscaling:EnterStandby failed: ValidationError: The instance "+second+" is not in InService")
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
