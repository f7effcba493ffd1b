package host

import (
	"bytes"
	"context"
	"os/exec"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/system/procgroup"
)

const (
	// toolTimeout bounds a change by one of the system's programs, and queryTimeout a question.
	toolTimeout  = time.Hour
	queryTimeout = 2 * time.Minute
)

// tool returns a command for one of the system's programs, whose messages are then in English.
func tool(words ...string) command {
	return command{
		words: words, dir: "/", timeout: toolTimeout,
		env: []string{"LC_ALL=C", "DEBIAN_FRONTEND=noninteractive", "APT_LISTCHANGES_FRONTEND=none"},
	}
}

func hasTool(name string) bool {
	_, err := findProgram(name, procgroup.Environ())
	return err == nil
}

// runTool makes a change, and logs what the program says.
func runTool(ctx context.Context, log *handler.Log, words ...string) error {
	log.Infof("running %s", strings.Join(words, " "))
	_, err := tool(words...).run(ctx, log)
	return toolError(words[0], err)
}

func toolError(name string, err error) error {
	if errors.Is(err, errNoSuch) {
		return errors.NewNotSupported(nil, "this host has no "+name+" in the agent's PATH")
	}
	return errors.Annotate(err, name)
}

// query returns all that a program prints, also if it fails.
func query(ctx context.Context, words ...string) (string, error) {
	var printed bytes.Buffer
	c := tool(words...)
	c.timeout, c.capture = queryTimeout, &printed
	_, err := c.run(ctx, new(handler.Log))
	if errors.Is(err, errStopped) {
		err = handler.ErrWithdrawn // a question changes nothing
	}
	return printed.String(), toolError(words[0], err)
}

func exitedWith(err error, code int) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit) && exit.ExitCode() == code
}

// turn lets one caller at a time use a program. It is shared by all agents in a
// process, as the host is.
type turn chan struct{}

func newTurn() turn { return make(turn, 1) }

func (t turn) with(ctx context.Context, work func() error) error {
	select {
	case t <- struct{}{}:
	case <-ctx.Done():
		return handler.ErrWithdrawn
	}
	defer func() { <-t }()
	if ctx.Err() != nil {
		return handler.ErrWithdrawn
	}
	return work()
}
