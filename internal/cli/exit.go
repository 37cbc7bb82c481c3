package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/noderoll/noderoll/internal/client"
	"github.com/noderoll/noderoll/internal/rollout"
	"github.com/noderoll/noderoll/internal/terminal"
)

// The exit codes. 2 is left out, since Go exits with it after a panic.
const (
	exitError       = 1
	exitPartial     = 3
	exitAborted     = 4
	exitRejected    = 5
	exitSuperseded  = 6
	exitTimeout     = 7
	exitInterrupted = 130
)

const exitHelp = `Exit codes:
    0  the rollout succeeded
    1  an error
    3  it ended partly done, with nodes held or skipped
    4  it was aborted
    5  the plan was rejected
    6  the plan was superseded, and no other was followed
    7  --timeout ran out; the rollout goes on
  130  interrupted; the rollout goes on`

var exitCodes = map[rollout.State]int{
	rollout.Partial: exitPartial, rollout.Aborted: exitAborted, rollout.Rejected: exitRejected, rollout.Superseded: exitSuperseded,
}

// ending is an error with an exit code of its own.
type ending struct {
	code    int
	message string
}

func (e *ending) Error() string { return e.message }

// Report writes any command's error as one line, and returns the exit code.
func Report(stderr io.Writer, err error) int {
	if err == nil {
		return 0
	}
	// An error may quote an argument, and that may be a token pasted in the wrong place.
	_, _ = fmt.Fprintln(stderr, "noderoll:", client.Masked(terminal.Prose(strings.ReplaceAll(err.Error(), "\n", "; "))))
	if end, ok := errors.AsType[*ending](err); ok {
		return end.code
	}
	return exitError
}
