package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
)

// Person is someone as of their latest sign-in.
type Person struct {
	Number     int64          `json:"number"`
	ID         string         `json:"id"`
	Name       string         `json:"name"`
	Grants     []access.Grant `json:"grants"`
	SignedInAt time.Time      `json:"signed_in_at"`
	Sessions   int            `json:"sessions"`
	Tokens     int            `json:"tokens"`
	Revoked    *Revocation    `json:"revoked,omitempty"`
}

// Revocation is when a person or a token was revoked, and by whom.
type Revocation struct {
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	Reason string    `json:"reason,omitempty"`
}

type peopleInput struct {
	Search string `query:"search"`
	PageParams
}

type personInput struct {
	Number int64 `path:"person"`
	Body   *CommandRequest
}

func (s *server) peopleRoutes() {
	route(s, huma.Operation{OperationID: "list-people", Method: http.MethodGet, Path: "/people"}, s.listPeople)
	route(s, huma.Operation{OperationID: "revoke-person", Method: http.MethodPost, Path: "/people/{person}/revoke"}, s.revokePerson)
	route(s, huma.Operation{OperationID: "restore-person", Method: http.MethodPost, Path: "/people/{person}/restore"}, s.restorePerson)
}

func (s *server) listPeople(ctx context.Context, p access.Principal, in *peopleInput) (*response[List[Person]], error) {
	page, err := s.auth.Accounts().People(ctx, p, service.PersonQuery{Search: in.Search, Paging: in.paging()})
	return listOf(each(page.Items, personOf), page.Next), err
}

func (s *server) revokePerson(ctx context.Context, p access.Principal, in *personInput) (*response[Person], error) {
	person, err := s.auth.Accounts().RevokePerson(ctx, p, in.Number, orZero(in.Body).Reason)
	return &response[Person]{personOf(person)}, err
}

func (s *server) restorePerson(ctx context.Context, p access.Principal, in *personInput) (*response[Person], error) {
	person, err := s.auth.Accounts().RestorePerson(ctx, p, in.Number, orZero(in.Body).Reason)
	return &response[Person]{personOf(person)}, err
}

func personOf(p service.Person) Person {
	return Person{
		Number: p.Number, ID: p.ID, Name: p.Name, Grants: orEmpty(p.Grants), SignedInAt: p.SignedInAt,
		Sessions: p.Sessions, Tokens: p.Tokens, Revoked: (*Revocation)(p.Revoked),
	}
}
