package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
)

// withRelease adds the flags of a command that makes a release, and returns the command.
func (a *app) withRelease(command *cobra.Command) *cobra.Command {
	flags := command.Flags()
	flags.BoolVarP(&a.yes, "yes", "y", false, "make no plan and do not ask, and approve whatever the release itself changes")
	flags.StringVarP(&a.message, "message", "m", "", "why, for the record")
	return a.withFollow(command)
}

func (a *app) applyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "apply DIR_OR_FILE",
		Short: "Release a configuration or a saved plan, and follow it",
		Long: `Plan a release of the root module in DIR and ask, or take the plan that was saved
in FILE. Then release it, and follow the release until nothing can move. A plan
approves only what it showed; any other change of a durable object is held.

With --yes no plan is made. It first waits for another user's release that is
still deploying. It holds the destroys of durable objects if the release keeps
none of the last one's addresses, or leaves out a variable that the last one set.

Variables come from TF_VAR_*, terraform.tfvars, *.auto.tfvars, then --var and
--var-file in the order given. None carries over from an earlier release.

With --checkpoint, release that checkpoint's configuration instead. In its own
environment this is a rollback: it brings its variables, which only --var and
--var-file override. In another it is a promotion, and brings none.

Exits 0 if the release is deployed, 1 if it is refused, fails or is superseded,
and 3 if it waits for outside help, or anything is held or uncertain. Ctrl-C only
stops watching.`,
		Example: `  reeve apply .
  reeve apply ./infra -e prod --var-file prod.tfvars --yes
  reeve apply prod.plan -e prod
  reeve apply --checkpoint web@2 -e prod --var-file prod.tfvars`,
		Args: help.CheckArgs,
		RunE: a.connected(func(ctx context.Context, args []string) error {
			if a.checkpoint != "" {
				request, question, err := a.fromCheckpoint(ctx)
				if err != nil {
					return err
				}
				return a.release(ctx, request, question)
			}
			if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
				ticket, err := readPlan(args[0])
				if err != nil {
					return err
				}
				if len(a.variables) > 0 {
					return help.UsageError(a.command, "a saved plan has its variables; give --var and --var-file to plan")
				}
				if a.refresh {
					return help.UsageError(a.command, "a saved plan has done its reading; give --refresh to plan")
				}
				if a.selection() != nil {
					return help.UsageError(a.command, "a saved plan has its changes; give --target, --exclude and --replace to plan")
				}
				if a.proposes {
					return a.propose(ctx, &adminv1.CreateProposalRequest{Ticket: ticket})
				}
				return a.commitAndFollow(ctx, &adminv1.CreateReleaseRequest{Ticket: ticket})
			}
			f, err := folder.Read(ctx, a.Session, args[0], a.variables)
			if err != nil {
				return err
			}
			a.Warn(f.Warnings)
			if !a.yes && !a.proposes {
				if err := session.CanAsk(); err != nil {
					return err
				}
			}
			if err := f.Upload(ctx, a.Session); err != nil {
				return err
			}
			return a.release(ctx, &adminv1.PlanReleaseRequest{Configuration: f.Configuration},
				fmt.Sprintf("Release this to the environment %q?", a.Environment))
		}),
	}
	a.withPropose(a.withRelease(command))
	command.Flags().BoolVar(&a.refresh, "refresh", false, "read every resource and undo its drift, not only those whose inputs change")
	a.variableFlags(command)
	a.selectionFlags(command)
	a.checkpointFlag(command)
	return command
}

func (a *app) destroyCommand() *cobra.Command {
	return a.withTargets(a.withPropose(a.withRelease(&cobra.Command{
		Use:   "destroy",
		Short: "Destroy every resource of an environment",
		Long: `Release a configuration that declares nothing. It is planned, confirmed and followed
as apply does. The environment stays, with its history and its agents.

With --target or --exclude, destroy only a part, and keep the newest configuration.
The next full release of that makes the part again.`,
		Example: "  reeve destroy -e staging",
		RunE: a.connected(func(ctx context.Context, _ []string) error {
			what := "every resource"
			if a.selection() != nil {
				what = "these resources"
			}
			return a.release(ctx, &adminv1.PlanReleaseRequest{Destroy: true}, fmt.Sprintf("Destroy %s of the environment %q?", what, a.Environment))
		}),
	})))
}

