package views

import (
	"maps"
	"net/url"
	"strconv"
)

// excerpt is one page of a list that can be long. That bounds what a page sends.
type excerpt[T any] struct {
	items []T
	turner
}

// turner says which page that is, and links to its neighbours. Either link may be empty.
type turner struct {
	first, last, total int
	previous, next     string
}

// excerptOf takes the page that the query has under the id of the list's element. A
// list can shrink while it is read, so a page past its end stands for the last.
func excerptOf[T any](all []T, size int, query url.Values, id string) excerpt[T] {
	asked, _ := strconv.Atoi(query.Get(id))
	pages := (len(all) + size - 1) / size
	page := max(1, min(asked, pages))
	first, last := (page-1)*size, min(page*size, len(all))
	link := func(page int) string {
		if page < 1 || page > pages {
			return ""
		}
		other := url.Values{}
		maps.Copy(other, query)
		other.Set(id, strconv.Itoa(page))
		return "?" + other.Encode() + "#" + id
	}
	return excerpt[T]{all[first:last], turner{first + 1, last, len(all), link(page - 1), link(page + 1)}}
}
