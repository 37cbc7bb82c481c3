package pgtest

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/noderoll/noderoll/internal/postgres"
	"github.com/noderoll/noderoll/internal/prereq"
)

// Own is a Postgres that one test has to itself, and may stop and start again.
type Own struct {
	// URL stays the same across restarts, as does the data.
	URL string

	t      testing.TB
	data   string
	link   string
	server *postgres.Server
}

// NewOwn starts a server, which lasts until the test ends.
func NewOwn(t testing.TB) *Own {
	t.Helper()
	o := &Own{t: t, data: t.TempDir(), link: filepath.Join(socketFolder(t), "current")}
	t.Cleanup(o.Stop)
	o.Start()
	return o
}

// Start returns once the server answers again.
func (o *Own) Start() {
	o.t.Helper()
	var err error
	if o.server, err = postgres.Serve(o.t.Context(), o.data); errors.Is(err, postgres.ErrNotInstalled) {
		prereq.Missing(o.t, err.Error())
	}
	must(o.t, err)
	// Each run has its socket in a new folder.
	var folder string
	o.URL, folder = redirect(o.t, o.server.URL(), o.link)
	must(o.t, os.Symlink(folder, o.link))
}

// Stop ends every session and shuts the server down, if it runs.
func (o *Own) Stop() {
	o.t.Helper()
	if server := o.server; server != nil {
		o.server = nil
		must(o.t, errors.Join(server.Stop(), os.Remove(o.link)))
	}
}

// socketFolder is not t.TempDir, whose path may be too long for a socket.
func socketFolder(t testing.TB) string {
	t.Helper()
	folder, err := os.MkdirTemp("/tmp", "noderoll-pgtest-")
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(folder)) })
	return folder
}

// redirect returns a URL with another socket folder, and the folder that it had.
func redirect(t testing.TB, address, folder string) (redirected, former string) {
	t.Helper()
	parsed, err := url.Parse(address)
	must(t, err)
	query := parsed.Query()
	former = query.Get("host")
	query.Set("host", folder)
	parsed.RawQuery = query.Encode()
	return parsed.String(), former
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
