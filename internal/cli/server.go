package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/daemon"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/system/liveness"
)

func (a *app) controllerCommand() *cobra.Command {
	var options serverOptions
	var config daemon.ControllerConfig
	command := &cobra.Command{
		Use:   "controller",
		Short: "Run a controller",
		Long: `Run a controller. Without --database it runs a private PostgreSQL server in its
data folder, from the installed binaries. It writes admin.token into that folder,
and then answers 200 on /readyz.`,
		Example: `  reeve controller --data /var/lib/reeve --advertise reeve.example.com:7420
  reeve controller --database postgres://reeve@db/reeve --key-file /etc/reeve/master.key
  reeve controller --data /var/lib/reeve --key-file master.key --restore reeve.backup`,
		RunE: func(*cobra.Command, []string) (err error) {
			if config.Process, err = a.serverProcess(options); err != nil {
				return err
			}
			config.WhileReady = func(_ context.Context, ready daemon.Ready) {
				config.Logger.Info("the controller is ready", zap.String("listen", ready.Listen),
					zap.String("admin_listen", ready.AdminListen), zap.String("token_file", ready.TokenFile))
			}
			return daemon.RunController(config)
		},
	}
	options.register(command, zapcore.InfoLevel)
	controllerFlags(command, &config, ":7420")
	command.Flags().StringVar(&config.Restore, "restore", "", "a backup `file` to fill an empty database from; every environment starts halted")
	bindEnvironment(command)
	return command
}

func controllerFlags(command *cobra.Command, config *daemon.ControllerConfig, listen string) {
	flags := command.Flags()
	flags.StringVar(&config.Database, "database", "", "the `URL` of PostgreSQL 15 or later (default: a private server)")
	flags.StringVar(&config.KeyFile, "key-file", "", "the `file` with the key that seals secrets (default: master.key in the data folder)")
	flags.StringVar(&config.Listen, "listen", listen, "the `address` for agents and the command line")
	flags.StringSliceVar(&config.Advertise, "advertise", nil, "the `addresses` that tokens name (default: this host's)")
	flags.StringVar(&config.AdminListen, "admin-listen", "127.0.0.1:7421", "the `address` for the console, /status, /healthz, /readyz and the JSON API")
	flags.StringVar(&config.AdminURL, "admin-url", "", "the `URL` at which browsers reach that, if it has another name or is behind a proxy")
	config.Lease, config.AgentLease = liveness.DefaultControllerLease, liveness.AgentLease
	flags.Var(leaseFlag{&config.Lease, liveness.LongestControllerLease}, "lease",
		"how long this controller may be silent before others take its environments, from 2s to 1m")
	flags.Var(leaseFlag{&config.AgentLease, liveness.AgentLease}, "agent-lease",
		"how long an agent may be silent before a standby takes over, from 2s to 10s")
}

// leaseFlag is a duration between the shortest lease and a longest one.
type leaseFlag struct {
	value   *time.Duration
	longest time.Duration
}

func (f leaseFlag) Type() string   { return "duration" }
func (f leaseFlag) String() string { return f.value.String() }

func (f leaseFlag) Set(text string) error {
	lease, err := time.ParseDuration(text)
	if err != nil || lease < liveness.ShortestLease || lease > f.longest {
		return errors.Errorf("it must be a duration from %gs to %gs", liveness.ShortestLease.Seconds(), f.longest.Seconds())
	}
	*f.value = lease
	return nil
}

// agentGrace is an agent's default --grace. It is long enough for the create of a database or a cluster. A
// controller can stop sooner, since its agents go on without it.
const agentGrace = time.Hour

