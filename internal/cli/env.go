package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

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

// takeEnvironmentArg is the PreRunE of a command whose argument, if given, takes the place of -e.
func (a *app) takeEnvironmentArg(command *cobra.Command, args []string) error {
	name := cmp.Or(optional(args, 0), a.Environment)
	if a.given("env") && name != a.Environment {
		return help.UsageError(command, "two environments are named: %q and %q", name, a.Environment)
	}
	a.Environment = name
	return nil
}

func (a *app) envCreateCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "create NAME",
		Short:   "Make an empty environment",
		Example: "  reeve env create staging",
		PreRunE: a.takeEnvironmentArg,
		RunE: a.printing(func(ctx context.Context, _ []string) (string, error) {
			_, err := a.Client.CreateEnvironment(ctx, &adminv1.CreateEnvironmentRequest{Environment: a.Environment})
			return fmt.Sprintf("The environment %q is created.\n", a.Environment), err
		}),
	}
}

func (a *app) envListCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "list",
		Short:   "List environments",
		Example: "  reeve env list",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			return printList(a, a.Client.Environments(ctx, &adminv1.ListEnvironmentsRequest{}), render.Environments)
		}),
	})
}

func (a *app) envShowCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "show [NAME]",
		Short:   "Show an environment with its settings",
		Example: "  reeve env show staging",
		PreRunE: a.takeEnvironmentArg,
		RunE: showing(a, render.Environment, func(ctx context.Context, _ []string) (*adminv1.Environment, error) {
			response, err := a.Client.GetEnvironment(ctx, &adminv1.GetEnvironmentRequest{Environment: a.Environment})
			return response.GetEnvironment(), err
		}),
	})
}

func (a *app) envSetCommand() *cobra.Command {
	long := "Change settings, all or none of them. The settings, with their defaults:\n"
	defaults := model.DefaultSettings()
	for _, name := range slices.Sorted(maps.Keys(defaults)) {
		long += fmt.Sprintf("\n  %s=%s", name, defaults[name])
	}
	return a.withPropose(&cobra.Command{
		Use:     "set KEY=VALUE...",
		Short:   "Change an environment's settings",
		Long:    long,
		Example: "  reeve env set parallelism=20 -e staging",
		RunE: a.printing(func(ctx context.Context, args []string) (string, error) {
			request := &adminv1.UpdateEnvironmentRequest{Environment: a.Environment, Settings: map[string]string{}}
			for _, arg := range args {
				key, value, ok := strings.Cut(arg, "=")
				if !ok {
					return "", help.UsageError(a.command, "%q is not KEY=VALUE", arg)
				}
				request.Settings[key] = value
			}
			if a.proposes {
				return "", a.propose(ctx, &adminv1.CreateProposalRequest{Settings: request.GetSettings()})
			}
			response, err := a.Client.UpdateEnvironment(ctx, request)
			return render.Environment(response.GetEnvironment()), err
		}),
	})
}

func (a *app) envHaltCommand(verb string, halted bool, short, done string) *cobra.Command {
	return &cobra.Command{
		Use:     verb + " [NAME]",
		Short:   short,
		Example: fmt.Sprintf("  reeve env %s prod", verb),
		PreRunE: a.takeEnvironmentArg,
		RunE: a.printing(func(ctx context.Context, _ []string) (string, error) {
			_, err := a.Client.UpdateEnvironment(ctx, &adminv1.UpdateEnvironmentRequest{Environment: a.Environment, Halted: &halted})
			return fmt.Sprintf("The environment %q %s.\n", a.Environment, done), err
		}),
	}
}

func (a *app) envDestroyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "destroy NAME",
		Short: "Destroy an environment's resources, then remove it",
		Long: `Destroy every resource of an environment, and then remove it with its history
and its agents' credentials. If a resource cannot be destroyed, the environment stays.`,
		Example: "  reeve env destroy staging",
		PreRunE: a.takeEnvironmentArg,
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			// The controller refuses this too, but only after the resources are destroyed.
			if a.Environment == model.DefaultEnvironment {
				return errors.Errorf("the environment %q always exists; `%s` destroys its resources", a.Environment, a.Suggest("destroy"))
			}
			question := fmt.Sprintf("Destroy every resource of the environment %q, and remove it with its history?", a.Environment)
			if err := a.release(ctx, &adminv1.PlanReleaseRequest{Destroy: true}, question); err != nil {
				if errors.HasType[session.ExitCode](err) {
					a.Say("The environment %q is not removed.%s", a.Environment, a.haltAdvice(ctx))
				}
				return err
			}
			if _, err := a.Client.DeleteEnvironment(ctx, &adminv1.DeleteEnvironmentRequest{Environment: a.Environment}); err != nil {
				return errors.Errorf("%v%s", err, a.haltAdvice(ctx))
			}
			return a.Printf("The environment %q is removed.\n", a.Environment)
		}),
	}
	command.Flags().BoolVarP(&a.yes, "yes", "y", false, "do not ask")
	return command
}

// haltAdvice says how to finish removing an environment that is halted, and is empty for any other. It
// does not simply advise a resume, since a halted environment's objects are often managed by something
// else by now.
func (a *app) haltAdvice(ctx context.Context) string {
	response, err := a.Client.GetEnvironment(ctx, &adminv1.GetEnvironmentRequest{Environment: a.Environment})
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
