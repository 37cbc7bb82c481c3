package web

import (
	"fmt"
	"strings"
)

// Within a tag a line break is as good as a space, and text has no bare quotation
// marks. So each element with an id can start a line, which that id tells from the rest.
// A carriage return would end a line of the event too.
var lineBreaks = strings.NewReplacer(` id="`, "\nid=\"", "\r\n", "\n", "\r", "\n")

func linesOf(content string) []string { return strings.Split(lineBreaks.Replace(content), "\n") }

// patchBetween spells out next in terms of previous, for static/live.js. "=5 3" stands
// for three of the previous lines, from the one at index 5, and "+" starts a new line.
func patchBetween(previous, next []string) []string {
	index := make(map[string]int, len(previous))
	for i, line := range previous {
		index[line] = i
	}
	var steps []string
	for len(next) > 0 {
		from, found := index[next[0]]
		if !found {
			steps, next = append(steps, "+"+next[0]), next[1:]
			continue
		}
		count := 1
		for count < len(next) && from+count < len(previous) && next[count] == previous[from+count] {
			count++
		}
		steps, next = append(steps, fmt.Sprintf("=%d %d", from, count)), next[count:]
	}
	return steps
}
