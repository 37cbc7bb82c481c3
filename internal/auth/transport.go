package auth

import (
	"fmt"
	"net/http"
	"net/url"
)

// largestAnswer holds the keys or the groups of any provider.
const largestAnswer = 1 << 20

// secureTransport is the way to a provider. It also sees redirects, so no answer can send
// a secret, or the fetch of a key, over plain HTTP.
type secureTransport struct{ issuer string }

func (t secureTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if err := t.allows(r.URL.String()); err != nil {
		if r.Body != nil {
			_ = r.Body.Close()
		}
		return nil, err
	}
	response, err := http.DefaultTransport.RoundTrip(r)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, largestAnswer)
	}
	return response, err
}

// allows lets plain HTTP pass only to loopback, and only for a provider that is there itself.
func (t secureTransport) allows(endpoint string) error {
	address, err := url.Parse(endpoint)
	if err == nil && (address.Scheme == "https" || address.Scheme == "http" && loopbackName(address.Host) && onLoopback(t.issuer)) {
		return nil
	}
	return fmt.Errorf("the provider's endpoint %.200q is not https", endpoint)
}

func onLoopback(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && loopbackName(parsed.Host)
}
