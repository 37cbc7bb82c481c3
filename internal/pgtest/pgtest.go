// Package pgtest gives tests a real Postgres: one private server for each test
// binary, and a new empty database for each call of URL.
package pgtest

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/noderoll/noderoll/internal/postgres"
	"github.com/noderoll/noderoll/internal/prereq"
)

var (
	// The server starts on first use, so tests that need none do not wait for it.
	startOnce sync.Once
	server    *postgres.Server
	errStart  error
	databases atomic.Int64
)

// Main runs a package's tests and then stops the server:
//
//	func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }
func Main(m *testing.M) int {
	code := m.Run()
	if server == nil {
		return code
	}
	if err := server.Stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return code
}

// MainForWaiting is Main for a package whose parallel tests mostly wait for timeouts
// to pass. It runs more of them at once than there are cores, unless -parallel is given.
func MainForWaiting(m *testing.M) int {
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	return Main(m)
}

// Require ends the test as prereq.Missing does if Postgres is not installed.
func Require(t testing.TB) {
	t.Helper()
	startOnce.Do(func() { server, errStart = postgres.Throwaway(context.Background()) })
	if errors.Is(errStart, postgres.ErrNotInstalled) {
		prereq.Missing(t, errStart.Error())
	}
	if errStart != nil {
		t.Fatal(errStart)
	}
}

// URL returns the connection string of a new empty database, which is dropped
// when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	Require(t)
	name := fmt.Sprintf("test_%d", databases.Add(1))
	execute(t, "CREATE DATABASE "+name)
	t.Cleanup(func() { execute(t, "DROP DATABASE "+name+" WITH (FORCE)") })
	address, err := url.Parse(server.URL())
	if err != nil {
		t.Fatal(err)
	}
	address.Path = "/" + name
	return address.String()
}

func execute(t testing.TB, statement string) {
	t.Helper()
	// Not the test's context, which has ended by the time of clean-up.
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, server.URL())
	if err != nil {
		t.Fatal(err)
	}
	_, err = conn.Exec(ctx, statement)
	if err := errors.Join(err, conn.Close(ctx)); err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
}
