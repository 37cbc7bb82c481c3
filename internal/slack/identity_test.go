package slack

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
	"github.com/noderoll/noderoll/internal/auth"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/service"
	"github.com/noderoll/noderoll/internal/store/storetest"
)

func TestACodeWorksOnceAndBriefly(t *testing.T) {
	w := newWorld(t)
	p, u, thief := w.signIn("viewer", access.Viewer), w.slack.User("viewer", w.url), w.slack.User("thief", w.url)
	const refused = "wrong, has expired or has been used"
	replaced, expired := w.codeOf(p), w.codeOf(p)
	w.want(u.Type("link "+replaced), refused)
	w.db.SQL("UPDATE slack_codes SET expires_at = expires_at - interval '10 minutes'")
	w.want(u.Type("link "+expired), refused)
	w.want(u.Type("link"), "not linked", "Make a code")

	code := w.codeOf(p)
	w.want(u.Type("link `"+strings.ToLower(code)+"`"), "You now act as viewer@example.com")
	w.want(thief.Type("link "+code), refused)
	w.want(u.Type("link "+w.codeOf(w.signIn("thief", access.Admin))), "already linked to viewer@example.com")
	w.want(u.Type("link"), "You act as viewer@example.com")
	w.want(u.Type("unlink"), "Unlinked")
	w.want(u.Type("status"), "not linked")
	w.wantCount(2, "audit_events WHERE action IN ('slack.linked', 'slack.unlinked')")
	w.wantCount(0, "audit_events AS e WHERE e::text LIKE '%"+code+"%'")
}

func TestASlackUserHasTheirIdentitysRolesAndIsAuditedAsIt(t *testing.T) {
	w := newWorld(t)
	r, hidden := w.add("prod", rollout.Running), w.add("quiet", rollout.Running)
	operator := w.member(access.Operator, "prod")
	w.want(operator.Press(w.deliver(r), "Pause"), "Paused by operator@example.com")
	w.want(operator.Press(w.deliver(r), "Resume"), "You need the approver role")
	want := audit.Actor{ID: "id-operator", Name: "operator@example.com", Channel: audit.Slack, Via: "operator (slack:T0HOME/U0OPERATOR)"}
	if events := w.db.History(r.ID); len(events) != 2 || events[0].Actor != want || events[1].Actor != want || events[1].Action != "refused.resume" {
		t.Errorf("got %+v", events)
	}
	for _, text := range []string{"show 2", "watch 2", "approve 2", "pause 2", "skip 2 node-1", "override 2 node-1 why"} {
		w.want(operator.Type(text), "There is no rollout 2.")
	}
	for _, text := range []string{"status", "list"} {
		if answer := w.want(operator.Type(text), "prod"); answer.Has("quiet") {
			t.Errorf("%s shows: %s", text, answer)
		}
	}
	w.wantState(hidden, rollout.Running)

	w.signIn("operator", access.Viewer, "prod")
	w.want(operator.Type("abort 1"), "You need the operator role")
}

func TestOnePersonIsOneApproverHoweverTheyCome(t *testing.T) {
	w := newWorld(t)
	r := storetest.Rollout("bank", rollout.AwaitingApproval)
	r.Plan.Policy.Approval.Approvers = 2
	r.Digest = r.Plan.Digest()
	plan, p := w.deliver(w.db.Add(r)), w.signIn("approver", access.Approver)
	must(w.svc.Do(t.Context(), p, r.ID, service.Command{Verb: rollout.Approve, Digest: r.Digest}))
	for _, account := range []string{"desk", "phone"} {
		w.want(w.linkedTo(account, p).Press(plan, "Approve"), "Awaiting 1 more approval")
	}
	w.want(w.member(access.Admin).Press(plan, "Approve"), "Approved to replace")
}

func TestALinkLapsesAsTokensDo(t *testing.T) {
	w := newWorld(t)
	operator, r := w.member(access.Operator), w.add("prod", rollout.Running)
	elsewhere := operator
	elsewhere.RequestURL = w.replica(&auth.OIDC{Issuer: provider.Issuer, ClientID: "other"}).url
	w.want(elsewhere.Type("pause 1"), "sign-in settings have changed")
	w.db.SQL("UPDATE people SET signed_in_at = now() - interval '14 days'")
	w.want(operator.Type("pause 1"), "has lapsed", "once they sign in")
	w.wantState(r, rollout.Running)
	w.wantCount(1, "audit_events WHERE action = 'refused.use_slack'")
	w.signIn("operator", access.Operator)
	w.want(operator.Type("pause 1"), "Paused")
}

