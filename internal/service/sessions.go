package service

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store"
)

// How long a session and an unused sign-in link last.
const (
	SessionTTL = 12 * time.Hour
	LinkTTL    = 24 * time.Hour
)

// Sessions are the browser sessions and sign-in links of one realm.
type Sessions struct {
	service *Service
	realm   string
}

// Session is a sign-in. Its secret is shown only here.
type Session struct {
	Secret  string
	Expires time.Time
}

// Sessions returns the sessions of a realm: any text that changes with the
// sign-in settings, such as the issuer and the role rules. A session keeps the
// grants it began with, and so counts only in the realm that gave them.
func (s *Service) Sessions(realm string) *Sessions { return &Sessions{service: s, realm: realm} }

// Start signs in a person whom the caller has authenticated.
func (s *Sessions) Start(ctx context.Context, p access.Principal) (session Session, err error) {
	err = s.service.change(ctx, "", func(tx *store.Tx) (err error) {
		session, err = s.start(ctx, tx, p, "the identity provider vouched for them")
		return err
	})
	return session, err
}

// NewLink returns the secret of a link that signs in once.
func (s *Sessions) NewLink(ctx context.Context) (string, error) {
	secret := rand.Text()
	err := s.service.change(ctx, "", func(tx *store.Tx) error { return tx.AddLink(ctx, s.key(secret), LinkTTL) })
	if err != nil {
		return "", err
	}
	return secret, nil
}

// StartByLink uses up a link and signs its bearer in as p.
func (s *Sessions) StartByLink(ctx context.Context, link string, p access.Principal) (session Session, err error) {
	err = s.service.change(ctx, "", func(tx *store.Tx) (err error) {
		if err := tx.SpendLink(ctx, s.key(link)); err != nil {
			return err
		}
		session, err = s.start(ctx, tx, p, "they opened a one-time sign-in link")
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return Session{}, refuse(ErrUnauthenticated, "this sign-in link has been used or has expired; restart noderoll for a new one")
	}
	return session, err
}

// Principal returns whose session that is, or ErrUnauthenticated.
func (s *Sessions) Principal(ctx context.Context, secret string) (access.Principal, error) {
	p, err := s.service.store.Session(ctx, s.key(secret))
	if errors.Is(err, store.ErrNotFound) {
		return p, refuse(ErrUnauthenticated, "your session has ended; sign in again")
	}
	return p, err
}

// Ended returns those of the secrets that are of no live session.
func (s *Sessions) Ended(ctx context.Context, secrets []string) ([]string, error) {
	keys := make([]string, len(secrets))
	for i, secret := range secrets {
		keys[i] = s.key(secret)
	}
	ended, err := s.service.store.EndedSessions(ctx, keys)
	for i, key := range ended {
		ended[i] = strings.TrimPrefix(key, s.key(""))
	}
	return ended, err
}

// End signs out. A session that has already ended is no error.
func (s *Sessions) End(ctx context.Context, secret string) error {
	err := s.service.change(ctx, "", func(tx *store.Tx) error {
		p, err := tx.RemoveSession(ctx, s.key(secret))
		if err != nil {
			return err
		}
		return tx.Append(ctx, audit.Event{Actor: p.Actor, Action: "session.ended", Message: "Signed out"})
	})
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

func (s *Sessions) start(ctx context.Context, tx *store.Tx, p access.Principal, why string) (Session, error) {
	if len(p.Grants) == 0 {
		return Session{}, refuse(ErrForbidden, "%s has no role in noderoll; ask an administrator for one", p.Name)
	}
	secret := rand.Text()
	expires, err := tx.AddSession(ctx, s.key(secret), p, SessionTTL)
	if err != nil {
		return Session{}, err
	}
	event := audit.Event{Actor: p.Actor, Action: "session.started", Message: "Signed in as " + describe(p.Grants), Reason: why}
	return Session{Secret: secret, Expires: expires}, tx.Append(ctx, event)
}

func (s *Sessions) key(secret string) string { return s.realm + "\x00" + secret }

func describe(grants []access.Grant) string {
	parts := make([]string, len(grants))
	for i, g := range grants {
		parts[i] = string(g.Role)
		if len(g.Clusters) > 0 {
			parts[i] += " in " + strings.Join(g.Clusters, ", ")
		}
	}
	return strings.Join(parts, "; ")
}
