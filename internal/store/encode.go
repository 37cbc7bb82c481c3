package store

import (
	"bytes"
	"encoding/json"
	"strings"
	"time"
)

// text replaces what Postgres cannot hold. An error message from AWS or
// Kubernetes that could not be stored would stop its rollout for good.
func text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

func texts(all []string) []string {
	cleaned := make([]string, len(all))
	for i, s := range all {
		cleaned[i] = text(s)
	}
	return cleaned
}

// The first pair steps over an escaped backslash, so that the six characters
// \u0000 in someone's text are not taken for a NUL.
var withoutNUL = strings.NewReplacer(`\\`, `\\`, `\u0000`, `\ufffd`)

// document is text for jsonb. Marshal itself replaces invalid UTF-8.
func document[T any](value T) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if bytes.Contains(encoded, []byte(`\u0000`)) {
		encoded = []byte(withoutNUL.Replace(string(encoded)))
	}
	return encoded, err
}

// decode leaves into alone if the document is null.
func decode[T any](document []byte, into *T) error {
	if document == nil {
		return nil
	}
	return json.Unmarshal(document, into)
}

func nullTime(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

func timeOrZero(t *time.Time) time.Time {
	if t == nil {
		return time.Time{}
	}
	return t.UTC()
}
