package command

import (
	"context"
	"os"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/handler/sshclient"
	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model"
)

// runRemotely runs a remote-exec or a file provisioner.
func runRemotely(ctx context.Context, log *handler.Log, workDir string, given model.Command) error {
	r := *given.Remote
	for _, secret := range r.Connection.Secrets {
		log.Conceal(secret)
	}
	if given.Sensitive { // an error may quote a path
		for _, name := range append([]string{r.Destination}, r.Sources...) {
			log.Conceal(name)
		}
	}
	if r.Connection.KeyAgentIdentity != "" {
		r.Connection.KeyAgentIdentity = funcs.Locate(workDir, r.Connection.KeyAgentIdentity)
	}
	out := &output{log: log, name: given.Type(), mask: wordMask(log, nil), quiet: given.Sensitive}
	work, err := remoteWork(log, workDir, r, out)
	if err != nil {
		return err
	}
	client, err := sshclient.Connect(ctx, r.Connection, func(news string) { log.Infof("%s: %s", given.Type(), news) })
	if err == nil {
		err = work(client)
		client.Close()
	}
	out.finish()
	if err != nil && ctx.Err() != nil {
		return resource.NoAnswerIfStopped(resource.ErrStopped)
	}
	return out.withLastWords(err)
}

// remoteWork returns what is to be done once the connection is made. A file that is missing here fails it at once.
func remoteWork(log *handler.Log, workDir string, r model.Remote, out *output) (func(*sshclient.Client) error, error) {
	if r.Destination != "" && len(r.Sources) == 0 {
		return func(c *sshclient.Client) error {
			log.Infof("file: writing %s", r.Destination)
			return c.Write(r.Destination, []byte(r.Content))
		}, nil
	}
	if r.Destination != "" {
		source := funcs.Locate(workDir, r.Sources[0])
		_, err := os.Stat(source)
		return func(c *sshclient.Client) error {
			log.Infof("file: copying %s to %s", r.Sources[0], r.Destination)
			return c.Copy(source, r.Destination, strings.HasSuffix(r.Sources[0], "/"))
		}, errors.Annotate(err, "the source")
	}
	var scripts [][]byte
	if r.Content != "" {
		scripts = append(scripts, []byte(r.Content))
	}
	for _, name := range r.Sources {
		script, err := os.ReadFile(funcs.Locate(workDir, name))
		if err != nil {
			return nil, errors.Annotate(err, "the script")
		}
		scripts = append(scripts, script)
	}
	return func(c *sshclient.Client) error {
		for _, script := range scripts {
			if err := c.RunScript(script, out); err != nil {
				return err
			}
		}
		return nil
	}, nil
}
