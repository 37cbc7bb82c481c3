package export

import (
	"encoding/csv"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/noderoll/noderoll/internal/audit"
)

func TestNoCellIsAFormula(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"=1+1":                   "'=1+1",
		"+1":                     "'+1",
		"-1":                     "'-1",
		"@SUM(A1)":               "'@SUM(A1)",
		"＝1+1":                   "'＝1+1",
		" \u00a0\u200b=1":        "' \u00a0\u200b=1",
		"\t=1":                   "\t'=1",
		"\r=1":                   "'=1",
		"fine;=1;\"=2":           "fine;'=1;'\"=2",
		"fine\n=1":               "fine\n'=1",
		`a "quoted", =1 b-c@d.e`: `a "quoted", =1 b-c@d.e`,
		"ünïcödé; 日本":            "ünïcödé; 日本",
	} {
		var file strings.Builder
		s := newSheet(&file, []string{"before", text})
		if err := s.flush(); err != nil {
			t.Fatal(err)
		}
		body, marked := strings.CutPrefix(file.String(), "\xef\xbb\xbf")
		cells, err := csv.NewReader(strings.NewReader(body)).Read()
		if err != nil || !marked || !strings.HasSuffix(body, "\r\n") || cells[1] != want {
			t.Errorf("%q was written as %q, which reads as %q, %v; want %q", text, &file, cells, err, want)
		}
	}
}

func TestALongCellStaysInItsRow(t *testing.T) {
	t.Parallel()
	if cell := inert(strings.Repeat("日", 40000)); utf8.RuneCountInString(cell) > 32767 || !utf8.ValidString(cell) || !strings.HasSuffix(cell, "日…") {
		t.Errorf("it has %d characters, and ends in %q", utf8.RuneCountInString(cell), cell[len(cell)-9:])
	}
}

func TestAFailedExportDoesNotLookWhole(t *testing.T) {
	t.Parallel()
	for _, format := range Formats() {
		errAway, logged := errors.New("the database is away"), make(chan error, 1)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_ = Events(w, format, func(yield func([]audit.Entry, error) bool) {
				_ = yield([]audit.Entry{{Event: audit.Event{Message: "It happened"}}}, nil) && yield(nil, errAway)
			}, func(err error) { logged <- err })
		}))
		t.Cleanup(server.Close)
		response, err := server.Client().Get(server.URL)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(response.Body)
		_ = response.Body.Close()
		lines := strings.Split(strings.TrimSpace(string(body)), "\n")
		if !errors.Is(err, io.ErrUnexpectedEOF) || !strings.Contains(lines[len(lines)-1], "INCOMPLETE") || !errors.Is(<-logged, errAway) {
			t.Errorf("%s ended with %v:\n%s", format.Extension, err, body)
		}
	}
}
