package kube

import "k8s.io/client-go/tools/cache"

// table is a list of values that can be found by name. A value keeps its place until
// another is removed while it is the last.
type table[T any] struct {
	values []T
	names  []cache.ObjectName
	// stale marks the values that a new list has yet to confirm.
	stale  []bool
	places map[cache.ObjectName]int32
}

// get returns the value of that name, or nil. The pointer is good until the next change.
func (t *table[T]) get(namespace, name string) *T {
	if place, found := t.places[cache.NewObjectName(namespace, name)]; found {
		return &t.values[place]
	}
	return nil
}

func (t *table[T]) add(name cache.ObjectName, value T) {
	if t.places == nil {
		t.places = map[cache.ObjectName]int32{}
	}
	t.places[name] = int32(len(t.values))
	t.values, t.names, t.stale = append(t.values, value), append(t.names, name), append(t.stale, false)
}

// remove reports whether there was such a value.
func (t *table[T]) remove(name cache.ObjectName) bool {
	place, found := t.places[name]
	if !found {
		return false
	}
	last := len(t.values) - 1
	t.places[t.names[last]] = place
	t.values[place], t.names[place], t.stale[place] = t.values[last], t.names[last], t.stale[last]
	delete(t.places, name)
	clear(t.values[last:])
	t.values, t.names, t.stale = t.values[:last], t.names[:last], t.stale[:last]
	return true
}

// mostChanges bounds what piles up while nobody reads.
const mostChanges = 1000

// changes are the names whose values have changed since the last snapshot.
type changes struct {
	names map[cache.ObjectName]bool
	// all is set once there are too many to tell apart.
	all bool
}

func (c *changes) note(name cache.ObjectName) {
	switch {
	case c.all:
	case c.names == nil:
		c.names = map[cache.ObjectName]bool{name: true}
	case len(c.names) < mostChanges:
		c.names[name] = true
	default:
		*c = changes{all: true}
	}
}

func (c *changes) some() bool { return c.all || c.names != nil }

func (c *changes) has(namespace, name string) bool {
	return c.all || c.names[cache.NewObjectName(namespace, name)]
}
