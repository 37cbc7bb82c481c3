package cli

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/noderoll/noderoll/internal/client"
	"github.com/noderoll/noderoll/internal/terminal"
)

// format is the value of --output.
type format string

const (
	asText format = "text"
	asJSON format = "json"
	asYAML format = "yaml"
)

var formats = []string{string(asText), string(asJSON), string(asYAML)}

func (f *format) String() string { return string(*f) }

func (*format) Type() string { return "format" }

func (f *format) Set(name string) error {
	if !slices.Contains(formats, name) {
		return errors.New("use text, json or yaml")
	}
	*f = format(name)
	return nil
}

// print writes a result: the server's own document, or the page that write fills.
func (c call) print(document json.RawMessage, write func(*terminal.Page)) error {
	switch c.format {
	case asJSON:
		return terminal.JSON(c.stdout, document)
	case asYAML:
		return terminal.YAML(c.stdout, document)
	}
	var page terminal.Page
	write(&page)
	return c.stdout.Print(&page)
}

func printList[T any](c call, items []client.Object[T], write func(*terminal.Page)) error {
	document, err := json.Marshal(map[string][]client.Object[T]{"items": items})
	if err != nil {
		return err
	}
	return c.print(document, write)
}

// table lays out a list of one kind.
type table[T any] struct {
	header []string
	row    func(T) (terminal.Tone, []string)
	// empty goes to standard error, so that a script reads no row.
	empty string
}

func (t table[T]) print(c call, items []client.Object[T]) error {
	return printList(c, items, func(page *terminal.Page) {
		if len(items) == 0 {
			c.note(terminal.Plain, "%s", t.empty)
			return
		}
		page.Toned(terminal.Strong, 0, t.header...)
		for _, item := range items {
			tone, cells := t.row(item.Value)
			page.Toned(tone, 0, cells...)
		}
	})
}

// age is written as kubectl does, with no space in it.
func age(t time.Time) string {
	if t.IsZero() {
		return "-"
	}
	return duration.HumanDuration(max(0, time.Since(t)))
}
