package main

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/prereq"
	"github.com/noderoll/noderoll/internal/sim"
	"github.com/noderoll/noderoll/internal/slack/slacktest"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// chatOpsExamples joins the manual's code blocks in that language.
func (s shell) chatOpsExamples(language string) string {
	page, err := os.ReadFile("../../docs/chatops.md")
	s.check(err)
	var examples strings.Builder
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllSubmatch(page, -1) {
		examples.Write(block[1])
	}
	return examples.String()
}

func TestTheChatOpsShellExamplesWork(t *testing.T) {
	s := newShell(t)
	pgtest.Require(t)
	for _, tool := range []string{"curl", "jq"} {
		prereq.Program(t, "make test installs it", tool)
	}
	demo := s.start("demo")
	url := demo.url()
	demo.after("Sign in with this one-time link: ")
	s = s.with("NODEROLL_URL="+url, "NODEROLL_TOKEN="+demo.after("Try the REST API with this token: "), "PATH="+s.home+":"+os.Getenv("PATH"))
	program, err := os.Executable()
	s.check(err)
	s.check(os.Symlink(program, s.path("noderoll")))

	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	defer cancel()
	script := exec.CommandContext(ctx, "bash", "-euo", "pipefail", "-c", s.chatOpsExamples("sh"))
	script.Env, script.Dir = s.env, s.home
	printed, err := script.CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, printed)
	}
	s.contains(string(printed), "Paused by", "Succeeded: 6 of 6 nodes replaced", "nothing to replace",
		"analytics: Awaiting approval", url+"/rollouts/", "Approved to replace 4 nodes", "3.1.0", "/api/v1/rollouts/{id}/approve", `noderoll_nodes{cluster="analytics"`)
	demo.stopsOn(os.Interrupt)
}

func TestTheChatOpsConfigurationExamplesWork(t *testing.T) {
	s := newShell(t)
	pgtest.Require(t)
	slack := slacktest.New(t)
	pager, pages := s.receiver(func(http.ResponseWriter, *http.Request) {})
	examples := strings.Replace(s.chatOpsExamples("yaml"), "slack:\n", "slack:\n  api_url: "+slack.APIURL+"\n", 1)
	if !strings.Contains(examples, slack.APIURL) {
		t.Fatal("the example would not reach the stand-in for Slack")
	}
	serve := s.withFile(examples).with("CLUSTER_NAME="+sim.Cluster, "PAGER_URL="+pager, "PAGER_SECRET="+webhookSecret,
		"NODEROLL_SLACK_BOT_TOKEN="+slacktest.BotToken, "NODEROLL_SLACK_APP_TOKEN="+slacktest.AppToken).start("serve")
	serve.url()
	s.contains(storetest.Receive(t, pages).event, "scan.failed")
	s.contains(slack.User("on-call", "").Type("help").Text, "status")
	serve.stopsOn(os.Interrupt)
}
