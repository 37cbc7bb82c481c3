package service

import (
	"cmp"
	"strconv"

	"github.com/noderoll/noderoll/internal/store"
)

// Page sizes.
const (
	DefaultLimit = 50
	MaxLimit     = 500
)

// Paging asks for one page of a list. Its zero value is the first page.
type Paging struct {
	// Cursor is the Next of the page before.
	Cursor string
	Limit  int
}

// Page is part of a list, newest first. Next is empty on the last page.
type Page[T any] struct {
	Items []T
	Next  string
}

// window asks for one item more than the page holds, to learn if another follows.
func (p Paging) window() (store.Window, error) {
	if p.Limit < 0 || p.Limit > MaxLimit {
		return store.Window{}, refuse(ErrInvalid, "a page cannot hold %d items; use a limit from 1 to %d", p.Limit, MaxLimit)
	}
	window := store.Window{Limit: cmp.Or(p.Limit, DefaultLimit) + 1}
	if p.Cursor == "" {
		return window, nil
	}
	before, err := strconv.ParseInt(p.Cursor, 10, 64)
	if err != nil || before < 1 {
		return store.Window{}, refuse(ErrInvalid, "the cursor is not valid; pass the previous page's next, or none for the first page")
	}
	window.Before = before
	return window, nil
}

func pageOf[T any](items []T, window store.Window, id func(T) int64) Page[T] {
	if len(items) < window.Limit {
		return Page[T]{Items: items}
	}
	items = items[:window.Limit-1]
	return Page[T]{Items: items, Next: strconv.FormatInt(id(items[len(items)-1]), 10)}
}
