package aws

import (
	"io"
	"net/http"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
)

// plainBodies hides the WriteTo method of the SDK's request bodies. The SDK closes
// a body as soon as the answer begins, after which that method fails. If net/http has
// yet to make its last check for more to send, it drops the connection in mid-answer,
// and the read is repeated after a back-off of up to two seconds.
type plainBodies struct{ sdk.HTTPClient }

func (c plainBodies) Do(r *http.Request) (*http.Response, error) {
	if r.Body != nil && r.Body != http.NoBody {
		r.Body = struct{ io.ReadCloser }{r.Body}
	}
	return c.HTTPClient.Do(r)
}
