// Package cli is the reeve command. It has a file for each command or group of commands, with the flags,
// the help and the calls to the controller. Results go to standard output, and progress to standard error.
//
// To add a command, write a method of app that returns it, and list it in its group or in root.
// Its RunE comes from connected, or from printing or showing, which also print the result. key.go has
// short examples. Then run `make generate` for the reference.
//
// The packages below it hold what the commands share: session (outputs, questions and the token), help
// (usage errors and completion), folder (reading a root module), follow (the progress of a release),
// render (all text and JSON) and terminal.
package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

// app is the receiver of all commands. Only one command runs, so those that have the same flag
// share its field.
type app struct {
	*session.Session

	command *cobra.Command // the one that runs

	processLimits []string // --limit NAME=VALUE
	asJSON        bool     // --json
	limit         uint16   // --limit of a list, or 0 for all of it

	// These are the flags of the commands that plan or change something.
	variables  []vars.Flag // --var and --var-file
	checkpoint string      // --checkpoint
	out        string      // --out
	message    string      // --message
	refresh    bool        // --refresh
	targets    []string    // --target
	excludes   []string    // --exclude
	replace    []string    // --replace
	yes        bool        // --yes
	proposes   bool        // --propose
	noWait     bool        // --no-wait
}

// Main runs a command line, whose first word is the program, and returns its exit code.
func Main(args []string) int {
	a := &app{Session: session.New(args[0])}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// After the first signal the default handling returns, so a second one ends a command that does not
	// stop. Servers register for their signals separately.
	context.AfterFunc(ctx, stop)

	root := a.root()
	root.SetArgs(args[1:])
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return help.UsageError(command, "%v", help.ExplainFlagError(command, args[1:], err))
	})
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[session.ExitCode](err); ok {
		return int(code)
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	a.Complain(err)
	return int(session.ExitFailed)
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
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.prepare,
	}
	flags := root.PersistentFlags()
	flags.StringVarP(&a.Environment, "env", "e", cmp.Or(os.Getenv("REEVE_ENV"), model.DefaultEnvironment), "the environment's `name` [$REEVE_ENV]")
	flags.StringVar(&a.TokenFile, "token-file", "", "read the token from this `file`")
	// Not only servers have limits, since the command line evaluates a configuration too.
	flags.StringArrayVar(&a.processLimits, "limit", nil, "change a limit of this process, as `NAME=VALUE`; repeatable [$REEVE_LIMIT]")

	section := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	root.AddCommand(help.InitCommand(), a.versionCommand())
	section("Release", a.validateCommand(), a.planCommand(), a.showCommand(), a.applyCommand(), a.rollbackCommand(), a.destroyCommand(),
		a.proposalCommand(), a.deployCommand(), a.repairCommand(), a.waitCommand())
	section("Follow git", a.sourceCommand(), a.varCommand(), a.pullCommand())
	section("Look in", a.statusCommand(), a.outputCommand(), a.evalCommand(), a.resourceCommand(), a.actionCommand(), a.releaseCommand(),
		a.discoverCommand(), a.workersCommand(), a.consoleCommand(), a.controllersCommand())
	section("Relate environments", a.offerCommand(), a.relationCommand())
	section("Run and manage", a.devCommand(), a.controllerCommand(), a.agentCommand(), a.envCommand(), a.freezeCommand(), a.stateCommand(),
		a.checkpointCommand(), a.backupCommand(), a.webhookCommand())
	section("Access", a.userCommand(), a.ssoCommand(), a.auditCommand(), a.keyCommand())
	section("Connect", a.loginCommand(), a.logoutCommand())
	help.Finish(a.Session, root)
	return root
}

// prepare runs before every command, once its flags are parsed.
func (a *app) prepare(command *cobra.Command, _ []string) error {
	a.command = command
	if err := limit.Set(os.Getenv("REEVE_LIMIT")); err != nil {
		return errors.Annotate(err, "REEVE_LIMIT")
	}
	for _, setting := range a.processLimits {
		if err := limit.Set(setting); err != nil {
			return errors.Annotate(err, "--limit")
		}
	}
	// An empty value is most likely an unset shell variable. Taking it for the default could send the
	// command to another environment or controller, or apply it to all consumers of an offer.
	for _, name := range []string{"env", "token-file", "data", "out", "checkpoint", "as", "to", "from", "for", "sso", "job", "fingerprint"} {
		if a.given(name) && command.Flag(name).Value.Type() == "string" && command.Flag(name).Value.String() == "" {
			return help.UsageError(command, "--%s is empty", name)
		}
	}
	return nil
}

// runFunc is the RunE of a command.
type runFunc = func(*cobra.Command, []string) error

// connected returns the RunE of a command that talks to a controller. It sets a.Client for run, and adds
// advice to its errors.
func (a *app) connected(run func(ctx context.Context, args []string) error) runFunc {
	return func(command *cobra.Command, args []string) error {
		source, err := a.Connect()
		if err != nil {
			return err
		}
		defer a.Client.Close()
		// Later commands can then reach the controllers that joined after the token was made.
		if cache := session.UserCache("controllers"); cache != "" {
			a.Client.RememberIn(cache)
		}
		return a.ExplainTokenError(help.SuggestName(a.Session, command, args, run(command.Context(), args)), source)
	}
}
