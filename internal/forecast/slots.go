package forecast

import "slices"

// slots is a list in which an item keeps its place, so that fleet.Index can follow
// it cheaply. A list that has been handed out is never written to.
type slots[T any] struct {
	items  []*T
	at     map[string]int
	keyOf  func(*T) string
	shared bool
}

func newSlots[T any](items []*T, keyOf func(*T) string) slots[T] {
	s := slots[T]{items: items, at: make(map[string]int, len(items)), keyOf: keyOf, shared: true}
	for i, item := range items {
		s.at[keyOf(item)] = i
	}
	return s
}

func (s *slots[T]) get(key string) *T {
	if i, ok := s.at[key]; ok {
		return s.items[i]
	}
	return nil
}

func (s *slots[T]) put(item *T) {
	s.own()
	if i, ok := s.at[s.keyOf(item)]; ok {
		s.items[i] = item
		return
	}
	s.at[s.keyOf(item)] = len(s.items)
	s.items = append(s.items, item)
}

func (s *slots[T]) drop(item *T) {
	s.own()
	i, last := s.at[s.keyOf(item)], len(s.items)-1
	s.items[i], s.at[s.keyOf(s.items[last])] = s.items[last], i
	s.items = s.items[:last]
	delete(s.at, s.keyOf(item))
}

func (s *slots[T]) own() {
	if s.shared {
		const spare = 1024
		s.items, s.shared = append(make([]*T, 0, len(s.items)+spare), s.items...), false
	}
}

func (s *slots[T]) handOut() []*T {
	s.shared = true
	return slices.Clip(s.items)
}
