package pgtest_test

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

func TestEachCallGivesAnEmptyDatabase(t *testing.T) {
	for range 2 {
		conn, err := pgx.Connect(t.Context(), pgtest.URL(t))
		if err != nil {
			t.Fatal(err)
		}
		// The connection stays open: clean-up must cope with that.
		if _, err := conn.Exec(t.Context(), "CREATE TABLE only_once ()"); err != nil {
			t.Fatal(err)
		}
	}
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	return conn
}

func TestARestartEndsSessionsAndKeepsTheURLAndTheData(t *testing.T) {
	t.Parallel()
	own := pgtest.NewOwn(t)
	url := own.URL
	conn := connect(t, url)
	if _, err := conn.Exec(t.Context(), "CREATE TABLE kept ()"); err != nil {
		t.Fatal(err)
	}
	own.Stop()
	if conn.Ping(t.Context()) == nil {
		t.Error("a session outlived the server")
	}
	own.Start()
	if _, err := connect(t, url).Exec(t.Context(), "TABLE kept"); err != nil {
		t.Error(err)
	}
}

func TestACutLinkIsSilentAndAMendedOneCarriesOnlyNewConnections(t *testing.T) {
	t.Parallel()
	link := pgtest.NewLink(t, pgtest.URL(t))
	old := connect(t, link.URL)
	link.Cut()
	link.Mend()
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := old.Ping(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the old connection answered %v", err)
	}
	if err := connect(t, link.URL).Ping(t.Context()); err != nil {
		t.Error(err)
	}
}
