package main

import (
	"os"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func (s shell) verifies(args ...string) (printed, head string) {
	s.Helper()
	printed, _ = s.start(append([]string{"audit", "verify"}, args...)...).exits(0)
	_, head, _ = strings.Cut(printed, "\nhead ")
	return printed, strings.TrimSpace(head)
}

func (s shell) failsToVerify(want string, args ...string) {
	s.Helper()
	stdout, stderr := s.start(append([]string{"audit", "verify"}, args...)...).exits(1)
	s.contains(stderr, want)
	if stdout != "" {
		s.Errorf("a failed check printed %q", stdout)
	}
}

func TestAuditVerify(t *testing.T) {
	s, d := newShell(t), storetest.New(t)
	s = s.with("NODEROLL_DATABASE_URL=" + d.URL)
	d.Log("prod", storetest.Event(0, "first"), storetest.Event(0, "second"))
	printed, earlier := s.verifies()
	s.contains(printed, "intact: 2 events")
	d.Log("", storetest.Event(0, "third"))
	printed, latest := s.verifies("--head", earlier)
	s.contains(printed, "intact: 3 events", "at event 2, with 1 after it")
	s.failsToVerify("a hash is 64 hexadecimal digits", "--head", "")

	d.SQL(`ALTER TABLE audit_events DISABLE TRIGGER append_only; ALTER TABLE audit_chain DISABLE TRIGGER append_only;
		DELETE FROM audit_events WHERE id = 3; DELETE FROM audit_chain WHERE event_id = 3`)
	s.failsToVerify("it was cut short or rewritten", "--head", latest)
	s.failsToVerify("append_only on audit_events", "--head", latest)
	d.SQL("UPDATE audit_events SET actor_name = 'someone else' WHERE id = 2")
	s.failsToVerify("event 2 was altered")

	s.with("NODEROLL_DATABASE_URL=" + pgtest.URL(t)).failsToVerify("the database has no audit chain")
}

func TestAuditVerifyFindsThePrivatePostgres(t *testing.T) {
	s := newShell(t)
	pgtest.Require(t)
	s.start("token", "create", "--name", "pipeline", "--role", "viewer").exits(0)
	printed, _ := s.verifies()
	s.contains(printed, "intact: 1 event.")
}

func TestServeRecordsItsConfigurationWhenThatChanges(t *testing.T) {
	s, d := newShell(t), storetest.New(t)
	s = s.with("NODEROLL_DATABASE_URL=" + d.URL)
	for _, approvers := range []string{"1", "1", "2"} {
		serve := s.withFile("clusters: [{name: prod, policy: {approvers: " + approvers + "}}]").start("serve")
		serve.url()
		serve.stopsOn(os.Interrupt)
	}
	var log []string
	d.SQL("SELECT array_agg(concat_ws(' ', cluster, action, channel, message) ORDER BY id) FROM audit_events WHERE action LIKE 'config.%'", &log)
	if len(log) != 3 || log[2] != "prod config.changed cli The configuration changed: policy.approval.approvers went from 1 to 2" {
		t.Errorf("the log has %q", log)
	}
}
