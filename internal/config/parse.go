package config

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/noderoll/noderoll/internal/rollout"
)

var (
	parseClusterName = matching(`^[A-Za-z0-9][\w.-]{0,252}$`, "a cluster name; use up to 253 letters, digits, dots, dashes and underscores, starting with a letter or a digit")
	parseRoleARN     = matching(`^arn:aws[a-z-]*:iam::\d{12}:role/\S+$`, "the ARN of a role; use one like arn:aws:iam::111122223333:role/noderoll")
	parseEmail       = matching(`^[^@\s,*]+@[^@\s,*]+$`, "an e-mail address; write it in full, or use domains")
	parseDomain      = matching(`^[^@\s,*./][^@\s,*/]*$`, "a domain; write it like example.com, with no @ or *")
	parseLowerRegion = matching(`^[a-z]+(-[a-z]+)+-\d+$`, "a region; use one like eu-west-1")
)

// matching returns a parser that says of any other text that it "is not" what.
func matching(pattern, what string) func(string) (string, error) {
	compiled := regexp.MustCompile(pattern)
	return func(text string) (string, error) {
		if !compiled.MatchString(text) {
			return "", fmt.Errorf("%q is not %s", text, what)
		}
		return text, nil
	}
}

func parseRegion(text string) (string, error) { return parseLowerRegion(strings.ToLower(text)) }

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("%q is not true or false; use one of those", text)
}

func parseAmount(text string) (amount rollout.Amount, err error) {
	err = amount.UnmarshalText([]byte(text))
	return amount, err
}

func parseDuration(text string) (duration rollout.Duration, err error) {
	err = duration.UnmarshalText([]byte(text))
	return duration, err
}

func parseCount(text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 1 {
		return 0, fmt.Errorf("%q is not a number of nodes; use a whole number from 1 up, like 50", text)
	}
	return count, nil
}
