package system

import (
	"bytes"
	"context"
	"os/exec"
	"strings"
	"time"

	"github.com/juju/errors"
	"golang.org/x/sync/semaphore"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/system/procgroup"
)

const (
	// toolTimeout bounds a program that changes something, and queryTimeout one that only reads.
	toolTimeout  = time.Hour
	queryTimeout = 2 * time.Minute
)

// tool returns a command for one of the system's programs. It asks no questions, and its messages are in
// English so that they can be matched.
func tool(words ...string) command.Command {
	return command.Command{
		Words: words, Dir: "/", Timeout: toolTimeout,
		Env: []string{"LC_ALL=C", "DEBIAN_FRONTEND=noninteractive", "APT_LISTCHANGES_FRONTEND=none"},
	}
}

func hasTool(name string) bool {
	_, err := command.FindProgram(name, procgroup.Environ())
	return err == nil
}

// runTool makes a change, and logs what the program says.
func runTool(ctx context.Context, log *handler.Log, words ...string) error {
	log.Infof("running %s", strings.Join(words, " "))
	_, err := tool(words...).Run(ctx, log)
	return toolError(words[0], err)
}

func toolError(name string, err error) error {
	if errors.Is(err, command.ErrNoProgram) {
		return errors.NewNotSupported(nil, "this host has no "+name+" in the agent's PATH")
	}
	return errors.Annotate(err, name)
}

// query runs a program that changes nothing, and returns all that it prints, even if it fails.
func query(ctx context.Context, words ...string) (string, error) {
	var printed bytes.Buffer
	c := tool(words...)
	c.Timeout, c.Capture = queryTimeout, &printed
	_, err := c.Run(ctx, new(handler.Log))
	if errors.Is(err, resource.ErrStopped) {
		err = handler.ErrWithdrawn // a query changes nothing
	}
	return printed.String(), toolError(words[0], err)
}

func exitedWith(err error, code int) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit) && exit.ExitCode() == code
}

// whileHolding does some work under a lock, unless ctx ends first. The locks are globals, since all agents in
// a process share one host.
func whileHolding(ctx context.Context, lock *semaphore.Weighted, work func() error) error {
	if err := lock.Acquire(ctx, 1); err != nil {
		return handler.ErrWithdrawn
	}
	defer lock.Release(1)
	return work()
}
