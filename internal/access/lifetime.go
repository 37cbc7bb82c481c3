package access

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Day is the unit in which lifetimes are usually given.
const Day = 24 * time.Hour

// LongestLifetime is the most that a token may last, or go without its owner's sign-in.
const LongestLifetime = 365 * Day

// ParseLifetime reads whole days, such as 30d, or a duration, such as 12h.
func ParseLifetime(text string) (time.Duration, error) {
	text = strings.TrimSpace(text)
	lifetime, err := time.ParseDuration(text)
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		lifetime = time.Duration(days) * Day
	}
	if err != nil || lifetime < time.Second || lifetime > LongestLifetime {
		return 0, fmt.Errorf("%.40q is not a time from 1s to %dd; write one like 30d or 12h", text, LongestLifetime/Day)
	}
	return lifetime, nil
}
