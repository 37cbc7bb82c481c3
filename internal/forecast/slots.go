package forecast

import "slices"

// slots is a list in which an item keeps its place, so that fleet.Index can follow
// it cheaply.
type slots[K, T comparable] struct {
	items []T
	at    map[K]int
	keyOf func(T) K
	// shown is what show last returned, and spare what it returned before that.
	shown, spare []T
	changed      bool
}

func newSlots[K, T comparable](items []T, keyOf func(T) K) slots[K, T] {
	s := slots[K, T]{items: slices.Clone(items), at: make(map[K]int, len(items)), keyOf: keyOf, changed: true}
	for i, item := range items {
		s.at[keyOf(item)] = i
	}
	return s
}

// get returns the zero item if there is none.
func (s *slots[K, T]) get(key K) (item T) {
	if i, ok := s.at[key]; ok {
		return s.items[i]
	}
	return item
}

func (s *slots[K, T]) put(item T) {
	s.changed = true
	if i, ok := s.at[s.keyOf(item)]; ok {
		s.items[i] = item
		return
	}
	s.at[s.keyOf(item)] = len(s.items)
	s.items = append(s.items, item)
}

func (s *slots[K, T]) drop(item T) {
	i, ok := s.at[s.keyOf(item)]
	if !ok {
		return
	}
	last := len(s.items) - 1
	s.items[i], s.at[s.keyOf(s.items[last])] = s.items[last], i
	s.items, s.changed = s.items[:last], true
	delete(s.at, s.keyOf(item))
}

// show returns a copy that stays as it is until the next call but one, which is as
// long as an index needs it.
func (s *slots[K, T]) show() []T {
	if s.changed {
		s.spare = append(s.spare[:0], s.items...)
		s.shown, s.spare, s.changed = s.spare, s.shown, false
	}
	return s.shown
}
