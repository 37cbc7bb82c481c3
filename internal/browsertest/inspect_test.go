package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestTheChecksFindWhatIsWrongInEachLook(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!DOCTYPE html><html lang="en"><title>Flawed</title>
			<style>@media (prefers-color-scheme: dark) { body { background: #111 } }</style>
			<p style="color: #222">Too dark for the dark.</p><p id="wide" style="width: 600px; color: #222; background: #fff">Too wide for a phone.</p>`)
	}))
	t.Cleanup(server.Close)
	b := New(t)
	b.Open(server.URL)
	b.EachLook(func(look string) {
		if got := strings.Join(b.Violations(), ""); strings.HasPrefix(got, "color-contrast") != strings.HasSuffix(look, "dark") {
			t.Errorf("%s has the violations %q", look, got)
		}
		if got := strings.Join(b.Overflow(), ""); strings.Contains(got, `id="wide"`) != strings.HasPrefix(look, "phone") {
			t.Errorf("%s has the overflow %q", look, got)
		}
	})
}
