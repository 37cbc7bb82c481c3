package audit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Settings are part of a configuration as the audit log records it: the values of each
// setting, by its dotted name. They hold no secret.
type Settings map[string][]string

// Add gives a setting more values. Their order, repeats and empty ones do not count.
func (s Settings) Add(name string, values ...string) {
	all := slices.DeleteFunc(slices.Concat(s[name], values), func(value string) bool { return value == "" })
	if len(all) > 0 {
		slices.Sort(all)
		s[name] = slices.Compact(all)
	}
}

// Changes says, setting by setting, how s differs from before.
func (s Settings) Changes(before Settings) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(s)), maps.Keys(before))
	slices.Sort(names)
	var changes []string
	for _, name := range slices.Compact(names) {
		if !slices.Equal(before[name], s[name]) {
			changes = append(changes, name+" "+change(before[name], s[name]))
		}
	}
	return changes
}

func change(was, is []string) string {
	gained, lost := without(is, was), without(was, is)
	switch {
	case len(was) == 0:
		return "is " + list(is)
	case len(is) == 0:
		return "is no longer " + list(was)
	case len(was) == 1 && len(is) == 1:
		return fmt.Sprintf("went from %s to %s", list(was), list(is))
	case len(lost) == 0:
		return "gained " + list(gained)
	case len(gained) == 0:
		return "lost " + list(lost)
	}
	return fmt.Sprintf("gained %s and lost %s", list(gained), list(lost))
}

func without(values, others []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return slices.Contains(others, value) })
}

// list quotes a value that could otherwise be read as several, or as part of the sentence.
func list(values []string) string {
	shown := slices.Clone(values)
	for i, value := range shown {
		if strings.ContainsFunc(value, func(r rune) bool { return strings.ContainsRune(` ,;"`, r) || !unicode.IsPrint(r) }) {
			shown[i] = strconv.Quote(value)
		}
	}
	return strings.Join(shown, ", ")
}