// release shows a plan and asks the question, unless --yes was given. Then it commits the release and
// follows it. With --propose it only shows the plan, and stores it.
func (a *app) release(ctx context.Context, what *adminv1.PlanReleaseRequest, question string) error {
	if a.yes {
		return a.commitAndFollow(ctx, &adminv1.CreateReleaseRequest{
			Configuration: what.GetConfiguration(), Destroy: what.GetDestroy(), Rollback: what.GetRollback(), Checkpoint: what.GetCheckpoint(),
			Refresh: a.refresh, Selection: a.selection(), Yield: true,
		})
	}
	what.Environment, what.Refresh, what.Selection = a.Environment, a.refresh, a.selection()
	if a.proposes {
		return a.plan(ctx, what, false)
	}
	if err := session.CanAsk(); err != nil {
		return err
	}
	planned, err := follow.Plan(ctx, a.Session, what)
	if err != nil {
		return err
	}
	// The plan is part of the question, so it goes to standard error too.
	if err := a.showPlan(a.Progress, planned.GetPlan()); err != nil {
		return err
	}
	if err := cmp.Or(planError(planned.GetPlan()), denialError(planned.GetPlan())); err != nil {
		return err
	}
	if refusal := planned.GetRefusal(); refusal != "" {
		return errors.New(refusal)
	}
	if err := a.showConsumers(ctx, a.Progress, planned.GetPlan(), &adminv1.StoredPlan{Ticket: planned.GetTicket()}); err != nil {
		return err
	}
	if err := a.Confirm(ctx, question); err != nil {
		return err
	}
	return a.commitAndFollow(ctx, &adminv1.CreateReleaseRequest{Ticket: planned.GetTicket()})
}

func (a *app) commitAndFollow(ctx context.Context, request *adminv1.CreateReleaseRequest) error {
	request.Environment, request.Message = a.Environment, a.message
	s, err := a.commit(ctx, request)
	for request.GetYield() && errors.Is(err, errkind.Stale) {
		if err = a.awaitNewestRelease(ctx); err == nil {
			s, err = a.commit(ctx, request)
		}
	}
	if err != nil {
		return err
	}
	if a.noWait {
		return a.Printf("%s is committed.\n", s.Name)
	}
	return follow.Run(ctx, a.Session, s)
}

// awaitNewestRelease returns once the newest release is no longer deploying, and names it if it is.
func (a *app) awaitNewestRelease(ctx context.Context) error {
	newest, err := a.newestRelease(ctx)
	if err != nil || model.ReleaseStatus(newest.GetStatus()) != model.ReleaseDeploying {
		return err
	}
	a.Say("Waiting for release %d by %s, which is still deploying.", newest.GetNumber(), newest.GetAuthor())
	follow := &adminv1.FollowRequest{Environment: a.Environment, Subject: &adminv1.FollowRequest_Release{Release: newest.GetNumber()}}
	for _, err := range a.Client.Updates(ctx, follow) {
		if err != nil {
			return errors.Annotatef(err, "nothing was released: waiting for release %d", newest.GetNumber())
		}
	}
	return nil
}

// commit makes a release. It never repeats the call, since a call that seems to have failed may have made
// one.
func (a *app) commit(ctx context.Context, request *adminv1.CreateReleaseRequest) (follow.Subject, error) {
	started := time.Now()
	stop := follow.Check(ctx, a.Session, a.Environment)
	created, err := a.Client.CreateRelease(ctx, request)
	stop()
	if err != nil {
		if !errors.Is(err, client.ErrUnreachable) && (client.Temporary(err) || ctx.Err() != nil) {
			err = errors.Errorf("%v\nThe release may or may not have been made: see `%s`.", err, a.Suggest("status"))
		}
		return follow.Subject{}, err
	}
	fmt.Fprint(a.Stderr, render.Findings(created.GetFindings()))
	return follow.Subject{
		Name:    fmt.Sprintf("Release %d", created.GetRelease()),
		Started: started,
		Request: &adminv1.FollowRequest{
			Environment: a.Environment,
			Subject:     &adminv1.FollowRequest_Release{Release: created.GetRelease()},
			Cursor:      created.GetCursor(),
		},
	}, nil
}
