package cli

import (
	"context"
	"fmt"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/model"
)

func (a *app) resourceResolveCommand() *cobra.Command {
	var retry bool
	var id string
	command := &cobra.Command{
		Use:   "resolve ADDRESS",
		Short: "Settle a create whose outcome is uncertain",
		Long: `A create that was cut off is never blindly repeated. Look whether it made
anything; "reeve resource show" has its arguments and its start. If it did, --import
adopts that; if not, --retry lets it run again. A --retry of several asks first.
` + follow.ImportBlocksAdvice,
		Example: `  reeve resource resolve aws_instance.web --import i-0abc123
  reeve resource resolve aws_instance.web --retry`,
		Args: func(command *cobra.Command, args []string) error {
			if err := help.CheckArgs(command, args); err != nil {
				return err
			}
			if retry == command.Flags().Changed("import") || !retry && id == "" {
				return help.UsageError(command, "say how to settle it: either --import ID, or --retry if the create made nothing")
			}
			return nil
		},
		RunE: a.connected(func(ctx context.Context, args []string) error {
			if !retry {
				request := a.newRequest(model.RequestImport, args)
				request.ImportId = id
				return a.submitAndFollow(ctx, "The import", request)
			}
			request := a.newRequest(model.RequestRetry, args)
			if !a.yes {
				if err := a.confirmRetries(ctx, request); err != nil {
					return err
				}
			}
			return a.submitAndFollow(ctx, "The retry", request)
		}),
	}
	command.Flags().BoolVar(&retry, "retry", false, "the create made nothing, so run it again")
	command.Flags().StringVar(&id, "import", "", "the create made the object with this `ID`, as its provider's import takes it")
	command.Flags().BoolVarP(&a.yes, "yes", "y", false, "do not ask, though --retry matches several")
	return a.withPropose(a.withFollow(command))
}

// confirmRetries asks before several uncertain creates run again, since each that did make an object would
// make a second one.
func (a *app) confirmRetries(ctx context.Context, retry *adminv1.SubmitRequestRequest) error {
	uncertain, err := a.affectedResources(ctx, retry, model.Uncertain)
	if err != nil || len(uncertain) < 2 {
		return err
	}
	details := make([]*adminv1.GetResourceResponse, len(uncertain))
	for i, r := range uncertain {
		if details[i], err = a.Client.GetResource(ctx, &adminv1.GetResourceRequest{Environment: a.Environment, Address: r.GetAddress()}); err != nil {
			return err
		}
	}
	a.Say("%sEach of these %d creates that did make an object would make a second one.\n%s", render.Uncertain(details), len(details), follow.ImportBlocksAdvice)
	return a.Confirm(ctx, fmt.Sprintf("Run all %d again in the environment %q?", len(details), a.Environment))
}

func (a *app) resourceUntaintCommand() *cobra.Command {
	return a.withPropose(a.withFollow(&cobra.Command{
		Use:   "untaint ADDRESS",
		Short: "Keep an object whose create failed half way",
		Long: `An object whose create failed half way is tainted, and must be replaced. For a durable
one that is held. This keeps the object instead, and brings it to its declaration.`,
		Example: "  reeve resource untaint aws_dynamodb_table.orders",
		RunE: a.connected(func(ctx context.Context, args []string) error {
			return a.submitAndFollow(ctx, "The request to untaint", a.newRequest(model.RequestUntaint, args))
		}),
	}))
}

func (a *app) resourceReplaceCommand() *cobra.Command {
	return a.withConfirmation(&cobra.Command{
		Use:   "replace ADDRESS",
		Short: "Destroy a resource's object and create it again",
		Long: `Replace the object of one resource, though its arguments are as they were.
What depends on it follows its new values.`,
		Example: `  reeve resource replace 'aws_instance.web[0]'`,
	}, "The replacement", model.RequestReplace, func(resources []*adminv1.Resource) (warning, question string) {
		return "", fmt.Sprintf("Destroy the object of %s in the environment %q, and create it again?", resources[0].GetAddress(), a.Environment)
	})
}

func (a *app) resourceMoveCommand() *cobra.Command {
	return a.withPropose(&cobra.Command{
		Use:   "move FROM TO",
		Short: "Give objects another address, and change none",
		Long: `Move the objects of a resource, a block or a module, as "tofu state mv" does.
Nothing is done at either address until the next release, which should declare
the new one. A moved block does the same within a release, and is reviewed with it.`,
		Example: `  reeve resource move aws_instance.web 'module.web.aws_instance.this[0]'
  reeve resource move module.db module.orders_db`,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			move := &adminv1.MoveResourcesRequest{Environment: a.Environment, From: args[0], To: args[1]}
			if a.proposes {
				return a.propose(ctx, &adminv1.CreateProposalRequest{Move: move})
			}
			response, err := a.Client.MoveResources(ctx, move)
			if err != nil {
				return err
			}
			return a.Printf("Moved: %d. Now release a configuration that declares %s.\n", response.GetMoved(), args[1])
		}),
	})
}

func (a *app) resourceForgetCommand() *cobra.Command {
	return a.withConfirmation(&cobra.Command{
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
		return warning, fmt.Sprintf("Stop tracking these objects in the environment %q?", a.Environment)
	})
}

// withConfirmation makes a command ask before it submits a request, and returns the command. say words the
// question, given the one or more resources within the address.
func (a *app) withConfirmation(command *cobra.Command, name string, kind model.RequestKind, say func([]*adminv1.Resource) (warning, question string)) *cobra.Command {
	command.RunE = a.connected(func(ctx context.Context, args []string) error {
		request := a.newRequest(kind, args)
		if a.proposes {
			return a.submitAndFollow(ctx, name, request)
		}
		resources, err := a.affectedResources(ctx, request)
		if err != nil {
			return err
		}
		if len(resources) == 0 {
			return errors.Errorf("the environment %q has no resource %s", a.Environment, args[0])
		}
		warning, question := say(resources)
		fmt.Fprint(a.Stderr, warning)
		if !a.yes {
			if err := a.Confirm(ctx, question); err != nil {
				return err
			}
		}
		return a.submitAndFollow(ctx, name, request)
	})
	command.Flags().BoolVarP(&a.yes, "yes", "y", false, "do not ask")
	return a.withPropose(a.withFollow(command))
}
