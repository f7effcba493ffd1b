package command

import (
	"context"
	"io"
	"os/exec"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/procgroup"
)

// Provisioners returns the function that runs provisioners from a work folder, as OpenTofu does.
func Provisioners(workDir string) func(context.Context, *handler.Log, model.Command) error {
	return func(ctx context.Context, log *handler.Log, given model.Command) error {
		if given.Remote != nil {
			return runRemotely(ctx, log, workDir, given)
		}
		return localExec(ctx, log, workDir, given)
	}
}

func localExec(ctx context.Context, log *handler.Log, workDir string, given model.Command) error {
	if given.Command == "" {
		return errors.NewNotValid(nil, "the command must not be empty")
	}
	c := Command{Words: []string{"/bin/sh", "-c", given.Command}, Dir: within(workDir, given.Dir)}
	if len(given.Interpreter) > 0 {
		c.Words = append(slices.Clone(given.Interpreter), given.Command)
	}
	for name, value := range given.Environment {
		c.Env = append(c.Env, name+"="+value)
	}
	switch {
	case given.Sensitive:
		log.Infof("local-exec: running a command that is not shown, because an argument is sensitive")
		log.Conceal(given.Dir) // an error may quote the folder or the interpreter
		if len(given.Interpreter) > 0 {
			log.Conceal(given.Interpreter[0])
		}
	case given.Quiet:
		log.Infof("local-exec: running a command that is not shown, because it is quiet")
	default:
		log.Infof("local-exec: running %q", c.Words)
	}
	out := &output{log: log, name: "local-exec", mask: wordMask(log, nil), quiet: given.Sensitive}
	err := c.runInto(ctx, out)
	out.finish()
	return resource.NoAnswerIfStopped(out.withLastWords(err))
}

// runInto is Run as local-exec needs it. It sends both streams through one pipe, which keeps their order.
// And it waits until every program that the command started has closed that pipe.
func (c Command) runInto(ctx context.Context, out io.Writer) error {
	if ctx.Err() != nil {
		return resource.ErrStopped
	}
	cmd, err := c.prepare(findInterpreter)
	if err != nil {
		return err
	}
	both, err := openPipe(out)
	if err != nil {
		return err
	}
	defer both.reader.Close()
	cmd.Stdout, cmd.Stderr = both.writer, both.writer
	group, err := procgroup.Start(cmd, "")
	both.writer.Close()
	if err != nil {
		<-both.copied
		return errors.Annotate(err, "starting the command")
	}
	defer group.Release()
	err = c.await(ctx, cmd, group)
	defer context.AfterFunc(ctx, func() { both.reader.Close() })()
	<-both.copied // only that close can fail it
	return err
}

// findInterpreter looks in the agent's PATH, and not in the command's.
func findInterpreter(name string, _ []string) (string, error) {
	if strings.Contains(name, "/") {
		return name, nil
	}
	path, err := exec.LookPath(name)
	return path, errors.Annotate(err, "the interpreter")
}
