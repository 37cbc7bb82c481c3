package auth

import (
	"net/http"
	"time"
)

// ReadClaimsAs has a stand-in's claims read as those of that issuer, which is not contacted.
func (a *Auth) ReadClaimsAs(issuer string) { a.provider.vendor = vendorOf(issuer) }

// ShortenProviderTimeout leaves a client that has no timeout without one.
func (a *Auth) ShortenProviderTimeout(to time.Duration) {
	a.provider.client.Timeout = min(a.provider.client.Timeout, to)
}

// TransportFor is the way to the provider with that issuer.
func TransportFor(issuer string) http.RoundTripper {
	return newProvider(OIDC{Issuer: issuer}, "").client.Transport
}

// Allows says whether an issuer's endpoint would be used. It makes no request.
func Allows(issuer, endpoint string) bool { return secureTransport{issuer}.allows(endpoint) == nil }