func (a *app) agentRunCommand() *cobra.Command {
	var options serverOptions
	var config daemon.AgentConfig
	command := &cobra.Command{
		Use:   "run",
		Short: "Run an agent",
		Long: `Run an agent. The first time it trades the join token for a credential of its
own, which it keeps in its data folder; after that it needs no token. The default
data folder is "agent" inside a controller's default one.

With --token-dir, the one process serves several environments. Each has its own
credential and work folder, below "environments" in the data folder.`,
		Example: `  reeve agent run --token "$(reeve agent token web-1)"
  reeve agent run --token-file join.token --data /var/lib/reeve-agent --provider-dir /opt/providers`,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if a.TokenFile != "" {
				if a.given("token") {
					return help.UsageError(command, "give either --token or --token-file")
				}
				if config.Token, _, err = a.FindToken(); err != nil {
					return err
				}
			}
			// REEVE_DATA may be set to reach a controller on the same host. The agent then keeps its data
			// in a subfolder.
			useSubfolder := options.dataDir == "" || !a.given("data") && daemon.HoldsController(options.dataDir)
			if config.Process, err = a.serverProcess(options); err != nil {
				return err
			}
			if useSubfolder {
				config.DataDir = filepath.Join(config.DataDir, "agent")
			}
			config.Providers = withProviderDefaults(config.Providers)
			err = daemon.RunAgent(config)
			if token, _ := auth.ParseToken(config.Token); errors.Is(err, errors.Unauthorized) &&
				config.Name == "" && token.Kind == auth.KindJoin && token.Agent == "" {
				return errors.Errorf("%v\nWith a token for a glob, an agent joins under its host's name unless --name or REEVE_NAME gives another.", err)
			}
			return err
		},
	}
	options.grace = agentGrace
	options.register(command, zapcore.InfoLevel)
	command.Flags().StringVar(&config.Token, "token", "", "the join `token`, from 'reeve agent token'")
	command.Flags().StringVar(&config.TokenDir, "token-dir", "", "a `folder` with a join token in ENVIRONMENT.token for each further environment")
	command.Flags().StringVar(&config.Name, "name", "", "the agent's `name` (default: the token's, or else the host name)")
	command.Flags().StringVar(&config.KeyFile, "seal-key-file", "", "the `file` with the key that seals what the agent keeps (default: agent.key in the data folder)")
	providerFlags(command, &config.Providers)
	bindEnvironment(command)
	return command
}

// serverOptions are the flags of every server.
type serverOptions struct {
	dataDir   string
	grace     time.Duration
	logLevel  string
	logFormat string
}

func (o *serverOptions) register(command *cobra.Command, level zapcore.Level) {
	flags := command.Flags()
	flags.StringVar(&o.dataDir, "data", "", "the data `folder` (default: ~/.local/share/reeve)")
	flags.DurationVar(&o.grace, "grace", cmp.Or(o.grace, 30*time.Second), "how long running actions may take to end after SIGINT or SIGTERM")
	flags.StringVar(&o.logLevel, "log-level", level.String(), "the lowest `level` to log: debug, info, warn or error")
	flags.StringVar(&o.logFormat, "log-format", "console", "the `format` of the log: console or json")
}

// serverProcess prepares this process to run a server: it sets up the logger and the signals, and removes
// from the environment what child processes must not inherit.
func (a *app) serverProcess(o serverOptions) (daemon.Process, error) {
	logger, err := newLogger(a.Stderr, o.logLevel, o.logFormat)
	if err != nil {
		return daemon.Process{}, err
	}
	if o.grace < 0 {
		return daemon.Process{}, errors.New("--grace is negative")
	}
	if o.dataDir == "" {
		if o.dataDir, err = session.DefaultDataDir(); err != nil {
			return daemon.Process{}, errors.Annotate(err, "pass --data")
		}
	}
	notifySocket := os.Getenv("NOTIFY_SOCKET")
	// Providers and commands inherit the environment. The first two variables hold secrets, and with the
	// third a child could report to systemd in this process's name.
	for _, name := range []string{"REEVE_TOKEN", "REEVE_DATABASE", "NOTIFY_SOCKET"} {
		if err := os.Unsetenv(name); err != nil {
			return daemon.Process{}, errors.Trace(err)
		}
	}
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	// The reader of the log may go first, as `tee` does on Ctrl-C. That must not cut a
	// graceful stop short. Unlike signal.Ignore, this is not passed on to children.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	return daemon.Process{
		DataDir: o.dataDir, Grace: o.grace, Signals: signals, Version: version(), Logger: logger, NotifySocket: notifySocket,
	}, nil
}

// bindEnvironment gives each flag that the command has so far a REEVE_* environment variable, which counts
// when the flag is not given.
func bindEnvironment(command *cobra.Command) {
	var flags []*pflag.Flag
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		flag.Usage += " [$" + environmentVariableOf(flag) + "]"
		flags = append(flags, flag)
	})
	command.PreRunE = func(*cobra.Command, []string) error {
		for _, flag := range flags {
			text := os.Getenv(environmentVariableOf(flag))
			if flag.Changed || text == "" {
				continue
			}
			values := []string{text}
			if flag.Value.Type() == "stringArray" {
				values = filepath.SplitList(text)
			}
			for _, value := range values {
				if err := flag.Value.Set(value); err != nil {
					return errors.Annotate(err, environmentVariableOf(flag))
				}
			}
		}
		return nil
	}
}

func environmentVariableOf(flag *pflag.Flag) string {
	return "REEVE_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
}
