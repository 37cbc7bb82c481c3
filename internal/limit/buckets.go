package limit

import (
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// mostBuckets is how many callers or addresses a rate remembers. The one that has been
// quiet for longest is forgotten, which only fills its bucket again.
const mostBuckets = 10_000

// Rate is a token bucket.
type Rate struct {
	PerSecond float64
	Burst     int
}

func (r Rate) of(things string) string {
	return fmt.Sprintf("%g %s a second, after a burst of %d", r.PerSecond, things, r.Burst)
}

type buckets struct {
	rate  Rate
	mu    sync.Mutex
	byKey *simplelru.LRU[string, *rate.Limiter]
}

func newBuckets(r Rate) *buckets {
	byKey, _ := simplelru.NewLRU[string, *rate.Limiter](mostBuckets, nil) // It fails only for a size below 1.
	return &buckets{rate: r, byKey: byKey}
}

// take returns 0 if it took a token, or else how long until there is one.
func (b *buckets) take(key string, now time.Time) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	bucket, known := b.byKey.Get(key)
	if !known {
		bucket = rate.NewLimiter(rate.Limit(b.rate.PerSecond), b.rate.Burst)
		b.byKey.Add(key, bucket)
	}
	token := bucket.ReserveN(now, 1)
	wait := token.DelayFrom(now)
	if wait > 0 {
		token.CancelAt(now)
	}
	return wait
}
