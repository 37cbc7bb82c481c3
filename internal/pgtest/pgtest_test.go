package pgtest_test

import (
	"os"
	"testing"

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
