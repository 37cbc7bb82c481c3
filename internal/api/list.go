package api

import "github.com/noderoll/noderoll/internal/service"

// List is one page. Next is null on the last.
type List[T any] struct {
	Items []T     `json:"items"`
	Next  *string `json:"next"`
}

// PageParams are the query parameters that page a list.
type PageParams struct {
	Cursor string `query:"cursor"`
	Limit  int    `query:"limit" minimum:"1"`
}

func (p PageParams) paging() service.Paging { return service.Paging{Cursor: p.Cursor, Limit: p.Limit} }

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
