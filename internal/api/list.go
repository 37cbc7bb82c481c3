package api

import "github.com/noderoll/noderoll/internal/service"

// List is one page. Next is null on the last.
type List[T any] struct {
	Items []T     `json:"items" doc:"The items of this page."`
	Next  *string `json:"next" doc:"The cursor of the next page, or null on the last."`
}

// PageParams are the query parameters that page a list.
type PageParams struct {
	Cursor string `query:"cursor" doc:"The previous page's next. Leave it out for the first page."`
	Limit  int    `query:"limit" minimum:"1" doc:"The most items in a page. It is 50 by default."`
}

func (p PageParams) paging() service.Paging { return service.Paging{Cursor: p.Cursor, Limit: p.Limit} }

// WholeParams page a list that comes whole unless they are given.
type WholeParams struct {
	Cursor string `query:"cursor" doc:"The previous page's next. Leave it out for the first page."`
	Limit  int    `query:"limit" minimum:"1" doc:"The most items in a page. With neither a limit nor a cursor, one page has them all."`
}

// wholeOrCut takes a key as service.Cut does.
func wholeOrCut[T any](all []T, p WholeParams, key func(T) string) (*response[List[T]], error) {
	if p == (WholeParams{}) {
		return listOf(all, ""), nil
	}
	page, err := service.Cut(all, service.Paging(p), key)
	return listOf(page.Items, page.Next), err
}

func listOf[T any](items []T, next string) *response[List[T]] {
	list := List[T]{Items: orEmpty(items)}
	if next != "" {
		list.Next = &next
	}
	return &response[List[T]]{list}
}

// orEmpty makes a nil slice [] in JSON, where it would be null.
func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
