package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/cli/terminal"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

func (a *app) planCommand() *cobra.Command {
	var destroy, detailed bool
	command := &cobra.Command{
		Use:   "plan [DIR]",
		Short: "Show what a release would change, and change nothing",
		Long: `Have the agents plan a release of the root module in DIR, and show what it
would change. It reads the resources whose inputs change and those that a check
found drifted, and says how old its oldest read of the rest is. --refresh reads all.
With that and no DIR, it plans the newest release again, and so shows only drift.

Exits 1 if the plan has an error or the policy refuses it, and otherwise 0. With
--detailed-exitcode it exits 2 if anything would change, be it only to undo drift,
or could not be planned.`,
		Example: `  reeve plan .
  reeve plan ./infra -e prod --out prod.plan && reeve apply prod.plan -e prod
  reeve plan ./infra -e prod --propose -m 'a second web server'
  reeve plan --checkpoint web@2 -e prod
  reeve plan --refresh
  reeve plan --destroy`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 && !destroy && (!a.refresh || len(a.variables) > 0) {
				return help.UsageError(command, "DIR is missing")
			}
			return help.CheckArgs(command, args)
		},
		RunE: a.connected(func(ctx context.Context, args []string) error {
			request := &adminv1.PlanReleaseRequest{Environment: a.Environment, Destroy: destroy, Refresh: a.refresh}
			switch {
			case a.checkpoint != "":
				var err error
				if request, _, err = a.fromCheckpoint(ctx); err != nil {
					return err
				}
			case destroy:
			case len(args) == 0:
				newest, err := a.newestRelease(ctx)
				if err != nil {
					return err
				}
				if newest == nil {
					return errors.Errorf("the environment %q has no release to plan again; name a DIR", a.Environment)
				}
				request.Rollback = newest.GetNumber()
			default:
				f, err := folder.Read(ctx, a.Session, args[0], a.variables)
				if err != nil {
					return err
				}
				a.Warn(f.Warnings)
				if err := f.Upload(ctx, a.Session); err != nil {
					return err
				}
				request.Configuration = f.Configuration
			}
			request.Selection = a.selection()
			return a.plan(ctx, request, detailed)
		}),
	}
	flags := command.Flags()
	a.outFlag(command)
	flags.BoolVar(&destroy, "destroy", false, "plan to destroy every resource; DIR is not read")
	flags.BoolVar(&detailed, "detailed-exitcode", false, "exit 2 if there are changes")
	flags.BoolVar(&a.refresh, "refresh", false, "read and plan every resource, not only those whose inputs change")
	a.variableFlags(command)
	a.selectionFlags(command)
	a.withJSON(command)
	a.checkpointFlag(command)
	command.MarkFlagsMutuallyExclusive("checkpoint", "destroy")
	return a.withPropose(command)
}

func (a *app) outFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.out, "out", "", "save the plan in this `file`, for apply")
}

// newestRelease returns nil if the environment has no release yet.
func (a *app) newestRelease(ctx context.Context) (*adminv1.Release, error) {
	page, err := a.Client.ListReleases(ctx, &adminv1.ListReleasesRequest{Environment: a.Environment, PageSize: 1})
	if err != nil || len(page.GetReleases()) == 0 {
		return nil, err
	}
	return page.GetReleases()[0], nil
}

// plan shows a plan, and saves it under --out or proposes it. With detailed, changes end the command with their exit code.
func (a *app) plan(ctx context.Context, request *adminv1.PlanReleaseRequest, detailed bool) error {
	planned, err := follow.Plan(ctx, a.Session, request)
	if err != nil {
		return err
	}
	plan := planned.GetPlan()
	if a.asJSON {
		err = render.JSON(a.Stdout, plan)
	} else {
		err = a.showPlan(a.Results, plan)
	}
	if err != nil {
		return err
	}
	if err := planError(plan); err != nil {
		return err
	}
	if err := a.showConsumers(ctx, a.Results, plan, &adminv1.StoredPlan{Ticket: planned.GetTicket()}); err != nil {
		return err
	}
	if a.out != "" {
		if err := savePlan(a.out, planned.GetTicket()); err != nil {
			return err
		}
		if err := denialError(plan); err != nil {
			return errors.Errorf("%v\nIt is saved, so that `%s` shows what the policy saw.", err, a.Suggest("show", a.out, "--json"))
		}
		if planned.GetRefusal() == "" {
			a.Say("\nThe plan is saved. To apply it:\n  %s", a.Suggest("apply", a.out))
		} else {
			a.Say("\nThe plan is saved, but cannot be applied now: %s.\nTo propose it:\n  %s", planned.GetRefusal(), a.Suggest("apply", a.out, "--propose"))
		}
	}
	if err := denialError(plan); err != nil {
		return err
	}
	if a.proposes {
		a.Say("")
		if err := a.propose(ctx, &adminv1.CreateProposalRequest{Ticket: planned.GetTicket()}); err != nil {
			return err
		}
	}
	if detailed && render.HasChanges(plan) {
		return session.ExitChanges
	}
	return nil
}

func (a *app) showPlan(to *terminal.Screen, plan *adminv1.Plan) error {
	fmt.Fprint(a.Stderr, render.Findings(plan.GetFindings()))
	return to.Paint(to.Palette.Plan(plan) + render.Plain(follow.JoinAdvice(a.Session, plan.GetAbsentAgents())))
}

func planError(plan *adminv1.Plan) error {
	if len(plan.GetErrors()) == 0 {
		return nil
	}
	return errors.Errorf("the plan cannot be applied:\n  %s", strings.ReplaceAll(strings.Join(plan.GetErrors(), "\n"), "\n", "\n  "))
}

func denialError(plan *adminv1.Plan) error {
	if len(plan.GetDenials()) == 0 {
		return nil
	}
	return errors.Errorf("the policy refuses this plan:\n  %s", strings.Join(plan.GetDenials(), "\n  "))
}

// A saved plan is one line that names its format, and then the controller's ticket.
const (
	planFormat  = "reeve plan "
	planVersion = "1"
)

func savePlan(path string, ticket []byte) error {
	err := atomicfile.Write(path, append([]byte(planFormat+planVersion+"\n"), ticket...))
	return errors.Annotate(err, "saving the plan")
}

func readPlan(path string) (ticket []byte, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.Annotate(err, "reading the plan")
	}
	rest, isPlan := bytes.CutPrefix(data, []byte(planFormat))
	version, ticket, _ := bytes.Cut(rest, []byte("\n"))
	switch {
	case !isPlan || len(ticket) == 0:
		return nil, errors.Errorf("%s is neither a folder nor a plan that `reeve plan --out` saved", path)
	case string(version) != planVersion:
		return nil, errors.Errorf("%s is a plan in the format %.20q, and this Reeve reads only %q; make a new plan", path, version, planVersion)
	}
	return ticket, nil
}
