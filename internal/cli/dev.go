package cli

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"go.uber.org/zap/zapcore"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/daemon"
	"github.com/reeve/reeve/internal/format/bundle"
)

func (a *app) devCommand() *cobra.Command {
	var options serverOptions
	config := daemon.ControllerConfig{DefaultAgents: true}
	dev := &devSession{app: a}
	command := &cobra.Command{
		Use:   "dev [DIR]",
		Short: "Run a controller and an agent, and apply a folder on each save",
		Long: `Run a controller, and an agent named "default" for each environment. With DIR,
apply it, and again on each save, without asking: what DIR no longer declares is
destroyed. DIR is not applied if it would destroy what another release or a state
import brought. What was deployed stays when dev stops, and is known again when
it starts with the same data folder.`,
		Example: `  reeve dev ./infra
  reeve dev ./pki --var out=/tmp/pki --provider-dir ~/.terraform.d/plugins`,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if len(args) > 0 {
				dev.dir = args[0]
				if info, err := os.Stat(dev.dir); err != nil {
					return err
				} else if !info.IsDir() {
					return help.UsageError(command, "%s is a file; name the folder that holds it", dev.dir)
				}
			} else if len(a.variables) > 0 {
				return help.UsageError(command, "variables are given, but no DIR to apply")
			}
			dev.needsTokenFile = !findsTokenIn(options.dataDir)
			if config.Process, err = a.serverProcess(options); err != nil {
				return err
			}
			config.Providers = withProviderDefaults(config.Providers)
			config.WhileReady = func(ctx context.Context, ready daemon.Ready) {
				if err := dev.run(ctx, ready); err != nil && ctx.Err() == nil {
					a.Complain(err)
				}
			}
			defer context.AfterFunc(command.Context(), func() {
				a.Say("\nStopping once running actions have ended. Ctrl-C again cuts them short.")
			})()
			return daemon.RunController(config)
		},
	}
	options.register(command, zapcore.WarnLevel)
	controllerFlags(command, &config, "127.0.0.1:7420")
	providerFlags(command, &config.Providers)
	a.variableFlags(command)
	bindEnvironment(command)
	return command
}

// findsTokenIn reports whether a command with no flags, run in another terminal, would find the token in a
// data folder. That terminal may not have this one's REEVE_DATA.
func findsTokenIn(dataDir string) bool {
	if os.Getenv("REEVE_DATA") != "" || session.IsLoggedIn() {
		return false
	}
	standard, err := session.DefaultDataDir()
	absolute, _ := filepath.Abs(dataDir) // on a failure they differ
	return dataDir == "" || err == nil && absolute == standard
}

// devSession is the client side of `reeve dev`. It releases a folder on each save, through the same API as
// any other command.
type devSession struct {
	*app
	dir            string
	needsTokenFile bool

	files            *bundle.Bundle         // of the last release; nil before the first
	released         *adminv1.Configuration // the last configuration that the controller accepted
	lastError        string                 // the last error shown since that release, so that it is not repeated
	follower         catacomb.Worker
	printedNextSteps bool
}

func (d *devSession) run(ctx context.Context, ready daemon.Ready) (err error) {
	d.TokenFile = ""
	if d.needsTokenFile {
		d.TokenFile = ready.TokenFile
	}
	if d.Client, err = client.New(ready.Token); err != nil {
		return err
	}
	defer d.Client.Close()
	d.Say("Reeve is running on %s, with its data in %s.", ready.Listen, filepath.Dir(ready.TokenFile))
	d.printConsoleLink(ctx)
	if d.dir == "" {
		d.printNextSteps()
		return nil
	}

	watcher, err := folder.NewWatcher(d.dir, d.variables, d.Complain)
	if err != nil {
		return err
	}
	defer watcher.Close()
	defer d.stopFollowing()
	for {
		watcher.Watch()
		f, err := folder.Read(ctx, d.Session, d.dir, d.variables)
		if err == nil {
			watcher.WatchBundle(f.Bundle)
			err = d.apply(ctx, f)
		}
		if err != nil && ctx.Err() == nil && err.Error() != d.lastError {
			d.lastError = err.Error()
			d.Complain(err)
			d.Say("\nSave a file in %s to try again.", d.dir)
		}
		if err := watcher.Next(ctx); err != nil {
			return err
		}
	}
}

