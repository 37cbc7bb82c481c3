package aws

import (
	"context"
	"errors"
	"time"

	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/smithy-go/middleware"
	smithyhttp "github.com/aws/smithy-go/transport/http"

	"github.com/noderoll/noderoll/internal/outside"
)

// metered measures inside the SDK's retries, which would otherwise hide throttling.
func metered(meter outside.Meter) func(*middleware.Stack) error {
	measure := func(ctx context.Context, in middleware.DeserializeInput, next middleware.DeserializeHandler) (middleware.DeserializeOutput, middleware.Metadata, error) {
		began := time.Now()
		out, metadata, err := next.HandleDeserialize(ctx, in)
		operation := iamAction(awsmiddleware.GetServiceID(ctx), awsmiddleware.GetOperationName(ctx))
		meter(outside.Call{API: outside.AWS, Operation: operation, Outcome: outcomeOf(ctx, err), Took: time.Since(began)})
		return out, metadata, err
	}
	return func(stack *middleware.Stack) error {
		return stack.Deserialize.Add(middleware.DeserializeMiddlewareFunc("noderoll's meter", measure), middleware.Before)
	}
}

// outcomeOf goes by the code first, since the status of a throttle may be 400 or 503.
func outcomeOf(ctx context.Context, err error) outside.Outcome {
	code := codeOf(err)
	_, throttled := retry.DefaultThrottleErrorCodes[code]
	answer, answered := errors.AsType[*smithyhttp.ResponseError](err)
	switch {
	case err == nil:
		return outside.OK
	case throttled, code == rateExceeded:
		return outside.Throttled
	case denies(code), rejectsCredentials(code):
		return outside.Denied
	case !answered, answer.HTTPStatusCode() == 0, ctx.Err() != nil:
		return outside.OfSilence(ctx)
	case code == "":
		return outside.Failed
	}
	return outside.OfStatus(answer.HTTPStatusCode())
}
