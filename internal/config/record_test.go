package config_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/config"
)

const recorded = `
public_url: https://noderoll.example.com
clusters:
- {name: prod, aws: {role_arn: "arn:aws:iam::123456789012:role/noderoll", external_id: hush-1}, kubernetes: {eks: a}, groups: {names: [workers]}}
- {name: staging, kubernetes: {eks: b}}
slack: {channel: ops, api_url: "http://127.0.0.1:1", bot_token: xoxb-hush, app_token: xapp-hush, signing_secret: hush-3}
webhooks: [{name: pager, url: "https://hooks.example.com/hush-3", secret: whsec_c2lnbmluZy1rZXktb2YtdGhlLXRlc3RzLW9ubHk=}]
oidc:
  issuer: https://id.example.com
  client_id: noderoll
  client_secret: hush-2
  roles:
  - {role: viewer, groups: [staff, contractors]}
  - {role: approver, emails: [approver@example.com], clusters: [prod]}
`

func record(t *testing.T, c config.Config) map[string]audit.Settings {
	t.Helper()
	settings, err := c.Record()
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func TestTheRecordPutsAChangeWhereItApplies(t *testing.T) {
	t.Parallel()
	before := record(t, mustLoad(t, recorded, nil))
	after := record(t, mustLoad(t, strings.NewReplacer(
		"hush", "other", "[staff, contractors]", "[site reliability, staff]", "[approver@example.com]", "[second@example.com, approver@example.com]",
		"{eks: b}", "{eks: b}, policy: {max_surge: 50%, approvers: 2}",
	).Replace(recorded), nil))
	same(t, after[""].Changes(before[""]), []string{`roles.viewer.groups gained "site reliability" and lost contractors`})
	same(t, after["prod"].Changes(before["prod"]), []string{"roles.approver.emails gained second@example.com"})
	same(t, after["staging"].Changes(before["staging"]), []string{"policy.approval.approvers went from 1 to 2", "policy.max_surge went from 25% to 50%"})
}

// A new setting fails this until Record names it, or it is listed here.
func TestEverySettingIsRecordedOrKnownNotToBe(t *testing.T) {
	t.Parallel()
	c := mustLoad(t, recorded, nil)
	before := fmt.Sprint(record(t, c))
	var unrecorded []string
	nudgeEach(reflect.ValueOf(&c).Elem(), "", func(path string) {
		if fmt.Sprint(record(t, c)) == before {
			unrecorded = append(unrecorded, path)
		}
	})
	slices.Sort(unrecorded)
	same(t, unrecorded, []string{
		".Clusters.AWS.ExternalID", // a secret
		".Clusters.Origin",         // moves with any line above it
		".DatabaseURL",             // a secret
		".Listen",                  // differs between replicas
		".OIDC.ClientSecret",       // a secret
		".Slack.AppToken",          // a secret
		".Slack.BotToken",          // a secret
		".Slack.SigningSecret",     // a secret
		".Webhooks.Keys",           // secrets
		".Webhooks.URL",            // may hold one
	})
}

// nudgeEach changes each value in turn, for the time of one call.
func nudgeEach(v reflect.Value, path string, call func(path string)) {
	old := reflect.New(v.Type()).Elem()
	old.Set(v)
	defer v.Set(old)
	switch {
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			nudgeEach(value, path+"."+field.Name, call)
		}
		return
	case v.Kind() == reflect.Pointer:
		nudgeEach(v.Elem(), path, call)
		return
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Struct:
		nudgeEach(v.Index(0), path, call)
		return
	case v.Kind() == reflect.Slice:
		v.Set(reflect.Append(reflect.Zero(v.Type()), reflect.ValueOf("staging").Convert(v.Type().Elem())))
	case v.Kind() == reflect.Map:
		v.Set(reflect.ValueOf(map[string]string{"other": ""}))
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanInt():
		v.SetInt(v.Int() + 1)
	case path == ".Clusters.Name":
		return // The rules name it.
	default:
		v.SetString(v.String() + "other")
	}
	call(path)
}
