package terminal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// JSON writes a document indented.
func JSON(w io.Writer, document json.RawMessage) error {
	var text bytes.Buffer
	if err := json.Indent(&text, bytes.TrimSpace(document), "", "  "); err != nil {
		return err
	}
	return writeEscaped(w, text.String()+"\n")
}

// JSONLine writes a document on one line.
func JSONLine(w io.Writer, document json.RawMessage) error {
	var text bytes.Buffer
	if err := json.Compact(&text, document); err != nil {
		return err
	}
	return writeEscaped(w, text.String()+"\n")
}

// YAML writes a JSON document as YAML, with its keys in the same order.
func YAML(w io.Writer, document json.RawMessage) error {
	tokens := json.NewDecoder(bytes.NewReader(document))
	tokens.UseNumber()
	root, err := nextNode(tokens)
	if err != nil {
		return err
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := cmp.Or(encoder.Encode(root), encoder.Close()); err != nil {
		return err
	}
	return writeEscaped(w, text.String())
}

func nextNode(tokens *json.Decoder) (*yaml.Node, error) {
	token, err := tokens.Token()
	if err != nil {
		return nil, err
	}
	switch token := token.(type) {
	case json.Delim:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		if token == '{' {
			node.Kind = yaml.MappingNode
		}
		for tokens.More() {
			child, err := nextNode(tokens)
			if err != nil {
				return nil, err
			}
			node.Content = append(node.Content, child)
		}
		_, err := tokens.Token()
		return node, err
	case string:
		return textNode(token), nil
	case nil:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}, nil
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(token)}, nil
}

// notText is what a reader of YAML 1.1 might take for a number, a time or a boolean.
var notText = regexp.MustCompile(`^(?i:[^a-z]|(y|n|yes|no|on|off)$)`)

// textNode quotes a text of several lines too, which would otherwise be printed as such.
func textNode(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if notText.MatchString(text) || strings.ContainsFunc(text, steers) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// writeEscaped escapes what both formats allow in a quoted string, but a terminal obeys.
func writeEscaped(w io.Writer, document string) error {
	var text bytes.Buffer
	for _, r := range document {
		if r != '\n' && steers(r) {
			fmt.Fprintf(&text, `\u%04x`, r)
		} else {
			text.WriteRune(r)
		}
	}
	_, err := text.WriteTo(w)
	return err
}
