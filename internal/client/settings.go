package client

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

const apiPath = "/api/v1"

var tokenForm = regexp.MustCompile(`noderoll_[A-Z2-7]{8,}`)

// Masked hides anything that looks like a token, or a large part of one.
func Masked(text string) string { return tokenForm.ReplaceAllLiteralString(text, "noderoll_…") }

// serverURL is NODEROLL_URL without the API's own path. Its errors do not repeat the value,
// which may hold a password or be the token.
func serverURL(env func(string) string) (*url.URL, error) {
	text := strings.TrimSpace(env("NODEROLL_URL"))
	server, err := url.Parse(text)
	switch {
	case text == "":
		return nil, errors.New("NODEROLL_URL is not set; set it to the dashboard's address, such as https://noderoll.example.com")
	case tokenForm.MatchString(text):
		return nil, errors.New("NODEROLL_URL holds a token; put that in NODEROLL_TOKEN, and the dashboard's address here")
	case err != nil || server.Hostname() == "" || server.Scheme != "https" && server.Scheme != "http":
		return nil, errors.New("NODEROLL_URL is not a URL; write it as https://noderoll.example.com or http://127.0.0.1:8080")
	case server.User != nil || server.RawQuery != "" || server.Fragment != "":
		return nil, errors.New("NODEROLL_URL has a user, a query or a fragment; give only the dashboard's address, such as https://noderoll.example.com")
	}
	if allowed, _ := strconv.ParseBool(env("NODEROLL_ALLOW_HTTP")); server.Scheme == "http" && !allowed && !loopback(server.Hostname()) {
		return nil, fmt.Errorf("NODEROLL_URL would send the token unencrypted to %s; use https://, or set NODEROLL_ALLOW_HTTP=true if you trust the network", server.Host)
	}
	return &url.URL{Scheme: server.Scheme, Host: server.Host, Path: strings.TrimSuffix(strings.TrimRight(server.Path, "/"), apiPath)}, nil
}

func loopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// token drops what a file or a secret store adds: a last line break, or a byte-order mark.
func token(env func(string) string) (string, error) {
	secret := strings.TrimSpace(strings.TrimPrefix(env("NODEROLL_TOKEN"), "\uFEFF"))
	switch {
	case secret == "":
		return "", errors.New("NODEROLL_TOKEN is not set; set it to a token from the dashboard's Tokens page, or from `noderoll token create`")
	case strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' }):
		return "", errors.New("NODEROLL_TOKEN has a space, a quote, a line break or the like in it; set it to the token alone, which starts with noderoll_")
	}
	return secret, nil
}
