package lab

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/oauth2-proxy/mockoidc"
	authenticationv1 "k8s.io/api/authentication/v1"

	"github.com/noderoll/noderoll/e2e/lab/awsserver"
	"github.com/noderoll/noderoll/e2e/lab/controlplane"
)

// Approver is who the lab's OIDC provider signs everyone in as.
const Approver = "approver@example.com"

const approverGroup = "platform"

// oidcSection starts the provider on first use, and returns its part of the
// configuration file.
func (l *Lab) oidcSection() (string, error) {
	if l.oidc == nil {
		provider, err := startOIDC()
		if err != nil {
			return "", err
		}
		l.oidc, l.cleanups = provider, append(l.cleanups, provider.Server.Close)
	}
	return fmt.Sprintf(`oidc:
  issuer: %s
  client_id: %q
  client_secret: %q
  scopes: [openid, email, profile, groups]
  roles:
    - {role: approver, groups: [%s]}
`, l.oidc.Issuer(), l.oidc.ClientID, l.oidc.ClientSecret, approverGroup), nil
}

func startOIDC() (*mockoidc.MockOIDC, error) {
	provider, err := mockoidc.NewServer(nil)
	if err != nil {
		return nil, err
	}
	err = provider.AddMiddleware(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == mockoidc.AuthorizationEndpoint {
				provider.QueueUser(&mockoidc.MockUser{Subject: "approver", Email: Approver, EmailVerified: true, Groups: []string{approverGroup}})
			}
			next.ServeHTTP(w, r)
		})
	})
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	return provider, provider.Start(listener, nil)
}

// eksAuthenticator answers the API server's token reviews as EKS would for a role
// with an access entry. It checks the form of a token, and not its signature.
func eksAuthenticator(w http.ResponseWriter, r *http.Request) {
	var review authenticationv1.TokenReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if isEKSToken(review.Spec.Token) {
		review.Status.Authenticated, review.Status.User.Username = true, string(controlplane.Noderoll)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(review) // The API server reports a broken answer.
}

func isEKSToken(token string) bool {
	encoded, prefixed := strings.CutPrefix(token, "k8s-aws-v1.")
	decoded, errDecode := base64.RawURLEncoding.DecodeString(encoded)
	presigned, errParse := url.Parse(string(decoded))
	if !prefixed || errDecode != nil || errParse != nil {
		return false
	}
	query := presigned.Query()
	return query.Get("Action") == "GetCallerIdentity" && query.Has("X-Amz-Expires") &&
		strings.HasPrefix(query.Get("X-Amz-Credential"), awsserver.AccessKey+"/") &&
		slices.Contains(strings.Split(query.Get("X-Amz-SignedHeaders"), ";"), "x-k8s-aws-id")
}
