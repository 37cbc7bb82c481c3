package views

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// subset is a part of a list that the query can ask for, by its value under "show".
type subset[T any] struct {
	value, label string
	has          func(T) bool
}

// narrowing is how a list on a page is filtered, and how else it could be.
type narrowing struct {
	// id is the list's element, and the query's name for its page.
	id, noun string
	query    url.Values
	offers   []subsetLink
}

type subsetLink struct {
	label, address string
	count          int
	chosen         bool
}

// narrow keeps the items that the query asks for. It searches the text that words gives.
func narrow[T any](n narrowing, all []T, words func(T) string, subsets ...subset[T]) ([]T, narrowing) {
	sought := strings.ToLower(strings.TrimSpace(n.query.Get("q")))
	if sought != "" {
		all = only(all, func(item T) bool { return strings.Contains(strings.ToLower(words(item)), sought) })
	}
	kept, show := all, n.query.Get("show")
	n.offers = []subsetLink{{"All", n.showing(""), len(all), true}}
	for _, s := range subsets {
		part := only(all, s.has)
		if s.value == show {
			kept, n.offers[0].chosen = part, false
		}
		if s.value == show || len(part) > 0 {
			n.offers = append(n.offers, subsetLink{s.label, n.showing(s.value), len(part), s.value == show})
		}
	}
	return kept, n
}

func only[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !keep(item) })
}

func (n narrowing) showing(value string) string {
	other := url.Values{}
	maps.Copy(other, n.query)
	other.Del(n.id)
	if other.Set("show", value); value == "" {
		other.Del("show")
	}
	return "?" + other.Encode() + "#" + n.id
}
