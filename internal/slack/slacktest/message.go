package slacktest

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Message is what a reader gets.
type Message struct {
	// Thread is the TS of its parent, if it has one.
	Channel, TS, Thread string
	// Text has a line for each paragraph and item.
	Text    string
	Buttons []Button
	// Live is whatever Slack would make a link or a mention of.
	Live []string
	// Ephemeral and Replaces are for an answer.
	Ephemeral, Replaces bool
	// Raw is its fallback text and blocks, as they were sent.
	Raw    string
	blocks json.RawMessage
}

// Button is one of a message's. Asks is the text of its confirmation.
type Button struct{ Label, ActionID, Value, Asks string }

func (m Message) String() string { return fmt.Sprintf("%s%v", m.Text, m.Labels()) }

// Has reports whether the text has all the parts.
func (m Message) Has(parts ...string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(m.Text, part) })
}

// Labels are those of the buttons.
func (m Message) Labels() (labels []string) {
	for _, b := range m.Buttons {
		labels = append(labels, b.Label)
	}
	return labels
}

// element is any object of Block Kit. Its text is a string or another object.
type element struct {
	Type      string          `json:"type"`
	Text      json.RawMessage `json:"text"`
	Elements  []element       `json:"elements"`
	URL       string          `json:"url"`
	ChannelID string          `json:"channel_id"`
	ActionID  string          `json:"action_id"`
	Value     string          `json:"value"`
	Confirm   *struct {
		Title, Text, Confirm, Deny json.RawMessage
	} `json:"confirm"`
}

// children are the types that each type may hold. "" is the message.
var children = map[string][]string{
	"":                  {"rich_text", "context", "actions"},
	"rich_text":         {"rich_text_section", "rich_text_list"},
	"rich_text_list":    {"rich_text_section"},
	"rich_text_section": {"text", "link", "channel"},
	"context":           {"plain_text"},
	"actions":           {"button"},
}

var mostChildren = map[string]int{"": 50, "context": 10, "actions": 25}

// parsed is what Slack makes something of in a fallback text.
var parsed = regexp.MustCompile(`<[^>]*>|\w+://\S+`)

type reader struct {
	Message
	err error
}

func read(fallback string, blocks []byte) (Message, error) {
	r := reader{Message: Message{Raw: fallback + string(blocks), blocks: blocks, Live: parsed.FindAllString(fallback, -1)}}
	var root element
	r.err = json.Unmarshal(blocks, &root.Elements)
	r.within("the fallback text", fallback, 4000)
	r.read(root)
	// How Slack measures this is not documented, so this is the strictest reading.
	r.within("the JSON of the blocks", string(blocks), 13_000)
	return r.Message, r.err
}

func (r *reader) fail(format string, args ...any) {
	r.err = errors.Join(r.err, fmt.Errorf(format, args...))
}

func (r *reader) within(what, text string, longest int) string {
	if length := utf8.RuneCountInString(text); length < 1 || length > longest {
		r.fail("%s has %d characters, not 1 to %d", what, length, longest)
	}
	return text
}

func (r *reader) text(what string, raw json.RawMessage, longest int) string {
	var text string
	if err := json.Unmarshal(raw, &text); err != nil {
		r.fail("%s: %w", what, err)
	}
	return r.within(what, text, longest)
}

func (r *reader) plain(what string, raw json.RawMessage, longest int) string {
	var object element
	if json.Unmarshal(raw, &object) != nil || object.Type != "plain_text" {
		r.fail("%s is not plain_text", what)
	}
	return r.text(what, object.Text, longest)
}

func (r *reader) read(e element) {
	switch e.Type {
	case "text", "plain_text":
		r.Text += r.text(e.Type, e.Text, 3000)
	case "link":
		r.Text += r.text("a link", e.Text, 3000)
		r.Live = append(r.Live, e.URL)
	case "channel":
		r.Text += "#" + e.ChannelID
	case "button":
		r.readButton(e)
	default:
		r.readChildren(e)
	}
}

func (r *reader) readChildren(e element) {
	if most := mostChildren[e.Type]; len(e.Elements) == 0 || most > 0 && len(e.Elements) > most {
		r.fail("%q has %d elements", e.Type, len(e.Elements))
	}
	for i, child := range e.Elements {
		if !slices.Contains(children[e.Type], child.Type) {
			r.fail("the stand-in knows no %q in %q", child.Type, e.Type)
		}
		if child.ActionID != "" && slices.ContainsFunc(e.Elements[:i], func(other element) bool { return other.ActionID == child.ActionID }) {
			r.fail("a block has the action_id %s twice", child.ActionID)
		}
		if e.Type == "rich_text_list" {
			r.Text += "• "
		}
		r.read(child)
	}
	if e.Type == "rich_text_section" || e.Type == "context" {
		r.Text += "\n"
	}
}

func (r *reader) readButton(e element) {
	b := Button{Label: r.plain("a label", e.Text, 75), ActionID: r.within("an action_id", e.ActionID, 255), Value: r.within("a value", e.Value, 2000)}
	if c := e.Confirm; c != nil {
		r.plain("a confirmation's yes", c.Confirm, 30)
		r.plain("a confirmation's no", c.Deny, 30)
		b.Asks = r.plain("a confirmation's title", c.Title, 100) + " " + r.plain("a confirmation's text", c.Text, 300)
	}
	r.Buttons = append(r.Buttons, b)
}
