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
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) envCommand() *cobra.Command {
	return group("env", "Manage environments",
		a.envCreateCommand(), a.envListCommand(), a.envShowCommand(), a.envSetCommand(),
		a.envHaltCommand("halt", true, "Let what runs finish, and start nothing", "is halted: what runs will finish, and nothing starts"),
		a.envHaltCommand("resume", false, "End a halt; paused agents and resources stay paused", "is resumed"),
		a.envDestroyCommand())
}

// named makes the body of a command whose argument, if given, stands for -e.
func (a *app) named(run func(context.Context, *client.Client) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if len(args) > 0 {
			if command.Flags().Changed("env") && a.environment != args[0] {
				return usageError(command, errors.Errorf("two environments are named: %q and %q", args[0], a.environment))
			}
			a.environment = args[0]
		}
		return a.connected(func(ctx context.Context, c *client.Client, _ []string) error { return run(ctx, c) })(command, args)
	}
}

func (a *app) envCreateCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "create NAME",
		Short:   "Make an empty environment",
		Example: "  reeve env create staging",
		Args:    asInUse,
		RunE: a.named(func(ctx context.Context, c *client.Client) error {
			if _, err := c.CreateEnvironment(ctx, &adminv1.CreateEnvironmentRequest{Environment: a.environment}); err != nil {
				return err
			}
			return a.print(fmt.Sprintf("The environment %q is created.\n", a.environment))
		}),
	}
}

func (a *app) envListCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "list",
		Short:   "List environments",
		Example: "  reeve env list",
		Args:    asInUse,
		RunE: a.connected(func(ctx context.Context, c *client.Client, _ []string) error {
			return printList(a, c.Environments(ctx, &adminv1.ListEnvironmentsRequest{}), 0, asJSON, render.Environments)
		}),
	}
	jsonFlag(command, &asJSON)
	return command
}

func (a *app) envShowCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "show [NAME]",
		Short:   "Show an environment with its settings",
		Example: "  reeve env show staging",
		Args:    asInUse,
		RunE: a.named(func(ctx context.Context, c *client.Client) error {
			response, err := c.GetEnvironment(ctx, &adminv1.GetEnvironmentRequest{Environment: a.environment})
			if err != nil {
				return err
			}
			if asJSON {
				return render.JSON(a.stdout, response.GetEnvironment())
			}
			return a.print(render.Environment(response.GetEnvironment()))
		}),
	}
	jsonFlag(command, &asJSON)
	return command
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
		Args:    asInUse,
	}
	command.RunE = a.connected(func(ctx context.Context, c *client.Client, args []string) error {
		request := &adminv1.UpdateEnvironmentRequest{Environment: a.environment, Settings: map[string]string{}}
		for _, arg := range args {
			key, value, ok := strings.Cut(arg, "=")
			if !ok {
				return usageError(command, errors.Errorf("%q is not KEY=VALUE", arg))
			}
			request.Settings[key] = value
		}
		response, err := c.UpdateEnvironment(ctx, request)
		if err != nil {
			return err
		}
		return a.print(render.Environment(response.GetEnvironment()))
	})
	return command
}

func (a *app) envHaltCommand(verb string, halted bool, short, done string) *cobra.Command {
	return &cobra.Command{
		Use:     verb + " [NAME]",
		Short:   short,
		Example: fmt.Sprintf("  reeve env %s prod", verb),
		Args:    asInUse,
		RunE: a.named(func(ctx context.Context, c *client.Client) error {
			if _, err := c.UpdateEnvironment(ctx, &adminv1.UpdateEnvironmentRequest{Environment: a.environment, Halted: &halted}); err != nil {
				return err
			}
			return a.print(fmt.Sprintf("The environment %q %s.\n", a.environment, done))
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
		Args:    asInUse,
		RunE: a.named(func(ctx context.Context, c *client.Client) error {
			// Refused here, because the controller would refuse only once the resources are gone.
			if a.environment == model.DefaultEnvironment {
				return errors.Errorf("the environment %q always exists; `%s` destroys its resources", a.environment, a.suggest("destroy"))
			}
			question := fmt.Sprintf("Destroy every resource of the environment %q, and remove it with its history?", a.environment)
			if err := a.release(ctx, c, &adminv1.PlanReleaseRequest{Destroy: true}, options, question); err != nil {
				if errors.HasType[exitCode](err) {
					a.say("The environment %q is not removed.%s", a.environment, a.haltAdvice(ctx, c))
				}
				return err
			}
			if _, err := c.DeleteEnvironment(ctx, &adminv1.DeleteEnvironmentRequest{Environment: a.environment}); err != nil {
				return errors.Errorf("%v%s", err, a.haltAdvice(ctx, c))
			}
			return a.print(fmt.Sprintf("The environment %q is removed.\n", a.environment))
		}),
	}
	command.Flags().BoolVarP(&options.yes, "yes", "y", false, "do not ask")
	return command
}

// haltAdvice says how to go on removing an environment, if it is a halt that stands in the
// way. One is often halted because something else now manages its objects.
func (a *app) haltAdvice(ctx context.Context, c *client.Client) string {
	response, err := c.GetEnvironment(ctx, &adminv1.GetEnvironmentRequest{Environment: a.environment})
	if err != nil || !response.GetEnvironment().GetHalted() {
		return ""
	}
	for _, count := range response.GetEnvironment().GetProgress().GetCounts() {
		if count > 0 {
			return fmt.Sprintf("\nIt is halted, and resuming it destroys its objects. To keep them, as for a restored copy or an exported state,\n"+
				"run `%s` for each of its agents, and then this again.", a.suggest("agent", "remove", "NAME", "--forget"))
		}
	}
	return fmt.Sprintf("\nIt has no objects left, but its offers and relations stay while it is halted. Run `%s`, and then this again.",
		a.suggest("env", "resume"))
}
