// Package postgres runs a private Postgres from the installed programs, for
// people who have no database to point noderoll at.
//
// The server listens only on a Unix socket in a folder that no other user can
// enter. It lives as long as a pipe from this process stays open, so it also
// stops when this process is killed. It has its own process group, so Ctrl-C
// reaches noderoll alone, which stops the database last.
//
// A data folder holds:
//
//	serve.lock     locked by the one process that called Serve
//	postgres.lock  locked for as long as any Postgres process of ours uses the data
//	postgres.url   where the server that Serve started listens, for Borrow
//	postgres.log   the log of the latest run
//	postgres/      the data; for root it belongs to the user that runs Postgres
package postgres
