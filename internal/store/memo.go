package store

import (
	"sync"

	"github.com/jackc/pgx/v5/pgtype"
)

// memoLimit is how much one memo holds, in bytes of JSON. That is eight rollouts of
// 5,000 nodes.
const memoLimit = 24 << 20

// version is a value as it was stored at one revision. It is never changed.
type version[V any] struct {
	revision pgtype.UUID
	value    V
}

// memo spares decoding what has not changed. It knows nothing of what is current:
// a version counts only if Postgres has just named its revision.
type memo[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]*memoEntry[V]
	size    int
	uses    int64
}

type memoEntry[V any] struct {
	// The second serves readers while the first is yet to be committed.
	versions [2]version[V]
	size     int
	lastUse  int64
}

// recall returns the two latest versions that were kept. Either may be zero.
func (m *memo[K, V]) recall(key K) (versions [2]version[V]) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if entry := m.entries[key]; entry != nil {
		m.uses++
		entry.lastUse, versions = m.uses, entry.versions
	}
	return versions
}

func (m *memo[K, V]) keep(key K, v version[V], size int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entries == nil {
		m.entries = map[K]*memoEntry[V]{}
	}
	entry := m.entries[key]
	if entry == nil {
		entry = &memoEntry[V]{}
		m.entries[key] = entry
	}
	m.uses++
	m.size += size - entry.size
	*entry = memoEntry[V]{[2]version[V]{v, entry.versions[0]}, size, m.uses}
	for m.size > memoLimit && len(m.entries) > 1 {
		m.forgetLeastUsed()
	}
}

func (m *memo[K, V]) forgetLeastUsed() {
	var least K
	var lastUse int64
	for key, entry := range m.entries {
		if lastUse == 0 || entry.lastUse < lastUse {
			least, lastUse = key, entry.lastUse
		}
	}
	m.size -= m.entries[least].size
	delete(m.entries, least)
}
