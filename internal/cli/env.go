package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) envCommand() *cobra.Command {
	return help.Group("env", "Manage environments",
		a.envCreateCommand(), a.envListCommand(), a.envShowCommand(), a.envSetCommand(),
		a.envHaltCommand("halt", true, "Let what runs finish, and start nothing", "is halted: what runs will finish, and nothing starts"),
		a.envHaltCommand("resume", false, "End a halt; paused agents and resources stay paused", "is resumed"),
		a.envDestroyCommand())
}

// withEnvironmentArg is connected for a command whose argument, if given, takes the place of -e.
func (a *app) withEnvironmentArg(run func(context.Context, *client.Client) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if len(args) > 0 {
			if command.Flags().Changed("env") && a.Environment != args[0] {
				return help.UsageError(command, errors.Errorf("two environments are named: %q and %q", args[0], a.Environment))
			}
			a.Environment = args[0]
		}
		return a.connected(func(ctx context.Context, c *client.Client, _ []string) error { return run(ctx, c) })(command, args)
	}
}

func (a *app) envCreateCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "create NAME",
		Short:   "Make an empty environment",
		Example: "  reeve env create staging",
		RunE: a.withEnvironmentArg(func(ctx context.Context, c *client.Client) error {
			if _, err := c.CreateEnvironment(ctx, &adminv1.CreateEnvironmentRequest{Environment: a.Environment}); err != nil {
				return err
			}
			return a.Printf("The environment %q is created.\n", a.Environment)
		}),
	}
}

func (a *app) envListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List environments",
		Example: "  reeve env list",
		RunE: a.connected(func(ctx context.Context, c *client.Client, _ []string) error {
			return printList(a, c.Environments(ctx, &adminv1.ListEnvironmentsRequest{}), render.Environments)
		}),
	})
}

func (a *app) envShowCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "show [NAME]",
		Short:   "Show an environment with its settings",
		Example: "  reeve env show staging",
		RunE: a.withEnvironmentArg(func(ctx context.Context, c *client.Client) error {
			response, err := c.GetEnvironment(ctx, &adminv1.GetEnvironmentRequest{Environment: a.Environment})
			if err != nil {
				return err
			}
			return a.printMessage(response.GetEnvironment(), render.Environment(response.GetEnvironment()))
		}),
	})
}

func (a *app) envSetCommand() *cobra.Command {
	long := "Change settings, all or none of them. The settings, with their defaults:\n"
	defaults := model.DefaultSettings()
	for _, name := range slices.Sorted(maps.Keys(defaults)) {
		long += fmt.Sprintf("\n  %s=%s", name, defaults[name])
	}
	command := &cobra.Command{
		Use:     "set KEY=VALUE...",
		Short:   "Change an environment's settings",
		Long:    long,
		Example: "  reeve env set parallelism=20 -e staging",
	}
	command.RunE = a.connected(func(ctx context.Context, c *client.Client, args []string) error {
		request := &adminv1.UpdateEnvironmentRequest{Environment: a.Environment, Settings: map[string]string{}}
		for _, arg := range args {
			key, value, ok := strings.Cut(arg, "=")
			if !ok {
				return help.UsageError(command, errors.Errorf("%q is not KEY=VALUE", arg))
			}
			request.Settings[key] = value
		}
		response, err := c.UpdateEnvironment(ctx, request)
		if err != nil {
			return err
		}
		return a.Print(render.Environment(response.GetEnvironment()))
	})
	return command
}

func (a *app) envHaltCommand(verb string, halted bool, short, done string) *cobra.Command {
	return &cobra.Command{
		Use:     verb + " [NAME]",
		Short:   short,
		Example: fmt.Sprintf("  reeve env %s prod", verb),
		RunE: a.withEnvironmentArg(func(ctx context.Context, c *client.Client) error {
			if _, err := c.UpdateEnvironment(ctx, &adminv1.UpdateEnvironmentRequest{Environment: a.Environment, Halted: &halted}); err != nil {
				return err
			}
			return a.Printf("The environment %q %s.\n", a.Environment, done)
		}),
	}
}

func (a *app) envDestroyCommand() *cobra.Command {
	var options releaseOptions
	command := &cobra.Command{
		Use:   "destroy NAME",
		Short: "Destroy an environment's resources, then remove it",
		Long: `Destroy every resource of an environment, and then remove it with its history
and its agents' credentials. If a resource cannot be destroyed, the environment stays.`,
		Example: "  reeve env destroy staging",
		RunE: a.withEnvironmentArg(func(ctx context.Context, c *client.Client) error {
			// The controller refuses this too, but only after the resources are destroyed.
			if a.Environment == model.DefaultEnvironment {
				return errors.Errorf("the environment %q always exists; `%s` destroys its resources", a.Environment, a.Suggest("destroy"))
			}
			question := fmt.Sprintf("Destroy every resource of the environment %q, and remove it with its history?", a.Environment)
			if err := a.release(ctx, c, &adminv1.PlanReleaseRequest{Destroy: true}, options, question); err != nil {
				if errors.HasType[session.ExitCode](err) {
					a.Say("The environment %q is not removed.%s", a.Environment, a.haltAdvice(ctx, c))
				}
				return err
			}
			if _, err := c.DeleteEnvironment(ctx, &adminv1.DeleteEnvironmentRequest{Environment: a.Environment}); err != nil {
				return errors.Errorf("%v%s", err, a.haltAdvice(ctx, c))
			}
			return a.Printf("The environment %q is removed.\n", a.Environment)
		}),
	}
	command.Flags().BoolVarP(&options.yes, "yes", "y", false, "do not ask")
	return command
}

// haltAdvice says how to finish removing an environment that is halted, and is empty for any other. It
// does not simply advise a resume, since a halted environment's objects are often managed by something
// else by now.
func (a *app) haltAdvice(ctx context.Context, c *client.Client) string {
	response, err := c.GetEnvironment(ctx, &adminv1.GetEnvironmentRequest{Environment: a.Environment})
	if err != nil || !response.GetEnvironment().GetHalted() {
		return ""
	}
	for _, count := range response.GetEnvironment().GetProgress().GetCounts() {
		if count > 0 {
			return fmt.Sprintf("\nIt is halted, and resuming it destroys its objects. To keep them, as for a restored copy or an exported state,\n"+
				"run `%s` for each of its agents, and then this again.", a.Suggest("agent", "remove", "NAME", "--forget"))
		}
	}
	return fmt.Sprintf("\nIt has no objects left, but its offers and relations stay while it is halted. Run `%s`, and then this again.",
		a.Suggest("env", "resume"))
}
