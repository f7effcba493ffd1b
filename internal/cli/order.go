package cli

import (
	"context"
	"fmt"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
)

const importBlocksAdvice = "To adopt many objects at once, release an import block for each."

func (a *app) resourceResolveCommand() *cobra.Command {
	var retry, yes, noWait bool
	var id string
	command := &cobra.Command{
		Use:   "resolve ADDRESS",
		Short: "Settle a create whose outcome is uncertain",
		Long: `A create that was cut off is never blindly repeated. Look whether it made
anything; "reeve resource show" has its arguments and its start. If it did, --import
adopts that; if not, --retry lets it run again. A --retry of several asks first.
` + importBlocksAdvice,
		Example: `  reeve resource resolve aws_instance.web --import i-0abc123
  reeve resource resolve aws_instance.web --retry`,
		Args: func(command *cobra.Command, args []string) error {
			if err := asInUse(command, args); err != nil {
				return err
			}
			if retry == command.Flag("import").Changed || !retry && id == "" {
				return usageError(command, errors.New("say how to settle it: either --import ID, or --retry if the create made nothing"))
			}
			return nil
		},
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			if !retry {
				request := a.request(model.RequestImport, args)
				request.ImportId = id
				return a.order(ctx, c, "The import", request, noWait)
			}
			request := a.request(model.RequestRetry, args)
			if !yes {
				if err := a.confirmRetries(ctx, c, request); err != nil {
					return err
				}
			}
			return a.order(ctx, c, "The retry", request, noWait)
		}),
	}
	command.Flags().BoolVar(&retry, "retry", false, "the create made nothing, so run it again")
	command.Flags().StringVar(&id, "import", "", "the create made the object with this `ID`, as its provider's import takes it")
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask, though --retry matches several")
	a.followFlags(command, &noWait)
	return command
}

// confirmRetries asks before several creates run again. Each that did make an object would make a second.
func (a *app) confirmRetries(ctx context.Context, c *client.Client, retry *adminv1.SubmitRequestRequest) error {
	uncertain, err := a.affected(ctx, c, retry, model.Uncertain)
	if err != nil || len(uncertain) < 2 {
		return err
	}
	details := make([]*adminv1.GetResourceResponse, len(uncertain))
	for i, r := range uncertain {
		if details[i], err = c.GetResource(ctx, &adminv1.GetResourceRequest{Environment: a.environment, Address: r.GetAddress()}); err != nil {
			return err
		}
	}
	a.say("%sEach of these %d creates that did make an object would make a second one.\n%s", render.Uncertain(details), len(details), importBlocksAdvice)
	return a.confirm(ctx, fmt.Sprintf("Run all %d again in the environment %q?", len(details), a.environment))
}

func (a *app) resourceUntaintCommand() *cobra.Command {
	var noWait bool
	command := &cobra.Command{
		Use:   "untaint ADDRESS",
		Short: "Keep an object whose create failed half way",
		Long: `An object whose create failed half way is tainted, and must be replaced. For a durable
one that is held. This keeps the object instead, and brings it to its declaration.`,
		Example: "  reeve resource untaint aws_dynamodb_table.orders",
		Args:    asInUse,
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			return a.order(ctx, c, "The request to untaint", a.request(model.RequestUntaint, args), noWait)
		}),
	}
	a.followFlags(command, &noWait)
	return command
}

func (a *app) resourceReplaceCommand() *cobra.Command {
	return a.confirmedOrder(&cobra.Command{
		Use:   "replace ADDRESS",
		Short: "Destroy a resource's object and create it again",
		Long: `Replace the object of one resource, though its arguments are as they were.
What depends on it follows its new values.`,
		Example: `  reeve resource replace 'aws_instance.web[0]'`,
	}, "The replacement", model.RequestReplace, func(resources []*adminv1.Resource) (warning, question string) {
		return "", fmt.Sprintf("Destroy the object of %s in the environment %q, and create it again?", resources[0].GetAddress(), a.environment)
	})
}

func (a *app) resourceForgetCommand() *cobra.Command {
	return a.confirmedOrder(&cobra.Command{
		Use:   "forget ADDRESS",
		Short: "Stop tracking a resource's objects, and destroy nothing",
		Long: `Drop the objects of a resource, a block or a module from the state. They go on
existing. A resource that is still declared will be created again; to let go of
one for good, release a removed block with destroy = false instead.`,
		Example: "  reeve resource forget aws_instance.old",
	}, "The request to forget", model.RequestForget, func(resources []*adminv1.Resource) (warning, question string) {
		for _, resource := range resources {
			if resource.GetDeclared() {
				warning += resource.GetAddress() + " is still declared, so it will be created again.\n"
			} else {
				warning += resource.GetAddress() + " is no longer declared, and will not be destroyed.\n"
			}
		}
		return warning, fmt.Sprintf("Stop tracking these objects in the environment %q?", a.environment)
	})
}

// confirmedOrder completes a command that asks before it submits a request. What is
// said goes by the resources that the address contains, of which there is at least one.
func (a *app) confirmedOrder(command *cobra.Command, name string, kind model.RequestKind, say func([]*adminv1.Resource) (warning, question string)) *cobra.Command {
	var yes, noWait bool
	command.Args = asInUse
	command.RunE = a.connected(func(ctx context.Context, c *client.Client, args []string) error {
		request := a.request(kind, args)
		resources, err := a.affected(ctx, c, request)
		if err != nil {
			return err
		}
		if len(resources) == 0 {
			return errors.Errorf("the environment %q has no resource %s", a.environment, args[0])
		}
		warning, question := say(resources)
		fmt.Fprint(a.stderr, warning)
		if !yes {
			if err := a.confirm(ctx, question); err != nil {
				return err
			}
		}
		return a.order(ctx, c, name, request, noWait)
	})
	command.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	a.followFlags(command, &noWait)
	return command
}
