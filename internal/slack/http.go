package slack

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/slack-go/slack"

	"github.com/noderoll/noderoll/internal/limit"
)

// Path is where Slack sends both commands and presses of buttons.
const Path = "/slack/requests"

// largestRequest has room for a press, which brings its whole message along.
const largestRequest = 512 << 10

// ServeHTTP acknowledges a signed request. It waits for neither the database nor Slack.
func (b *Bot) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := b.auth.Guard(w, r); err != nil {
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	body, refusal := b.verified(w, r)
	if refusal != nil {
		if flood, is := errors.AsType[*limit.Error](b.limits.Failure(r)); is {
			limit.SetRetryAfter(w.Header(), flood)
			refusal.Status = flood.Status
		}
		http.Error(w, refusal.Message+", so nothing was changed", refusal.Status)
		return
	}
	req, err := parseForm(body)
	if err != nil {
		http.Error(w, "this is neither a slash command nor the press of a button, so nothing was changed", http.StatusBadRequest)
		return
	}
	if req == nil {
		return
	}
	// All that is signed, and nothing else: the signature itself can be spelled in two cases.
	req.digest = sha256.Sum256(append([]byte(r.Header.Get("X-Slack-Request-Timestamp")+":"), body...))
	switch err := b.accept(*req); {
	case errors.Is(err, errReplayed):
		http.Error(w, err.Error(), http.StatusConflict)
	case err != nil:
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}

// verified returns the body of a request that Slack has signed within five minutes.
func (b *Bot) verified(w http.ResponseWriter, r *http.Request) ([]byte, *limit.Error) {
	forged := &limit.Error{Status: http.StatusUnauthorized, Message: "this request is not signed with the Slack app's signing secret"}
	verifier, err := slack.NewSecretsVerifier(r.Header, b.settings.SigningSecret)
	switch {
	case b.settings.SigningSecret == "":
		return nil, &limit.Error{Status: http.StatusNotFound, Message: "noderoll has no signing secret, and listens to Slack only in Socket Mode"}
	case errors.Is(err, slack.ErrExpiredTimestamp):
		return nil, &limit.Error{Status: http.StatusUnauthorized, Message: "this request's timestamp is more than 5 minutes from noderoll's clock"}
	case err != nil:
		return nil, forged
	}
	body, err := io.ReadAll(io.TeeReader(http.MaxBytesReader(w, r.Body, largestRequest), &verifier))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, &limit.Error{Status: http.StatusRequestEntityTooLarge, Message: "this request is over 512 KiB"}
	}
	if err != nil || verifier.Ensure() != nil {
		return nil, forged
	}
	return body, nil
}

// parseForm returns nil for a request that only wants acknowledging.
func parseForm(body []byte) (*request, error) {
	form, err := url.ParseQuery(string(body))
	switch {
	case err != nil:
		return nil, err
	case form.Has("ssl_check"):
		return nil, nil
	case form.Has("payload"):
		var callback slack.InteractionCallback
		if err := json.Unmarshal([]byte(form.Get("payload")), &callback); err != nil {
			return nil, err
		}
		return fromInteraction(callback), nil
	case !form.Has("command"):
		return nil, errors.New("no command")
	}
	command, err := slack.SlashCommandParse(&http.Request{Form: form, PostForm: form})
	return fromCommand(command), err
}
