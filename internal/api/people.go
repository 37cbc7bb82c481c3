package api

import (
	"context"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/service"
)

// Person is someone as of their latest sign-in.
type Person struct {
	Number     int64          `json:"number" doc:"The number by which a path names them."`
	ID         string         `json:"id" doc:"Their id in the audit log."`
	Name       string         `json:"name" doc:"The name to show."`
	Grants     []access.Grant `json:"grants" doc:"The roles of their latest sign-in."`
	SignedInAt time.Time      `json:"signed_in_at" doc:"When that was."`
	Sessions   int            `json:"sessions" doc:"How many sessions they have in force."`
	Tokens     int            `json:"tokens" doc:"How many tokens they have in force."`
	Revoked    *Revocation    `json:"revoked,omitempty" doc:"Present while they are revoked."`
}

// Revocation is when a person or a token was revoked, and by whom.
type Revocation struct {
	At     time.Time `json:"at" doc:"When it was done."`
	By     string    `json:"by" doc:"Who did it."`
	Reason string    `json:"reason,omitempty" doc:"The reason that they gave."`
}

type peopleInput struct {
	Search string `query:"search" doc:"Only those with this text in their name, or with exactly this id."`
	PageParams
}

type personInput struct {
	Number int64 `path:"person" example:"7" doc:"The person's number."`
	Body   *CommandRequest
}

func (s *server) peopleRoutes() {
	const noPerson = "There is no such person."
	route(s, operation{
		id: "list-people", request: "GET /people", tag: accountsTag, role: adminOfAll,
		summary:     "List people",
		description: "Those who have signed in with the identity provider.",
		answer:      "A page of people.",
	}, s.listPeople)
	route(s, operation{
		id: "revoke-person", request: "POST /people/{person}/revoke", tag: accountsTag, role: adminOfAll,
		summary: "Revoke a person",
		description: "Ends their sessions, tokens and Slack links, and withdraws their approvals of plans that have not started. " +
			"They cannot sign in until they are restored.",
		answer:   "The person.",
		refusals: refusals{404: noPerson, 409: "Nobody can revoke themselves."},
		example:  `{"reason": "left the company"}`,
	}, s.revokePerson)
	route(s, operation{
		id: "restore-person", request: "POST /people/{person}/restore", tag: accountsTag, role: adminOfAll,
		summary:     "Restore a person",
		description: "Lets them sign in again. What their revocation ended stays ended.",
		answer:      "The person.",
		refusals:    refusals{404: noPerson},
		example:     `{"reason": "revoked by mistake"}`,
	}, s.restorePerson)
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
