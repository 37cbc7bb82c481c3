package api_test

import (
	"crypto/sha256"
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/limit"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

var hostileOverride = audit.Event{
	At: storetest.Day(1), RolloutID: 1, Actor: audit.Actor{ID: "id", Name: "approver@example.com", Channel: audit.API, Via: "pipeline"},
	Action: "node.override", Subject: "node-1", InstanceID: "i-1", Message: "Overrode <b>, \"größer\"", Reason: "=cmd()\nsecond line",
}

func (c client) download(path, mediaType string) string {
	c.t.Helper()
	response := c.send("GET "+path, "")
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK || response.Header.Get("Content-Type") != mediaType ||
		!strings.HasPrefix(response.Header.Get("Content-Disposition"), "attachment") {
		c.t.Fatalf("%s: got %d %v %v: %s", path, response.StatusCode, response.Header, err, body)
	}
	return string(body)
}

// sheet returns the cells that are not empty, for each row after the header.
func (c client) sheet(path string) (rows []string) {
	c.t.Helper()
	cells, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(c.download(path, "text/csv; charset=utf-8"), "\uFEFF"))).ReadAll()
	if err != nil {
		c.t.Fatal(err)
	}
	for _, row := range cells[1:] {
		var named []string
		for i, cell := range row {
			if cell != "" {
				named = append(named, cells[0][i]+":"+cell)
			}
		}
		rows = append(rows, strings.Join(named, "|"))
	}
	return rows
}

