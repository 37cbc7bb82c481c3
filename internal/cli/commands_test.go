package cli

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestListsAreTablesOrDocuments(t *testing.T) {
	s := newShell(t)
	empty := s.start("rollouts", "list").exits(0)
	empty.stdout.is("")
	empty.stderr.is("No rollouts found.\n")
	s.prints("rollouts", "list", "-o", "json").is("{\n  \"items\": []\n}\n")

	s.add(storetest.Rollout("prod", rollout.Rejected))
	s.add(storetest.Rollout("staging", rollout.Running))
	table := regexp.MustCompile(`^ID  CLUSTER  STATE     REPLACED  AGE +SUMMARY
2   staging  running   0/2       \w+ +Running: 0 of 2 nodes replaced, 0 in flight
1   prod     rejected  0/2       \w+ +Rejected by earlier@example.com: not today
$`)
	if got := s.prints("rollouts", "list").String(); !table.MatchString(got) {
		t.Errorf("got:\n%s", got)
	}
	s.prints("rollouts", "list", "--cluster=prod").has("rejected").lacks("staging")
	s.prints("rollouts", "list", "--state=running").has("staging").lacks("prod")
	s.prints("rollouts", "list", "--limit=1").has("staging").lacks("prod")
	s.startOnTerminal("rollouts", "list").exits(0).stdout.has("\x1b[36m2   staging")
	s.with("NO_COLOR", "1").startOnTerminal("rollouts", "list").exits(0).stdout.has("staging").lacks("\x1b")

	s.db.Scanned("prod")
	var groups struct {
		Items []struct {
			Cluster, Notice string
			Outdated        int
		}
	}
	s.check(yaml.Unmarshal([]byte(s.prints("groups", "-o", "yaml").String()), &groups))
	if len(groups.Items) != 2 || groups.Items[0].Outdated != 2 || groups.Items[1].Notice == "" {
		t.Errorf("got %+v", groups)
	}
	s.prints("groups", "staging").has("staging  -      0", "has not been scanned yet").lacks("prod")
	s.prints("scan").is("Asked for a scan of prod, staging.\n")
	s.prints("scan", "staging").is("Asked for a scan of staging.\n")
}

func TestAListFollowsItsPages(t *testing.T) {
	s := newShell(t)
	const count = service.MaxLimit + 2
	s.db.Change("prod", func(ctx context.Context, tx *store.Tx) (err error) {
		for i := 0; i < count && err == nil; i++ {
			err = tx.Insert(ctx, storetest.Rollout("prod", rollout.Rejected))
		}
		return err
	})
	var list struct{ Items []struct{ ID int } }
	s.check(json.Unmarshal([]byte(s.prints("rollouts", "list", "-o", "json").String()), &list))
	if len(list.Items) != count || list.Items[0].ID != count || list.Items[count-1].ID != 1 {
		t.Errorf("got %d rollouts", len(list.Items))
	}
	if rows := strings.Count(s.prints("rollouts", "list", "--limit=501").String(), "rejected"); rows != 501 {
		t.Errorf("got %d rows", rows)
	}
}

func TestVerbsSteerARollout(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.Running))
	s.add(storetest.Rollout("prod", rollout.AwaitingApproval))
	s.prints("rollouts", "pause", "1", "--reason=release").is("Rollout 1 (prod): Paused by admin-bot with 0 of 2 nodes replaced: release\n")
	s.prints("rollouts", "resume", "1", "-o", "json").has(`"state": "running"`)
	s.refuses("rollout 1 is running, so there is nothing to reject", "rollouts", "reject", "1")
	s.prints("rollouts", "abort", "1").has("Aborting for admin-bot")
	s.prints("rollouts", "reject", "2", "--reason=later").is("Rollout 2 (prod): Rejected by admin-bot: later\n")
}

func TestFreezeAndUnfreeze(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.Running))
	s.refuses("reason", "freeze", "prod")
	s.prints("freeze", "prod", "--reason=incident").has("FROZEN", "prod", "admin-bot", "incident")
	s.wantState(1, rollout.Paused)
	s.prints("freeze", "--all", "--reason=holidays")
	s.prints("unfreeze", "prod").has("(all)", "holidays").lacks("incident")
	s.prints("freezes").has("holidays")
	s.start("unfreeze", "--all").exits(0).stderr.is("Nothing is frozen.\n")
	s.wantState(1, rollout.Running)
}

func TestCompletionOffersWhatFits(t *testing.T) {
	s := newShell(t)
	s.add(storetest.Rollout("prod", rollout.Succeeded))
	s.add(withBarePod(rollout.Running))
	s.add(storetest.Rollout("staging", rollout.AwaitingApproval))
	s.db.Scanned("staging")
	for typed, want := range map[string]string{
		"rollouts show ":                    "3 2 1",
		"rollouts approve ":                 "3",
		"rollouts pause ":                   "2",
		"rollouts watch ":                   "3 2",
		"rollouts watch 2 ":                 "",
		"rollouts skip 2 no":                "node-1 node-2",
		"rollouts override 2 ":              "node-1 i-1",
		"rollouts retry 2 ":                 "",
		"rollouts edit 3 --leave-out i":     "i-1 i-2",
		"rollouts edit 3 --add n":           "node-1 node-2 node-3",
		"rollouts edit 3 --group ":          storetest.Rollout("", "").Plan.Groups[0].Name,
		"rollouts plan staging --node i-3":  "i-3",
		"rollouts list --cluster ":          "prod staging",
		"rollouts list --state abo":         "aborting aborted",
		"freeze st":                         "staging",
		"rollouts skip not-a-rollout-id no": "",
	} {
		words := strings.Fields(s.prints(append([]string{"__completeNoDesc"}, strings.Split(typed, " ")...)...).String())
		// Cobra leaves it to the shell to match fixed words, and ends with a directive.
		prefix := typed[strings.LastIndex(typed, " ")+1:]
		var got []string
		for _, word := range words[:len(words)-1] {
			if strings.HasPrefix(word, prefix) {
				got = append(got, word)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
	for _, typed := range []string{"rollouts approve 3 --digest ", "rollouts watch 2 --timeout ", "rollouts pause 2 --reason ", "freezes "} {
		// That directive keeps the shell from offering files.
		s.prints(append([]string{"__complete"}, strings.Split(typed, " ")...)...).is(":4\n")
	}
	s.with("NODEROLL_URL", "").prints("__complete", "rollouts", "show", "").is(":36\n")
}
