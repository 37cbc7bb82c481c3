package store

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"strconv"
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

// AddSession stores a session, drops the expired ones, and returns its expiry.
func (tx *Tx) AddSession(ctx context.Context, secret string, p access.Principal, ttl time.Duration) (time.Time, error) {
	grants, err := document(p.Grants)
	if err != nil {
		return time.Time{}, err
	}
	if err := tx.queries.DeleteExpiredSessions(ctx); err != nil {
		return time.Time{}, err
	}
	return tx.queries.InsertSession(ctx, db.InsertSessionParams{
		SecretHash: hash(secret), ActorID: text(p.ID), ActorName: text(p.Name), Grants: grants, Seconds: ttl.Seconds(),
	})
}

// RemoveSession ends a live session and returns whose it was, or ErrNotFound.
func (tx *Tx) RemoveSession(ctx context.Context, secret string) (access.Principal, error) {
	return decodeSession(tx.queries.DeleteSession(ctx, hash(secret)))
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

// AddToken stores an API token and returns the actor that it will act as.
func (tx *Tx) AddToken(ctx context.Context, secret, name string, grants []access.Grant, by audit.Actor) (audit.Actor, error) {
	encoded, err := document(grants)
	if err != nil {
		return audit.Actor{}, err
	}
	id, err := tx.queries.InsertToken(ctx, db.InsertTokenParams{SecretHash: hash(secret), Name: text(name), Grants: encoded, CreatedBy: text(by.ID)})
	return tokenActor(id, name), err
}

// Token returns the principal of an API token, or ErrNotFound.
func (s *Store) Token(ctx context.Context, secret string) (access.Principal, error) {
	row, err := s.queries.GetToken(ctx, hash(secret))
	if err != nil {
		return access.Principal{}, orNotFound(err)
	}
	return decodePrincipal(tokenActor(row.ID, row.Name), row.Grants)
}

func tokenActor(id int64, name string) audit.Actor {
	return audit.Actor{ID: "token:" + strconv.FormatInt(id, 10), Name: name, Channel: audit.API}
}

func decodeSession(row db.Session, err error) (access.Principal, error) {
	if err != nil {
		return access.Principal{}, orNotFound(err)
	}
	return decodePrincipal(audit.Actor{ID: row.ActorID, Name: row.ActorName, Channel: audit.Web}, row.Grants)
}

func decodePrincipal(actor audit.Actor, grants []byte) (access.Principal, error) {
	p := access.Principal{Actor: actor}
	if err := json.Unmarshal(grants, &p.Grants); err != nil {
		return access.Principal{}, err
	}
	return p, nil
}
