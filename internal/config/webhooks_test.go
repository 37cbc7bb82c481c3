package config_test

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/config"
)

const hooked = "clusters: [{name: a}]\nwebhooks:\n"

var oldKey, newKey = []byte(strings.Repeat("o", 24)), []byte(strings.Repeat("n", 64))

func whsec(key []byte) string { return "whsec_" + base64.StdEncoding.EncodeToString(key) }

func TestWebhooksAreRead(t *testing.T) {
	t.Parallel()
	c := mustLoad(t, hooked+`
- {name: usual, url: "https://hooks.example.com/`+secret+`?k=`+secret+`", secret: `+whsec(oldKey)+`}
- name: picky
  url_env: URL
  allow_http: true
  secret_env: [NEW, OLD]
  events: [rollout.paused, pod.evict, "node.*"]
  clusters: [a]
`, vars{"URL": "http://bot.tools.svc/" + secret, "NEW": whsec(newKey) + "\n", "OLD": whsec(oldKey)})
	want := config.Webhook{
		Name: "picky", URL: "http://bot.tools.svc/" + secret, Keys: [][]byte{newKey, oldKey}, AllowHTTP: true,
		Events: []audit.Pattern{"rollout.paused", "pod.evict", "node.*"}, Clusters: []string{"a"},
	}
	if diff := cmp.Diff(want, c.Webhooks[1]); diff != "" {
		t.Error(diff)
	}
	for action, want := range map[string]bool{"rollout.planned": true, "node.blocked": true, "pod.evict.done": false, "node.replaced": false, "session.started": false} {
		if slices.ContainsFunc(c.Webhooks[0].Events, func(p audit.Pattern) bool { return p.Matches(action) }) != want {
			t.Errorf("%s should be sent by default: %t", action, want)
		}
	}
	record, err := c.Record()
	text := fmt.Sprint(record[""])
	if err != nil || !strings.Contains(text, "webhooks.picky.events:[node.* pod.evict rollout.paused]") || strings.Contains(text, secret) || strings.Contains(text, "whsec") || strings.Contains(text, "example.com") {
		t.Errorf("recorded %s (%v)", text, err)
	}
}

func TestWrongWebhooksAreRefused(t *testing.T) {
	t.Parallel()
	const address = "url: https://hooks.example.com/" + secret
	signed := "secret: " + whsec(oldKey)
	sound := address + ", " + signed + ", "
	for settings, want := range map[string]string{
		signed:                                   "n.yaml:3: webhooks[0]: has no address",
		address:                                  "has no secret",
		address + ", secret: []":                 "has no secret",
		address + ", secret: ":                   "secret: has no value",
		address + ", secret: " + secret:          "secret: is not whsec_ followed by 24 to 64 bytes",
		address + ", secret: whsec_aGk=":         "is not whsec_",
		address + ", secret_env: UNSET":          "secret_env: UNSET is not set",
		address + ", secret_env: WRONG":          "secret_env: WRONG is not whsec_",
		address + ", secret_env: " + secret:      "is not the name of an environment variable",
		sound + "secret_env: [K, K, K, K]":       "more than 4 secrets",
		sound + "url_env: URL":                   "several addresses",
		signed + ", url_env: WRONG":              "url_env: WRONG is not a web address",
		signed + ", url: ftp://a/" + secret:      "is not a web address",
		signed + ", url: http://a/" + secret:     "would send events unencrypted",
		sound + "events: []":                     "events: is empty",
		sound + "events: ":                       "events: is empty",
		sound + "events: rollout":                "must be a list",
		sound + "clusters: []":                   "clusters: is empty",
		sound + "clusters: [b]":                  `no cluster is named "b"`,
		sound + "events: [rollout.failed]":       `"rollout.failed" matches no event; use one of rollout.aborted, rollout.aborting,`,
		sound + "events: [rollouts]":             "use one of approval.*, config.*,",
		sound + "events: [token], clusters: [a]": `"token" matches no event of a cluster`,
		sound + "}\n- {name: w":                  `another webhook is named "w"`,
	} {
		refused(t, hooked+"- {name: w, "+settings+"}", vars{"WRONG": secret, "K": whsec(newKey), "URL": "https://example.com"}, want)
	}
}
