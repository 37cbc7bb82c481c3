package service

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/store"
)

// tokenPrefix lets people and secret scanners recognise a token.
const tokenPrefix = "noderoll_"

// CreateToken returns the secret of a new API token with that role in every
// cluster. It does not authorize: it is for the command line, whose user can
// already write to the database.
func (s *Service) CreateToken(ctx context.Context, by audit.Actor, name string, role access.Role) (secret string, err error) {
	if name, err = cleanTokenName(name); err != nil {
		return "", err
	}
	if _, err := access.ParseRole(string(role)); err != nil {
		return "", &Error{Kind: ErrInvalid, Message: err.Error()}
	}
	secret = tokenPrefix + rand.Text()
	err = s.change(ctx, "", func(tx *store.Tx) error {
		token, err := tx.AddToken(ctx, secret, name, []access.Grant{{Role: role}}, by)
		if err != nil {
			return err
		}
		return tx.Append(ctx, audit.Event{
			Actor: by, Action: "token.created", Subject: token.ID,
			Message: fmt.Sprintf("Created the API token %s with the %s role", name, role),
		})
	})
	if err != nil {
		return "", err
	}
	return secret, nil
}

// TokenPrincipal returns whom an API token acts as, or ErrUnauthenticated.
func (s *Service) TokenPrincipal(ctx context.Context, secret string) (access.Principal, error) {
	p, err := s.store.Token(ctx, secret)
	if errors.Is(err, store.ErrNotFound) {
		return p, refuse(ErrUnauthenticated, "the token is not known; make one with noderoll token create")
	}
	return p, err
}
