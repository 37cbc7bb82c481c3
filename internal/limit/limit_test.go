package limit

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/noderoll/noderoll/internal/access"
	"github.com/noderoll/noderoll/internal/audit"
)

var (
	script  = access.Principal{Actor: audit.Actor{ID: "a", Channel: audit.API}, TokenID: 1}
	sibling = access.Principal{Actor: script.Actor, TokenID: 2}
	browser = access.Principal{Actor: audit.Actor{ID: "a", Channel: audit.Web}}
	other   = access.Principal{Actor: audit.Actor{ID: "b", Channel: audit.API}}
)

func allowed(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, retryAfter, words string) {
	t.Helper()
	header := http.Header{}
	SetRetryAfter(header, err)
	refusal, ok := errors.AsType[*Error](err)
	if !ok || refusal.Status != http.StatusTooManyRequests || header.Get("Retry-After") != retryAfter || !strings.Contains(refusal.Message, words) {
		t.Fatalf("got %v with %v, want %q after %s s", err, header, words, retryAfter)
	}
}

func TestARepeatAfterRetryAfterSucceedsHoweverManyWereRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(Sizes{Reads: Rate{PerSecond: 0.4, Burst: 2}})
		allowed(t, l.Read(script), l.Read(script))
		for range 100 {
			refused(t, l.Read(script), "3", "0.4 requests a second, after a burst of 2")
		}
		time.Sleep(3 * time.Second)
		allowed(t, l.Read(script))
	})
}

func TestAScriptUsesUpOnlyItsOwnersTokensShare(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(Sizes{Reads: Rate{1, 1}, Changes: Rate{1, 1}})
		allowed(t, l.Change(script))
		refused(t, l.Change(sibling), "1", "this one was not made")
		allowed(t, l.Read(script), l.Change(browser), l.Change(other))
	})
}

func TestFailuresCountByNetwork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(Sizes{Failures: Rate{1, 1}})
		from := func(peer string) error { return l.Failure(&http.Request{RemoteAddr: peer}) }
		allowed(t, from("192.0.2.1:1"), from("192.0.2.2:1"), from("[2001:db8::1]:1"), from("[2001:db8:0:1::1]:1"))
		for _, same := range []string{"192.0.2.1:2", "[::ffff:192.0.2.2]:1", "[2001:db8::2]:1"} {
			refused(t, from(same), "1", "no valid sign-in")
		}
	})
}

func TestStreamsAreCountedUntilTheyClose(t *testing.T) {
	l := New(Sizes{StreamsEach: 1, StreamsInAll: 2})
	open := func(p access.Principal) error { _, err := l.Stream(p); return err }
	closed, err := l.Stream(script)
	allowed(t, err)
	refused(t, open(sibling), "10", "you have 1 streams")
	allowed(t, open(browser))
	refused(t, open(other), "10", "this replica has 2")
	closed()
	allowed(t, open(script))
}

func TestMemoryDoesNotGrowWithCallers(t *testing.T) {
	b := newBuckets(Rate{1, 1})
	for i := range 2 * mostBuckets {
		b.take(fmt.Sprint(i), time.Now())
	}
	if b.byKey.Len() != mostBuckets {
		t.Errorf("%d buckets", b.byKey.Len())
	}
}

func TestAPageThatIsClosedMakesRoomForAnother(t *testing.T) {
	sizes := Standard
	sizes.PagesEach, sizes.StreamsEach = 1, 2
	l, p := New(sizes), access.Principal{}
	closed, err := l.Page(p, "/a")
	if _, refusal := l.Page(p, "/b"); err != nil || refusal == nil {
		t.Fatal(err, refusal)
	}
	closed()
	for range sizes.StreamsEach {
		if _, err := l.Page(p, "/b"); err != nil {
			t.Fatal(err)
		}
	}
}
