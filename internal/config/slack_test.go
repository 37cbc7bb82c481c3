package config_test

import (
	"fmt"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/config"
)

const slackFleet = "clusters: [{name: a, kubernetes: {eks: a}}, {name: b, kubernetes: {eks: b}}]\n"

func TestSlackIsReadAndItsSecretsAreNotRecorded(t *testing.T) {
	t.Parallel()
	c := mustLoad(t, slackFleet+`slack: {channel: "#ops", channels: {b: C012345}, api_url: "http://127.0.0.1:1/api", bot_token: xoxb-old, signing_secret: `+secret+"}",
		vars{"NODEROLL_SLACK_BOT_TOKEN": "xoxb-" + secret + "\n", "NODEROLL_SLACK_APP_TOKEN": "xapp-" + secret})
	want := &config.Slack{
		APIURL: "http://127.0.0.1:1/api/", BotToken: "xoxb-" + secret, AppToken: "xapp-" + secret, SigningSecret: secret, Channels: map[string]string{"a": "#ops", "b": "C012345"},
	}
	if diff := gocmp.Diff(want, c.Slack); diff != "" {
		t.Error(diff)
	}
	record, err := c.Record()
	if text := fmt.Sprint(record); err != nil || strings.Contains(text, secret) || !strings.Contains(text, "C012345") {
		t.Errorf("recorded %s, %v", text, err)
	}
}

func TestWrongSlackIsRefused(t *testing.T) {
	t.Parallel()
	const bot = "{channel: ops, bot_token: xoxb-" + secret
	for section, want := range map[string]string{
		"{}":                             "names no channel",
		"\n  channel: #ops":              "quote a name that starts with #",
		"{channel: xoxb-" + secret + "}": "is not a channel",
		"{channels: {c: ops}}":           `no cluster is named "c"`,
		"{channel: ops, bot_token: " + secret + "}": "has no bot token",
		bot + "}":                                "could not reach noderoll",
		bot + ", app_token: " + secret + "}":     "does not start with xapp-",
		bot + ", api_url: http://slack.example}": "unencrypted",
	} {
		refused(t, slackFleet+"slack: "+section, nil, want)
	}
	refused(t, slackFleet, vars{"NODEROLL_SLACK_BOT_TOKEN": secret}, "Slack has no channel")
}
