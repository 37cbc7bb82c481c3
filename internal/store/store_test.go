package store_test

import (
	"crypto/rand"
	"net"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/noderoll/noderoll/internal/pgtest"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/store"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.MainForWaiting(m)) }

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestReplicasMigrateTogether(t *testing.T) {
	t.Parallel()
	address := pgtest.URL(t)
	var replicas sync.WaitGroup
	for range 4 {
		replicas.Go(func() {
			st, err := store.Open(t.Context(), address)
			if err != nil {
				t.Error(err)
				return
			}
			st.Close()
		})
	}
	replicas.Wait()
	var repeated int
	storetest.Open(t, address).SQL("SELECT count(*) - count(DISTINCT version_id) FROM goose_db_version WHERE version_id > 0", &repeated)
	same(t, repeated, 0)
}

func TestReopeningKeepsTheData(t *testing.T) {
	t.Parallel()
	d := storetest.New(t)
	r := d.Add(storetest.Rollout("prod", rollout.Running))
	d.Close()
	same(t, storetest.Open(t, " "+d.URL+"\r\n").Get(r.ID), r)
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	const password = "hunter2"
	d := storetest.New(t)
	d.SQL("INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)")
	latin := "latin_" + strings.ToLower(rand.Text())
	d.SQL("CREATE DATABASE " + latin + " ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
	database := func(name string) string {
		address, err := url.Parse(d.URL)
		if err != nil {
			t.Fatal(err)
		}
		address.Path = "/" + name
		return address.String()
	}
	dead := hangingUp(t)
	_, port, _ := strings.Cut(dead, ":")
	for address, want := range map[string]string{
		"postgres://user:" + password + "@" + dead + "/db":              "cannot reach the database at " + dead,
		"postgres://user:" + password + "@127.0.0.1:port/db":            "the database URL is not valid",
		"postgres://" + dead + "/" + password + "@" + dead + "/db":      "the database URL is not valid",
		"mysql://user:" + password + "@" + dead + "/db":                 "the database URL is not valid",
		"pg://user:" + password + "@db?a=b host=127.0.0.1 port=" + port: "the database URL is not valid",
		database("absent"): `database "absent" does not exist; check`,
		database(latin):    "the encoding LATIN1",
		d.URL:              "schema version 9999",
	} {
		st, err := store.Open(t.Context(), address)
		if err == nil {
			st.Close()
			t.Errorf("%s opened", address)
			continue
		}
		if got := err.Error(); !strings.Contains(got, want) || strings.Contains(got, "\n") || strings.Contains(got, password) {
			t.Errorf("%s: want one line with %q and no password, got %q", address, want, got)
		}
	}
}

// hangingUp returns the address of a server that closes every connection.
func hangingUp(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			_ = conn.Close()
		}
	}()
	return listener.Addr().String()
}
