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
	"github.com/reeve/reeve/internal/daemon"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/vars"
)

func (a *app) devCommand() *cobra.Command {
	var options serverOptions
	config := daemon.ControllerConfig{DefaultAgents: true}
	session := &devSession{app: a}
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
		Args: asInUse,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if len(args) > 0 {
				session.dir = args[0]
				if info, err := os.Stat(session.dir); err != nil {
					return err
				} else if !info.IsDir() {
					return usageError(command, errors.Errorf("%s is a file; name the folder that holds it", session.dir))
				}
			} else if len(session.variables) > 0 {
				return usageError(command, errors.New("variables are given, but no DIR to apply"))
			}
			session.needsTokenFile = !findsTokenIn(options.dataDir)
			if config.Process, err = a.process(options); err != nil {
				return err
			}
			config.Providers = withProviderDefaults(config.Providers)
			config.WhileReady = func(ctx context.Context, ready daemon.Ready) {
				if err := session.run(ctx, ready); err != nil && ctx.Err() == nil {
					a.complain(err)
				}
			}
			defer context.AfterFunc(command.Context(), func() {
				a.say("\nStopping once running actions have ended. Ctrl-C again cuts them short.")
			})()
			return daemon.RunController(config)
		},
	}
	options.register(command, zapcore.WarnLevel)
	controllerFlags(command, &config, "127.0.0.1:7420")
	providerFlags(command, &config.Providers)
	variableFlags(command, &session.variables)
	readVariables(command)
	return command
}

// findsTokenIn reports whether a bare command in another terminal finds the token
// of a data folder. That terminal may not have this one's REEVE_DATA.
func findsTokenIn(dataDir string) bool {
	if os.Getenv("REEVE_DATA") != "" || isLoggedIn() {
		return false
	}
	standard, err := defaultDataDir()
	absolute, _ := filepath.Abs(dataDir) // on a failure they differ
	return dataDir == "" || err == nil && absolute == standard
}

// devSession is the user that dev plays towards its own controller.
type devSession struct {
	*app
	dir            string
	variables      []vars.Flag
	needsTokenFile bool

	client   *client.Client
	files    *bundle.Bundle         // of the last release; nil before the first
	released *adminv1.Configuration // the last that the controller accepted
	refusal  string                 // the last that was shown, since then
	follower catacomb.Worker
	greeted  bool
}

func (d *devSession) run(ctx context.Context, ready daemon.Ready) (err error) {
	d.tokenFile = ""
	if d.needsTokenFile {
		d.tokenFile = ready.TokenFile
	}
	if d.client, err = client.New(ready.Token); err != nil {
		return err
	}
	defer d.client.Close()
	d.say("Reeve is running on %s, with its data in %s.", ready.Listen, filepath.Dir(ready.TokenFile))
	d.offerConsole(ctx)
	if d.dir == "" {
		d.greet()
		return nil
	}

	saves, err := newSaves(d.dir, d.variables, d.complain)
	if err != nil {
		return err
	}
	defer saves.close()
	defer d.stopFollowing()
	for {
		saves.watch()
		f, err := d.readFolder(ctx, d.dir, d.variables)
		if err == nil {
			saves.watchBundle(f.bundle)
			err = d.apply(ctx, f)
		}
		if err != nil && ctx.Err() == nil && err.Error() != d.refusal {
			d.refusal = err.Error()
			d.complain(err)
			d.say("\nSave a file in %s to try again.", d.dir)
		}
		if err := saves.next(ctx); err != nil {
			return err
		}
	}
}

// apply releases a folder unless it is as it was. It follows in the background, so
// that a save can supersede a release that takes long.
func (d *devSession) apply(ctx context.Context, f *folder) error {
	if proto.Equal(f.message, d.released) {
		if d.refusal != "" {
			d.refusal = ""
			d.say("%s is again as it was last released.", d.dir)
		}
		return nil
	}
	if name := emptied(d.files, f.bundle); name != "" {
		return errors.Errorf("%s has become empty, as a file does while it is being written, so it was not applied; "+
			"to destroy what it declared, delete it or leave a comment in it", name)
	}
	d.warnAbout(f)
	if err := d.upload(ctx, d.client, f); err != nil {
		return err
	}
	request, err := d.request(ctx, f)
	if err != nil {
		return err
	}
	s, err := d.commit(ctx, d.client, request)
	if err != nil {
		return err
	}
	d.released, d.files, d.refusal = f.message, f.bundle, ""
	d.stopFollowing()
	d.follower = catacomb.Go(func(ctx context.Context) error {
		d.say("")
		err := d.report(ctx, d.client, s)
		if ctx.Err() != nil {
			return nil
		}
		if err != nil && !errors.HasType[exitCode](err) {
			d.complain(err)
		}
		d.greet()
		return nil
	})
	return nil
}

// emptied returns a configuration file that had content before and has none now, if there is one.
func emptied(before, now *bundle.Bundle) string {
	if before == nil {
		return ""
	}
	for _, file := range now.Manifest.Files {
		extension := filepath.Ext(file.Path)
		if len(now.Contents[file.SHA256]) > 0 || extension != ".tf" && extension != ".tofu" {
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
		d.complain(err)
	}
}

// greet says what to try next, once. Followers call it, and those never overlap.
func (d *devSession) greet() {
	if d.greeted {
		return
	}
	d.greeted = true
	bare := *d.app
	bare.tokenFile = ""
	commands := []string{bare.suggest("status"), bare.suggest("resource", "list"), bare.suggest("output"), bare.suggest("workers")}
	closing := "Save a file in " + d.dir + " to apply it again."
	if d.dir == "" {
		commands, closing = append([]string{bare.suggest("apply", "DIR")}, commands[:2]...), "Nothing is applied until you do."
	}
	if isLoggedIn() { // to another controller, which comes before any data folder
		commands = append([]string{`export REEVE_TOKEN="$(cat ` + shellWord(d.tokenFile) + `)"`}, commands...)
	} else if d.tokenFile != "" {
		commands = append([]string{"export REEVE_DATA=" + shellWord(filepath.Dir(d.tokenFile))}, commands...)
	}
	d.say("\nTry, in another terminal:\n  %s\n%s Ctrl-C stops Reeve and destroys nothing.", strings.Join(commands, "\n  "), closing)
}
