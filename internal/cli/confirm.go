package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/noderoll/noderoll/internal/terminal"
)

var errDeclined = errors.New("the answer was not yes, so nothing has changed")

// canAsk reports whether a person would see a question and type the answer. Standard
// output may still go to a pipe.
func (c call) canAsk() bool {
	in, _ := c.cmd.InOrStdin().(*os.File)
	out, _ := c.stderr.Writer.(*os.File)
	return terminal.Is(in) && terminal.Is(out)
}

// confirm shows a page, and returns nil only after a yes.
func (c call) confirm(ctx context.Context, page *terminal.Page, question string) error {
	if err := c.stderr.Print(page); err != nil {
		return err
	}
	if _, err := io.WriteString(c.stderr, question+" [y/N] "); err != nil {
		return err
	}
	answers := make(chan string, 1)
	// A read from a terminal cannot be cancelled. It ends with the process.
	go func() {
		answer, _ := bufio.NewReader(c.cmd.InOrStdin()).ReadString('\n')
		answers <- answer
	}()
	var answer string
	select {
	case answer = <-answers:
	case <-ctx.Done():
	}
	if !strings.HasSuffix(answer, "\n") {
		c.note(terminal.Plain, "")
		return errDeclined
	}
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errDeclined
	}
	return nil
}
