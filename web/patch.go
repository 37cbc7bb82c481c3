package web

import (
	"fmt"
	"strings"
)

// A line break within a tag changes nothing, and text has no bare quotation marks or
// angle brackets. So each element with an id starts a line, which that id tells from the
// rest, and the ages that tick every second get short lines of their own. A carriage
// return would end a line of the event too.
var lineBreaks = strings.NewReplacer(
	` id="`, "\nid=\"", "<small>", "<small\n>", "</small>", "</small\n>", "<p>", "<p\n>", "</p>", "</p\n>", "\r\n", "\n", "\r", "\n",
)

func linesOf(content string) []string { return strings.Split(lineBreaks.Replace(content), "\n") }

// patchBetween spells out next in terms of previous, for static/live.js. "=5 3" stands
// for three of the previous lines, from the one at index 5, and "+" starts a new line.
func patchBetween(previous, next []string) []string {
	index := make(map[string]int, len(previous))
	for i, line := range previous {
		index[line] = i
	}
	var steps []string
	// Many lines are alike, so the one that follows on is tried first.
	for following := 0; len(next) > 0; {
		from, found := index[next[0]]
		if following < len(previous) && previous[following] == next[0] {
			from = following
		}
		if !found {
			steps, next, following = append(steps, "+"+next[0]), next[1:], following+1
			continue
		}
		count := 1
		for count < len(next) && from+count < len(previous) && next[count] == previous[from+count] {
			count++
		}
		steps, next, following = append(steps, fmt.Sprintf("=%d %d", from, count)), next[count:], from+count
	}
	return steps
}
