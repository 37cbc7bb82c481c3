package apitest

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"strings"
)

// lineReader checks each whole line that passes through it, up to the first that is wrong.
type lineReader struct {
	io.ReadCloser
	check   func(line string) error
	fail    func(error)
	partial []byte
	failed  bool
}

func (l *lineReader) Read(into []byte) (int, error) {
	n, err := l.ReadCloser.Read(into)
	for l.partial = append(l.partial, into[:n]...); !l.failed; {
		line, rest, whole := bytes.Cut(l.partial, []byte("\n"))
		if !whole {
			break
		}
		l.partial = rest
		if err := l.check(strings.TrimSuffix(string(line), "\r")); err != nil {
			l.failed = true
			l.fail(err)
		}
	}
	return n, err
}

// incomplete is in the last line of an export that has failed.
const incomplete = "INCOMPLETE"

// eventLines checks each server-sent event as an object of its fields.
func eventLines(item func([]byte) error) func(string) error {
	var fields []string
	return func(line string) error {
		if name, value, _ := strings.Cut(line, ":"); name != "" {
			fields = append(fields, fmt.Sprintf("%q:%s", name, value))
		}
		if line != "" || len(fields) == 0 {
			return nil
		}
		event := "{" + strings.Join(fields, ",") + "}"
		fields = nil
		return item([]byte(event))
	}
}

func jsonLines(item func([]byte) error) func(string) error {
	return func(line string) error {
		if strings.HasPrefix(line, `{"error":"`+incomplete) {
			return nil
		}
		return item([]byte(line))
	}
}

// sheetLines wants a header, and then rows with as many cells.
func sheetLines(header string, valid func()) func(string) error {
	row, first := "", true
	return func(line string) error {
		// A line break between quotes does not end a row.
		if row += line + "\n"; strings.Count(row, `"`)%2 == 1 {
			return nil
		}
		defer func() { row, first = "", false }()
		if first && row != "\uFEFF"+header+"\n" {
			return fmt.Errorf("the first row is %q", row)
		}
		if strings.HasPrefix(row, incomplete) {
			return nil
		}
		cells := csv.NewReader(strings.NewReader(row))
		cells.FieldsPerRecord = strings.Count(header, ",") + 1
		_, err := cells.Read()
		if err == nil {
			valid()
		}
		return err
	}
}