func sameRows(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheLogAsCSV(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(storetest.Rollout("prod", rollout.Running))
	c.Log("prod", hostileOverride, storetest.Event(1, "other"))
	c.Log("staging", storetest.Event(0, "other"))
	for _, filter := range []string{"instance=i-1", "actor=id", "action=node", "rollout=1&since=2025-03-02T00:00:00Z", "cluster=prod&since=2025-03-02T00:00:00Z"} {
		c.expect(http.StatusOK, "GET /audit?"+filter, "").has("items.#", "1").has("items.0.actor.via", `"pipeline"`)
		sameRows(t, c.sheet("/audit.csv?"+filter), "id:2|time_utc:2025-03-02 12:00:00|cluster:prod|rollout:1|actor:approver@example.com|actor_id:id|"+
			"channel:api|via:pipeline|action:node.override|subject:node-1|instance:i-1|message:Overrode <b>, \"größer\"|reason:'=cmd()\nsecond line")
	}
	sameRows(t, c.sheet("/audit.csv?until=2020-01-01T00:00:00Z"))
	c.expect(http.StatusUnprocessableEntity, "GET /audit.csv?since=2025-03-02T00:00:00Z&until=2025-03-01T00:00:00Z", "").says("detail", "ends before it begins")
	c.expect(http.StatusUnprocessableEntity, "GET /audit.jsonl?limit=5", "")
}

// It follows docs/audit.md, and uses none of the product's hashing.
func TestJSONLinesCanBeCheckedAgainstTheHead(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.Add(storetest.Rollout("prod", rollout.Running))
	c.Log("prod", slices.Repeat([]audit.Event{hostileOverride}, 1200)...)
	lines := slices.Collect(strings.Lines(c.download("/audit.jsonl", "application/x-ndjson")))
	head := strings.Repeat("0", 64)
	for i, line := range slices.Backward(lines) {
		e, fields := answer{t: t, text: line}, ""
		for name := range strings.FieldsSeq("salt id at cluster rollout_id actor_id actor_name channel actor_via action subject instance_id message reason") {
			value := fmt.Sprint(e.at(name))
			fields += fmt.Sprintf("%d:%s,", len(value), value)
		}
		linked, err := hex.DecodeString(fmt.Sprintf("%s%016x%x", head, len(lines)-i, sha256.Sum256([]byte(fields))))
		next := fmt.Sprintf("%x", sha256.Sum256(linked))
		if err != nil || e.at("previous_hash") != head || e.at("position") != float64(len(lines)-i) || e.at("hash") != next {
			t.Fatalf("after %s comes %s, %v", head, line, err)
		}
		head = next
	}
	if v, err := store.Verify(t.Context(), c.URL, audit.Hash{}); err != nil || v.Head.Hash.String() != head {
		t.Errorf("the export ends at %s, and the log at %s, %v", head, v.Head.Hash, err)
	}
}

func TestThePatchReport(t *testing.T) {
	t.Parallel()
	c := setUp(t)
	c.expect(http.StatusOK, "GET /report", "").has("images", "[]").has("other_overrides", "[]").has("gaps", "[]").has("final", "false").has("clusters", "[]")
	sameRows(t, c.sheet("/report.csv")[1:], "record:coverage|detail:The report covers no cluster")
	c.See("prod", storetest.Scan(storetest.Day(0), storetest.Old("i-1"), storetest.Old("i-2")))
	r := storetest.Rollout("prod", rollout.Running)
	r.Nodes[0].Step = rollout.Replaced
	c.Add(r)
	c.Log("prod", hostileOverride)
	c.Log("staging", storetest.Event(0, "scan.failed"))
	c.See("prod", storetest.Scan(storetest.Day(2), storetest.Old("i-2")))

	const period = "?since=2025-03-01T00:00:00Z&until=2025-03-05T01:00:00%2B01:00"
	c.expect(http.StatusOK, "GET /report"+period, "").has("until", `"2025-03-05T00:00:00Z"`).has("images.0.image", `"ami-old"`).
		has("images.0.first_seen_outdated_at", `"2025-03-01T12:00:00Z"`).has("images.0.last_went_at", `"absent"`).has("images.0.replaced", "1").
		has("images.0.rollouts.0.approvals.0.by.name", `"earlier@example.com"`).says("images.0.overrides.0.reason", "=cmd()").
		has("images.0.still_outdated", `[{"instance_id": "i-2", "node": "node-2", "outdated_since": "2025-03-01T12:00:00Z"}]`)
	c.expect(http.StatusOK, "GET /report"+period+"&cluster=staging", "").has("images", "[]").has("gaps.0.at_end", "true")

	const image = "|cluster:prod|group:workers|image:ami-old|launched_from:lt-1 version 1|"
	sameRows(t, c.sheet("/report.csv"+period),
		"record:period|status:final|from_utc:2025-03-01 00:00:00|until_utc:2025-03-05 00:00:00",
		"record:coverage|cluster:prod|detail:The report covers this cluster",
		"record:coverage|cluster:staging|detail:The report covers this cluster",
		"record:gap|cluster:staging|status:failing|hours:84.00|detail:The cluster could not be scanned",
		"record:image"+image+"status:outdated|from_utc:2025-03-01 12:00:00|hours:84.00|nodes:2|replaced:1|left:0|current_again:0|unwatched:0|still_outdated:1|"+
			"rollout:1|who:earlier@example.com|detail:Superseded by lt-1 version 2 (ami-new)",
		"record:approval"+image+"from_utc:2025-03-01 12:00:00|rollout:1|who:earlier@example.com|channel:web|detail:Approved plan "+r.Digest,
		"record:override"+image+"from_utc:2025-03-02 12:00:00|rollout:1|node:node-1|instance:i-1|who:approver@example.com|channel:api|via:pipeline|"+
			"detail:Overrode <b>, \"größer\"|reason:'=cmd()\nsecond line",
		"record:outdated_node"+image+"from_utc:2025-03-01 12:00:00|hours:84.00|node:node-2|instance:i-2")
	c.expect(http.StatusUnprocessableEntity, "GET /report.csv?since=2999-01-01T00:00:00Z", "").says("detail", "has not begun")
}

func TestAnExportTakesOneOfItsReadersStreams(t *testing.T) {
	t.Parallel()
	limits := limit.Standard
	limits.StreamsEach = 1
	c := setUpWithin(t, storetest.New(t), time.Hour, storetest.Patience, limits)
	c.Add(storetest.Rollout("prod", rollout.Running))
	// A file this small is sent as its handler returns, so the stream is free again.
	c.sheet("/audit.csv")
	c.follow("")
	c.tooMany("GET /audit.csv", "close some")
}
