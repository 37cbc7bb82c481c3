package aws_test

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/internal/fleet"
	"github.com/noderoll/noderoll/internal/sim"
)

const secret = "export TOKEN=hunter2"

// revised has a group whose new version has another image and secret user data.
func revised(t *testing.T) (a *account, compare func() ([]fleet.Difference, error)) {
	t.Helper()
	t.Parallel()
	a = newAccount(t)
	a.AddGroup(sim.Group{Name: "g", Desired: 1})
	a.Revise("g", sim.Image{}, func(s *sim.Settings) { s.UserData = secret })
	g := a.Group("g")
	return a, func() ([]fleet.Difference, error) {
		return a.adapter.CompareLaunches(t.Context(), g.Instances[0].Launch, g.Target[0])
	}
}

var (
	namedImages = fleet.Difference{Field: "ImageId", From: "ami-g-1 (g-image-1)", To: "ami-g-2 (g-image-2)"}
	userData    = fleet.Difference{Field: "UserData", Withheld: true}
)

func TestAComparisonIsReadOnce(t *testing.T) {
	a, compare := revised(t)
	for range 3 {
		got, err := compare()
		ok(t, err)
		equal(t, got, []fleet.Difference{namedImages, userData})
		a.Advance(time.Hour)
	}
	equal(t, a.calls(), map[string]int{"DescribeLaunchTemplateVersions": 2, "DescribeImages": 2})
}

func TestWithNoRightToImagesTheirIDsAreCompared(t *testing.T) {
	a, compare := revised(t)
	a.server.Fail(awsserver.Failure{Action: "DescribeImages", Code: "UnauthorizedOperation"})
	for range 2 {
		got, err := compare()
		fails(t, err, "allow ec2:DescribeImages")
		equal(t, got, []fleet.Difference{{Field: "ImageId", From: "ami-g-1", To: "ami-g-2"}, userData})
	}
	equal(t, a.calls()["DescribeImages"], 2)

	a.server.Heal()
	a.Advance(6 * time.Minute)
	got, err := compare()
	ok(t, err)
	equal(t, got[0], namedImages)
}

func TestTroubleThatPassesIsNotRemembered(t *testing.T) {
	a, compare := revised(t)
	a.server.Fail(awsserver.Failure{Action: "DescribeLaunchTemplateVersions", Value: "2"})
	got, err := compare()
	fails(t, err, "g version 2 cannot be read: ec2:DescribeLaunchTemplateVersions failed")
	equal(t, got, []fleet.Difference{namedImages})
	a.server.Heal()
	got, err = compare()
	ok(t, err)
	equal(t, got, []fleet.Difference{namedImages, userData})
}

// withholds looks for the secret in all that a caller could log, errors' causes too.
func withholds(t *testing.T, result any, err error) {
	t.Helper()
	text := fmt.Sprintf("%+v", result)
	for ; err != nil; err = errors.Unwrap(err) {
		text += fmt.Sprintf(" %v %#v", err, err)
	}
	encoded := base64.StdEncoding.EncodeToString([]byte(secret))
	for _, form := range []string{secret, encoded} {
		sum := sha256.Sum256([]byte(form))
		for _, sign := range []string{form[:12], fmt.Sprintf("%x", sum[:4]), strings.Trim(fmt.Sprintf("%d", sum[:4]), "[]")} {
			if strings.Contains(text, sign) {
				t.Errorf("%q is in %s", sign, text)
			}
		}
	}
}

func TestUserDataNeverLeavesTheAdapter(t *testing.T) {
	t.Parallel()
	t.Run("in a sound answer", func(t *testing.T) {
		a, compare := revised(t)
		got, err := compare()
		equal(t, got[1], userData)
		withholds(t, []any{got, a.read(t, ours)}, err)
	})
	t.Run("in an answer that cannot be parsed", func(t *testing.T) {
		a, compare := revised(t)
		// A parser's error quotes what it stumbled on.
		regions.Store(a.region, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			answer := httptest.NewRecorder()
			a.server.ServeHTTP(answer, r)
			encoded := base64.StdEncoding.EncodeToString([]byte(secret))
			_, _ = fmt.Fprint(w, strings.ReplaceAll(answer.Body.String(), "<volumeSize>20", "<volumeSize>"+encoded))
		}))
		got, err := compare()
		fails(t, err, "DescribeLaunchTemplateVersions failed: the answer was cut short or is not AWS's")
		withholds(t, []any{got, a.read(t, ours)}, err)
	})
}
