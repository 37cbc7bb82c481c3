package slack

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/noderoll/noderoll/internal/slack/slacktest"
)

// slack-go doubles its wait at each failure, so by itself it would take most of an hour here.
func TestSocketModeIsBackSoonAfterALongOutage(t *testing.T) {
	w := newWorld(t)
	var tries atomic.Int32
	w.slack.Intercept(func(method string, answer http.ResponseWriter) bool {
		down := method == "apps.connections.open" && tries.Add(1) <= 20
		if down {
			answer.WriteHeader(http.StatusBadGateway)
		}
		return down
	})
	w.running()
	w.want(w.slack.User("viewer", "").Type("help"), "Commands")
}

func TestAnAppTokenThatLacksItsScopeIsBlamedAndNotTheBotToken(t *testing.T) {
	w := newWorld(t)
	var tries atomic.Int32
	w.slack.Intercept(func(method string, answer http.ResponseWriter) bool {
		return method == "apps.connections.open" && tries.Add(1) == 1 && must(answer.Write([]byte(`{"ok": false, "error": "missing_scope"}`))) > 0
	})
	w.running()
	w.want(w.slack.User("viewer", "").Type("help"), "Commands")
	if log := w.logged.String(); !strings.Contains(log, "NODEROLL_SLACK_APP_TOKEN") || strings.Contains(log, "BOT_TOKEN") || strings.Contains(log, slacktest.AppToken) {
		t.Errorf("the log has: %s", log)
	}
}
