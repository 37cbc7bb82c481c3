package store_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

// tamperer changes a log as its database's owner could, and puts it back for the next try.
type tamperer struct {
	*storetest.DB
	t *testing.T
}

func newTamperer(t *testing.T) tamperer {
	d := fiveEvents(t)
	d.SQL(`ALTER TABLE audit_events DISABLE TRIGGER ALL, DROP CONSTRAINT audit_events_pkey, ALTER reason DROP NOT NULL;
		ALTER TABLE audit_chain DISABLE TRIGGER ALL, DROP CONSTRAINT audit_chain_pkey;
		CREATE TABLE kept_events AS TABLE audit_events; CREATE TABLE kept_chain AS TABLE audit_chain`)
	return tamperer{d, t}
}

func (d tamperer) verifyAfter(change string, sought audit.Hash) store.Verification {
	d.SQL(`DELETE FROM audit_events; INSERT INTO audit_events TABLE kept_events; DELETE FROM audit_chain; INSERT INTO audit_chain TABLE kept_chain;` + change)
	return must(store.Verify(d.t.Context(), d.URL, sought))
}

func forge(id int) string {
	return fmt.Sprintf(`INSERT INTO audit_events (id, at, cluster, actor_id, actor_name, channel, action, subject, message, reason)
		VALUES (%d, now(), 'prod', 'a', '', '', 'forged', '', '', '');`, id)
}

func TestVerifyNamesTheFirstBreak(t *testing.T) {
	t.Parallel()
	d := newTamperer(t)
	const (
		alter    = "UPDATE audit_events SET reason = 'other' WHERE id = 2;"
		redigest = "UPDATE audit_chain SET digest = audit_digest(e, salt) FROM audit_events AS e WHERE id = event_id;"
		rehash   = "UPDATE audit_chain SET hash = sha256((SELECT hash FROM audit_chain WHERE position = 1) || int8send(2) || digest) WHERE position = 2;"
	)
	remove := func(ids string) string {
		return "DELETE FROM audit_events WHERE id IN (" + ids + "); DELETE FROM audit_chain WHERE event_id IN (" + ids + ");"
	}
	for change, want := range map[string]string{
		alter + "DELETE FROM audit_events WHERE id = 4":                                   "event 2 was altered",
		"UPDATE audit_events SET message = message || reason, reason = '' WHERE id = 2":   "event 2 was altered",
		"UPDATE audit_events SET at = 'infinity' WHERE id = 3":                            "event 3 was altered",
		"UPDATE audit_events SET at = '2025-03-01 12:00:00Z BC' WHERE id = 3":             "event 3 was altered",
		"UPDATE audit_events SET rollout_id = 0 WHERE id = 3":                             "event 3 was altered",
		"UPDATE audit_events SET reason = NULL WHERE id = 3":                              "event 3 was altered",
		"UPDATE audit_events SET id = 5 - id WHERE id IN (2, 3)":                          "event 2 was altered",
		"UPDATE audit_chain SET salt = gen_random_uuid() WHERE position = 4":              "event 4 was altered",
		"DELETE FROM audit_events WHERE id = 5":                                           "event 5 was removed",
		remove("3"):                                                                       "an event was removed between events 2 and 4",
		remove("1, 2"):                                                                    "2 events were removed before event 3",
		remove("3") + "UPDATE audit_chain SET position = position - 1 WHERE position > 3": "event 4 is out of place",
		"UPDATE audit_chain SET position = 5 - position WHERE position IN (2, 3)":         "event 3 is out of place",
		"UPDATE audit_chain SET hash = hash || '\\x00' WHERE position = 5":                "event 5 is out of place",
		alter + redigest:          "event 2 is out of place",
		alter + redigest + rehash: "event 3 is out of place",
		forge(9):                  "event 9 is not in the chain",
		forge(-1) + alter:         "event -1 is not in the chain",
		forge(9) + "INSERT INTO audit_chain VALUES (0, 9, gen_random_uuid(), '', '');" + redigest: "event 9 is out of place",
		"DELETE FROM audit_chain WHERE position = 2":                                              "event 2 is not in the chain",
		"INSERT INTO audit_events SELECT * FROM audit_events WHERE id = 3":                        "the log has 6 events and its chain 5",
	} {
		if v := d.verifyAfter(change, audit.Hash{}); v.Break == nil || !strings.HasPrefix(v.Break.Error(), want) {
			t.Errorf("%s: want %q, got %v", change, want, v.Break)
		}
	}
	v := d.verifyAfter("", audit.Hash{})
	same(t, v.Break, nil)
	same(t, len(v.IdleGuards), 4)
}

// A column that a later migration adds fails this test until it is hashed.
func TestEveryColumnIsHashed(t *testing.T) {
	t.Parallel()
	d := newTamperer(t)
	var columns map[string]string
	d.SQL("SELECT json_object_agg(column_name, udt_name) FROM information_schema.columns WHERE table_name = 'audit_events'", &columns)
	nudge := map[string]string{"text": " || ' '", "int8": " + 100", "timestamptz": " + '1 microsecond'"}
	for name, kind := range columns {
		v := d.verifyAfter(fmt.Sprintf("UPDATE audit_events SET %s = %[1]s %s WHERE id = 2", name, nudge[kind]), audit.Hash{})
		if v.Break == nil || v.Break.EventID != 2 {
			t.Errorf("a change to %s gave the break %v", name, v.Break)
		}
	}
	same(t, len(columns), 13)
}

func TestAnEarlierHeadShowsACutTailAndARewrittenChain(t *testing.T) {
	t.Parallel()
	d := newTamperer(t)
	head := d.verifyAfter("", audit.Hash{}).Head
	grown := d.verifyAfter(forge(6)+"SELECT chain_audit_events(6, 6)", head.Hash)
	same(t, grown.Found, &head)
	same(t, grown.Head.Position, 6)
	for _, change := range []string{
		"DELETE FROM audit_events WHERE id = 5; DELETE FROM audit_chain WHERE event_id = 5",
		"UPDATE audit_events SET reason = 'other' WHERE id = 2; DELETE FROM audit_chain WHERE position > 1; SELECT chain_audit_events(1, 5)",
	} {
		if v := d.verifyAfter(change, head.Hash); v.Break != nil || v.Found != nil {
			t.Errorf("%s: want a sound chain without the head; got the break %v and the link %v", change, v.Break, v.Found)
		}
	}
}

func TestALaterEventDoesNotChainOneThatWasSlippedIn(t *testing.T) {
	t.Parallel()
	d := fiveEvents(t)
	d.SQL("SET session_replication_role = replica;" + forge(1000))
	d.Log("prod", storetest.Event(0, "honest"))
	same(t, must(store.Verify(t.Context(), d.URL, audit.Hash{})).Break.EventID, 1000)
}
