// Package cli is the reeve command: its flags, its conversation with a controller
// and its exit codes. Results go to stdout, and progress to stderr.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
)

// exitCode ends a command that has already said why.
type exitCode int

const (
	exitFailed  exitCode = 1
	exitChanges exitCode = 2
	exitWaiting exitCode = 3
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// app is one run of the program.
type app struct {
	program string // as it was invoked, for the commands that are suggested
	// Both let no control character through: much of what they carry comes from agents.
	stdout, stderr io.Writer
	// These lie under stdout and stderr, for text that is painted or redrawn.
	results, progress *screen

	environment string
	tokenFile   string
	verbose     bool
}

// Main runs a command line, whose first word is the program, and returns its exit code.
func Main(args []string) int {
	a := &app{program: args[0], results: newScreen(os.Stdout), progress: newScreen(os.Stderr)}
	a.stdout, a.stderr = render.Safe(a.results), render.Safe(a.progress)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends a command that does not heed the first. Servers ask for
	// their signals separately.
	context.AfterFunc(ctx, stop)

	root := a.root()
	root.SetArgs(args[1:])
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return usageError(command, explainFlag(command, args[1:], err))
	})
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	a.complain(err)
	return int(exitFailed)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "reeve",
		Short: "Reeve keeps infrastructure the way it was declared",
		Long: `Reeve keeps infrastructure the way it was declared. You release a folder of
Terraform-language files, and agents converge it and keep it converged.

Commands find their controller through a token: --token-file, else REEVE_TOKEN,
else the one that login saved, else admin.token in the data folder (REEVE_DATA,
or ~/.local/share/reeve).

Exit codes: 0 success, 1 failure or refusal, 2 changes under plan --detailed-exitcode,
3 still waiting.`,
		Example: `  reeve dev ./infra       # a controller and an agent; applies ./infra on each save
  reeve status            # in another terminal`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// An unset shell variable must not turn a command on one environment into one on another.
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			for _, name := range []string{"env", "token-file", "data"} {
				if flag := command.Flag(name); flag != nil && flag.Changed && flag.Value.String() == "" {
					return usageError(command, errors.Errorf("--%s is empty", name))
				}
			}
			return nil
		},
	}
	flags := root.PersistentFlags()
	flags.StringVarP(&a.environment, "env", "e", cmp.Or(os.Getenv("REEVE_ENV"), model.DefaultEnvironment), "the environment's `name` [$REEVE_ENV]")
	flags.StringVar(&a.tokenFile, "token-file", "", "read the token from this `file`")

	addLimitFlag(root)

	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	root.AddCommand(initCommand(), a.versionCommand())
	section("Release", a.validateCommand(), a.planCommand(), a.applyCommand(), a.rollbackCommand(), a.destroyCommand(),
		a.deployCommand(), a.repairCommand(), a.waitCommand())
	section("Look in", a.statusCommand(), a.outputCommand(), a.resourceCommand(), a.actionCommand(), a.releaseCommand(),
		a.discoverCommand(), a.workersCommand(), a.consoleCommand(), a.controllersCommand())
	section("Relate environments", a.offerCommand(), a.relationCommand())
	section("Run and manage", a.devCommand(), a.controllerCommand(), a.agentCommand(), a.envCommand(), a.stateCommand(),
		a.checkpointCommand(), a.backupCommand())
	section("Access", a.userCommand(), a.auditCommand(), a.keyCommand())
	section("Connect", a.loginCommand(), a.logoutCommand())
	return a.finish(root)
}

func (a *app) complain(err error) {
	_ = a.progress.paint(a.progress.palette.Error(strings.TrimPrefix(strings.TrimSpace(err.Error()), "Error: "))) // nowhere is left to say so
}

// print writes a result. A result that was not delivered is a failure.
func (a *app) print(text string) error {
	_, err := io.WriteString(a.stdout, text)
	return err
}

// say writes a line of progress.
func (a *app) say(format string, args ...any) { fmt.Fprintf(a.stderr, format+"\n", args...) }

// connected makes the body of a command that talks to a controller.
func (a *app) connected(run func(ctx context.Context, c *client.Client, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		c, source, err := a.connect()
		if err != nil {
			return err
		}
		defer c.Close()
		rememberControllers(c)
		return a.explain(a.guess(command, c, args, run(command.Context(), c, args)), source)
	}
}