func TestRevokingAPersonEndsTheirLinksAndCodesForGood(t *testing.T) {
	w := newWorld(t)
	ctx, accounts := t.Context(), w.auth.Accounts()
	leaver, admin := w.signIn("leaver", access.Approver), w.signIn("admin", access.Admin)
	u, spare := w.linkedTo("leaver", leaver), w.codeOf(leaver)
	must(accounts.RevokePerson(ctx, admin, 1, "left"))
	w.want(u.Type("status"), "not linked")
	must(accounts.RestorePerson(ctx, admin, 1, ""))
	w.want(u.Type("status"), "not linked")
	w.want(u.Type("link "+spare), "has expired")
}

func TestALinkMadeWithATokenIsNoStrongerAndEndsWithIt(t *testing.T) {
	w := newWorld(t)
	ctx, accounts, admin := t.Context(), w.auth.Accounts(), w.signIn("admin", access.Admin)
	token, secret, err := accounts.CreateToken(ctx, admin, service.TokenRequest{Name: "reader", Role: access.Viewer})
	if err != nil {
		t.Fatal(err)
	}
	w.add("prod", rollout.Running)
	u := w.linkedTo("holder", must(accounts.Bearer(ctx, secret)))
	w.want(u.Type("show 1"), "Running")
	w.want(u.Type("pause 1"), "You need the operator role")
	must(accounts.RevokeToken(ctx, admin, token.ID, ""))
	w.want(u.Type("show 1"), "the token was revoked")
	w.want(w.linkedTo("holder", admin).Type("pause 1"), "Paused")
}

func TestWithNoProviderALinkIsTheLocalAdminForAWhile(t *testing.T) {
	withProvider := newWorld(t)
	w := withProvider.replica(nil)
	ctx, accounts := t.Context(), w.auth.Accounts()
	local := must(accounts.Session(ctx, must(accounts.SignInByLink(ctx, must(accounts.NewLink(ctx, audit.System()))))))
	u := w.linkedTo("owner", local)
	w.want(u.Type("freeze --all holidays"), "Froze all clusters")
	w.want(w.slack.User("owner", withProvider.url).Type("status"), "has ended")
	w.db.SQL("UPDATE slack_links SET created_at = now() - interval '90 days'")
	w.want(u.Type("status"), "expired")
}

func TestNobodyActsWhileTheWorkspaceIsUnknown(t *testing.T) {
	w := newWorld(t)
	operator, r := w.member(access.Operator), w.add("prod", rollout.Running)
	operator.RequestURL = w.replica(provider).url
	w.slack.Intercept(func(method string, answer http.ResponseWriter) bool {
		if method == "auth.test" {
			answer.WriteHeader(http.StatusBadGateway)
		}
		return method == "auth.test"
	})
	w.want(operator.Type("pause 1"), "could not finish")
	w.wantState(r, rollout.Running)
}

func TestInAGridButtonsWorkForThoseWhoseHomeIsAnotherWorkspace(t *testing.T) {
	w := newWorld(t)
	w.slack.Grid = "E0GRID"
	approver, guest, r := w.member(access.Approver), w.slack.User("guest", w.url), w.add("prod", rollout.AwaitingApproval)
	plan := w.deliver(r)
	approver.Home, guest.Team = "T0SISTER", "T0AWAY"
	w.want(guest.Press(plan, "Approve"), "nothing was changed")
	w.wantState(r, rollout.AwaitingApproval)
	w.want(approver.Press(plan, "Approve"), "Approved to replace")
}

func TestATokenManagesOnlyTheLinksThatItMade(t *testing.T) {
	w := newWorld(t)
	ctx, accounts, owner := t.Context(), w.auth.Accounts(), w.signIn("approver", access.Approver)
	_, secret, err := accounts.CreateToken(ctx, owner, service.TokenRequest{Name: "reader", Role: access.Viewer})
	if err != nil {
		t.Fatal(err)
	}
	reader := must(accounts.Bearer(ctx, secret))
	desk := w.linkedTo("desk", owner)
	w.linkedTo("bot", reader)
	all, own := must(accounts.SlackLinks(ctx, owner, service.Paging{})).Items, must(accounts.SlackLinks(ctx, reader, service.Paging{})).Items
	if len(all) != 2 || len(own) != 1 || own[0].User.Name != "bot" {
		t.Fatalf("the owner sees %+v, and the token %+v", all, own)
	}
	if _, err := accounts.RemoveSlackLink(ctx, reader, all[1].ID, ""); !errors.Is(err, service.ErrForbidden) {
		t.Errorf("a viewer's token removing its owner's link got %v", err)
	}
	must(accounts.RemoveSlackLink(ctx, reader, own[0].ID, ""))
	w.want(desk.Type("link"), "You act as")
}
