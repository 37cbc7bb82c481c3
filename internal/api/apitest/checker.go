package apitest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// Checker is a transport that checks each answer from under /api/v1 against the document.
// An answer reaches its caller unchanged, and a stream is checked as it is read.
type Checker struct {
	next http.RoundTripper
	fail func(...any)
	// proven has the ids of the operations that have had a valid success.
	proven sync.Map
}

// Check reports to fail, which is usually a test's Error, what next brings that is not as documented.
func Check(next http.RoundTripper, fail func(...any)) *Checker {
	return &Checker{next: next, fail: fail}
}

// Unproven names the operations that have yet to have a valid success.
func (c *Checker) Unproven() (ids []string) {
	all, err := loadContract()
	if err != nil {
		return []string{err.Error()}
	}
	for _, op := range all.operations {
		if _, proven := c.proven.Load(op.ID); !proven {
			ids = append(ids, op.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// RoundTrip implements http.RoundTripper.
func (c *Checker) RoundTrip(r *http.Request) (*http.Response, error) {
	answer, err := c.next.RoundTrip(r)
	if err != nil || !strings.HasPrefix(r.URL.Path, "/api/v1/") {
		return answer, err
	}
	fail := func(err error) {
		c.fail(fmt.Sprintf("%s %.200s got a %d that is not as documented: %.2000s", r.Method, r.URL.Path, answer.StatusCode, err))
	}
	if err := c.check(r, answer, fail); err != nil {
		fail(err)
	}
	return answer, nil
}

func (c *Checker) check(r *http.Request, answer *http.Response, failLater func(error)) error {
	doc, err := loadContract()
	if err != nil {
		return err
	}
	mediaType, _, _ := mime.ParseMediaType(answer.Header.Get("Content-Type"))
	op, found := doc.operationFor(r.Method, r.URL.EscapedPath())
	if !found {
		if answer.StatusCode < http.StatusBadRequest || mediaType != "application/problem+json" {
			return errors.New("there is no such operation, so the answer must be a problem")
		}
		return checkWhole(answer, func(text []byte) error { return doc.validate(pointer("components", "schemas", "Problem"), text) })
	}
	declared, at, err := doc.responseFor(op, answer.StatusCode)
	if err != nil {
		return err
	}
	for name, header := range declared.Headers {
		if header.Required && answer.Header.Get(name) == "" {
			return fmt.Errorf("the header %s is missing", name)
		}
	}
	content, found := declared.Content[mediaType]
	if !found {
		return fmt.Errorf("%s does not declare the content type %q", op.ID, mediaType)
	}
	valid := func(at string, text []byte) error {
		return c.prove(op, answer, doc.validate(at, text))
	}
	at += pointer("content", mediaType, "schema")
	item := func(text []byte) error { return valid(at+"/items", text) }
	var line func(string) error
	switch mediaType {
	case "text/event-stream":
		line = eventLines(item)
	case "application/x-ndjson":
		line = jsonLines(item)
	case "text/csv":
		line = sheetLines(string(bytes.Trim(content.Example, `"`)), func() { _ = c.prove(op, answer, nil) })
	default:
		return checkWhole(answer, func(text []byte) error { return valid(at, text) })
	}
	answer.Body = &lineReader{ReadCloser: answer.Body, check: line, fail: failLater}
	return nil
}

// prove passes on the outcome of a check.
func (c *Checker) prove(op operation, answer *http.Response, err error) error {
	if err == nil && answer.StatusCode < http.StatusMultipleChoices {
		c.proven.Store(op.ID, true)
	}
	return err
}

func checkWhole(answer *http.Response, check func([]byte) error) error {
	var text bytes.Buffer
	_, err := text.ReadFrom(answer.Body)
	answer.Body = replay{io.MultiReader(bytes.NewReader(text.Bytes()), ending{err}), answer.Body}
	if err != nil {
		// The caller meets it in turn.
		return nil
	}
	return check(text.Bytes())
}

type replay struct {
	io.Reader
	io.Closer
}

type ending struct{ err error }

func (e ending) Read([]byte) (int, error) { return 0, cmp.Or(e.err, io.EOF) }
