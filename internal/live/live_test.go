package live_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/noderoll/noderoll/internal/live"
)

func take(t *testing.T, f *live.Follower[int], want int) {
	t.Helper()
	<-f.Changed()
	if got, err := f.Take(); got != want || err != nil {
		t.Errorf("took %d, %v; want %d", got, err, want)
	}
}

// The bubble fails the test if a producer outlives its followers.
func TestFollowersShareAProducerAndASlowOneSkipsAhead(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var hub live.Hub[string, int]
		var feeds []*live.Feed[int]
		follow := func(key, name string) (*live.Follower[int], func()) {
			defer synctest.Wait()
			return hub.Follow(key, name, func(ctx context.Context, feed *live.Feed[int]) error {
				feeds = append(feeds, feed)
				<-ctx.Done()
				return ctx.Err()
			})
		}
		quick, leaveQuick := follow("a", "quick")
		slow, leaveSlow := follow("a", "slow")
		other, leaveOther := follow("b", "other")
		defer leaveOther()
		for value := range 3 {
			feeds[0].Publish(value)
			take(t, quick, value)
		}
		take(t, slow, 2)
		leaveQuick()
		late, leaveLate := follow("a", "late")
		take(t, late, 2)
		if names := slices.Sorted(slices.Values(feeds[0].Followers())); len(feeds) != 2 || !slices.Equal(names, []string{"late", "slow"}) {
			t.Errorf("%d feeds, the first followed by %v", len(feeds), names)
		}
		select {
		case <-other.Changed():
			t.Error("a follower heard of another key")
		case <-slow.Changed():
			t.Error("a follower was offered what it had taken")
		default:
		}
		leaveSlow()
		leaveLate()
	})
}

func TestAPanicEndsOneFeedAndTheNextFollowerStartsAnother(t *testing.T) {
	t.Parallel()
	var hub live.Hub[string, int]
	first, leaveFirst := hub.Follow("a", "", func(context.Context, *live.Feed[int]) error { panic("broken") })
	<-first.Changed()
	if _, err := first.Take(); err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("got %v", err)
	}
	second, leaveSecond := hub.Follow("a", "", func(ctx context.Context, feed *live.Feed[int]) error {
		feed.Publish(1)
		<-ctx.Done()
		return ctx.Err()
	})
	defer leaveSecond()
	leaveFirst()
	take(t, second, 1)
}
