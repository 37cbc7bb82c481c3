package store

import (
	"context"
	"crypto/sha256"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store/internal/db"
)

// hash is all that is stored of a secret. Secrets are random, so a slow hash
// would add nothing.
func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// AddSession stores a session and drops the expired ones.
func (tx *Tx) AddSession(ctx context.Context, secret string, p access.Principal, ttl time.Duration) error {
	grants, err := document(p.Grants)
	if err != nil {
		return err
	}
	if err := tx.queries.DeleteExpiredSessions(ctx); err != nil {
		return err
	}
	return tx.queries.InsertSession(ctx, db.InsertSessionParams{
		SecretHash: hash(secret), ActorID: text(p.ID), ActorName: text(p.Name), Grants: grants, Seconds: ttl.Seconds(),
	})
}

// RemoveSession ends a live session and returns whose it was, or ErrNotFound.
func (tx *Tx) RemoveSession(ctx context.Context, secret string) (access.Principal, error) {
	return decodeSession(tx.queries.DeleteSession(ctx, hash(secret)))
}

// RemoveSessionsOf ends a person's sessions, but for those that hold exactly the grants
// to keep, and returns how many it ended.
func (tx *Tx) RemoveSessionsOf(ctx context.Context, personID string, keep []access.Grant) (int, error) {
	grants, err := document(keep)
	if err != nil {
		return 0, err
	}
	ended, err := tx.queries.DeleteSessionsWithOtherGrants(ctx, db.DeleteSessionsWithOtherGrantsParams{ActorID: text(personID), Grants: grants})
	return int(ended), err
}

// Session returns whose live session that is, or ErrNotFound.
func (s *Store) Session(ctx context.Context, secret string) (access.Principal, error) {
	return decodeSession(s.queries.GetSession(ctx, hash(secret)))
}

// EndedSessions returns those of the secrets that are of no live session.
func (s *Store) EndedSessions(ctx context.Context, secrets []string) ([]string, error) {
	hashes, secretOf := make([][]byte, len(secrets)), make(map[string]string, len(secrets))
	for i, secret := range secrets {
		hashes[i] = hash(secret)
		secretOf[string(hashes[i])] = secret
	}
	rows, err := s.queries.ListEndedSessions(ctx, hashes)
	ended := make([]string, len(rows))
	for i, row := range rows {
		ended[i] = secretOf[string(row)]
	}
	return ended, err
}

// AddLink stores a one-time sign-in link and drops the expired ones.
func (tx *Tx) AddLink(ctx context.Context, secret string, ttl time.Duration) error {
	if err := tx.queries.DeleteExpiredLinks(ctx); err != nil {
		return err
	}
	return tx.queries.InsertLink(ctx, db.InsertLinkParams{SecretHash: hash(secret), Seconds: ttl.Seconds()})
}

// SpendLink uses up a live link, or returns ErrNotFound.
func (tx *Tx) SpendLink(ctx context.Context, secret string) error {
	spent, err := tx.queries.DeleteLink(ctx, hash(secret))
	if err == nil && spent == 0 {
		return ErrNotFound
	}
	return err
}

func decodeSession(row db.Session, err error) (access.Principal, error) {
	if err != nil {
		return access.Principal{}, orNotFound(err)
	}
	p := access.Principal{Actor: audit.Actor{ID: row.ActorID, Name: row.ActorName, Channel: audit.Web}}
	if err := decode(row.Grants, &p.Grants); err != nil {
		return access.Principal{}, err
	}
	return p, nil
}
