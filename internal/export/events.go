package export

import (
	"encoding/json"
	"io"

	"github.com/noderoll/noderoll/internal/audit"
)

const incomplete = "INCOMPLETE: the export failed here; download it again"

// eventFile writes the audit log in one format.
type eventFile interface {
	write([]audit.Entry) error
	// markIncomplete is for a client that cannot tell a broken connection from the end.
	markIncomplete() error
}

type eventSheet struct{ sheet }

// EventColumns are those of the audit log's CSV file.
func EventColumns() []string {
	return []string{"id", "time_utc", "cluster", "rollout", "actor", "actor_id", "channel", "via", "action", "subject", "instance", "message", "reason"}
}

func newEventSheet(w io.Writer) eventFile { return eventSheet{newSheet(w, EventColumns())} }

func (s eventSheet) write(entries []audit.Entry) error {
	for _, e := range entries {
		s.row(id(e.ID), moment(e.At), e.Cluster, id(e.RolloutID), e.Actor.Name, e.Actor.ID, string(e.Actor.Channel), e.Actor.Via,
			e.Action, e.Subject, e.InstanceID, e.Message, e.Reason)
	}
	return s.flush()
}

func (s eventSheet) markIncomplete() error {
	s.row(incomplete)
	return s.flush()
}

// Line is a line of JSON Lines. It has every hashed field, empty or not, in the form and the order in which it is hashed.
type Line struct {
	Salt       string        `json:"salt"`
	ID         int64         `json:"id"`
	At         string        `json:"at"`
	Cluster    string        `json:"cluster"`
	RolloutID  int64         `json:"rollout_id"`
	ActorID    string        `json:"actor_id"`
	ActorName  string        `json:"actor_name"`
	Channel    audit.Channel `json:"channel"`
	ActorVia   string        `json:"actor_via"`
	Action     string        `json:"action"`
	Subject    string        `json:"subject"`
	InstanceID string        `json:"instance_id"`
	Message    string        `json:"message"`
	Reason     string        `json:"reason"`
	Position   int64         `json:"position"`
	Previous   string        `json:"previous_hash"`
	Hash       string        `json:"hash"`
}

type eventLines struct{ json *json.Encoder }

func newEventLines(w io.Writer) eventFile { return eventLines{json.NewEncoder(w)} }

func (l eventLines) write(entries []audit.Entry) error {
	for _, e := range entries {
		out := Line{
			ID: e.ID, At: e.At.UTC().Format(audit.HashedTime), Cluster: e.Cluster, RolloutID: e.RolloutID,
			ActorID: e.Actor.ID, ActorName: e.Actor.Name, Channel: e.Actor.Channel, ActorVia: e.Actor.Via,
			Action: e.Action, Subject: e.Subject, InstanceID: e.InstanceID, Message: e.Message, Reason: e.Reason,
		}
		if e.Link != nil {
			out.Salt, out.Position, out.Previous, out.Hash = e.Link.Salt, e.Link.Position, e.Previous.String(), e.Link.Hash.String()
		}
		if err := l.json.Encode(out); err != nil {
			return err
		}
	}
	return nil
}

func (l eventLines) markIncomplete() error {
	return l.json.Encode(map[string]string{"error": incomplete})
}