// apply releases a folder unless it is unchanged. It follows the release in the background, so that the
// next save can supersede a slow one.
func (d *devSession) apply(ctx context.Context, f *folder.Folder) error {
	if proto.Equal(f.Configuration, d.released) {
		if d.lastError != "" {
			d.lastError = ""
			d.Say("%s is again as it was last released.", d.dir)
		}
		return nil
	}
	if name := emptiedFile(d.files, f.Bundle); name != "" {
		return errors.Errorf("%s has become empty, as a file does while it is being written, so it was not applied; "+
			"to destroy what it declared, delete it or leave a comment in it", name)
	}
	d.Warn(f.Warnings)
	if err := f.Upload(ctx, d.Session); err != nil {
		return err
	}
	request, err := d.releaseRequest(ctx, f)
	if err != nil {
		return err
	}
	s, err := d.commit(ctx, request)
	if err != nil {
		return err
	}
	d.released, d.files, d.lastError = f.Configuration, f.Bundle, ""
	d.stopFollowing()
	d.follower = catacomb.Go(func(ctx context.Context) error {
		d.Say("")
		err := follow.Report(ctx, d.Session, s)
		if ctx.Err() != nil {
			return nil
		}
		if err != nil && !errors.HasType[session.ExitCode](err) {
			d.Complain(err)
		}
		d.printNextSteps()
		return nil
	})
	return nil
}

// emptiedFile returns a configuration file that had content before and has none now, if there is one.
func emptiedFile(before, now *bundle.Bundle) string {
	if before == nil {
		return ""
	}
	for _, file := range now.Manifest.Files {
		extension := filepath.Ext(file.Path)
		if now.Size(file.SHA256) > 0 || extension != ".tf" && extension != ".tofu" {
			continue
		}
		if content, _ := fs.ReadFile(before.FS(), file.Path); len(content) > 0 {
			return file.Path
		}
	}
	return ""
}

func (d *devSession) stopFollowing() {
	if d.follower == nil {
		return
	}
	if err := catacomb.Stop(d.follower); err != nil {
		d.Complain(err)
	}
}

// printNextSteps says what to try next, the first time it is called. Its callers never run at the same
// time.
func (d *devSession) printNextSteps() {
	if d.printedNextSteps {
		return
	}
	d.printedNextSteps = true
	bare := *d.Session
	bare.TokenFile = ""
	commands := []string{bare.Suggest("status"), bare.Suggest("resource", "list"), bare.Suggest("output"), bare.Suggest("workers")}
	closing := "Save a file in " + d.dir + " to apply it again."
	if d.dir == "" {
		commands, closing = append([]string{bare.Suggest("apply", "DIR")}, commands[:2]...), "Nothing is applied until you do."
	}
	if session.IsLoggedIn() { // the saved token comes before any data folder, and may be for another controller
		commands = append([]string{`export REEVE_TOKEN="$(cat ` + session.ShellWord(d.TokenFile) + `)"`}, commands...)
	} else if d.TokenFile != "" {
		commands = append([]string{"export REEVE_DATA=" + session.ShellWord(filepath.Dir(d.TokenFile))}, commands...)
	}
	d.Say("\nTry, in another terminal:\n  %s\n%s Ctrl-C stops Reeve and destroys nothing.", strings.Join(commands, "\n  "), closing)
}

// printConsoleLink prints a sign-in link. A failure is only reported, since dev is useful without the
// console.
func (d *devSession) printConsoleLink(ctx context.Context) {
	link, err := d.Client.CreateSignInLink(ctx, &adminv1.CreateSignInLinkRequest{})
	if err == nil {
		d.Say("Console: %s\n(The link works once. `%s` prints another.)", link.GetUrl(), d.Suggest("console"))
	} else if ctx.Err() == nil {
		d.Complain(err)
	}
}
