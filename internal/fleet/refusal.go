package fleet

import (
	"errors"
	"fmt"
)

// refusal marks an error as certain to have changed nothing.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// Refused marks err as the answer to a write that certainly had no effect. Any
// other error from a write leaves its outcome unknown.
func Refused(err error) error {
	if err == nil {
		return nil
	}
	return refusal{err}
}

// Refusedf is Refused with a formatted message.
func Refusedf(format string, args ...any) error { return Refused(fmt.Errorf(format, args...)) }

// IsRefused reports whether err says that a write certainly had no effect.
func IsRefused(err error) bool {
	_, refused := errors.AsType[refusal](err)
	return refused
}
