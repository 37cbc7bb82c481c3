// Package migrations holds the database schema. A released migration is never
// edited; a change is a new file.
package migrations

import "embed"

// Files are the goose migrations.
//
//go:embed *.sql
var Files embed.FS
