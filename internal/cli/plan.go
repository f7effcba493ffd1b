package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/juju/errors"
	"github.com/spf13/cobra"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/folder"
	"github.com/reeve/reeve/internal/cli/follow"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/session"
	"github.com/reeve/reeve/internal/cli/terminal"
	"github.com/reeve/reeve/internal/language/vars"
	"github.com/reeve/reeve/internal/system/atomicfile"
)

type planOptions struct {
	variables        []vars.Flag
	out, checkpoint  string
	refresh, destroy bool
	detailed         bool
}

func (a *app) planCommand() *cobra.Command {
	var o planOptions
	command := &cobra.Command{
		Use:   "plan [DIR]",
		Short: "Show what a release would change, and change nothing",
		Long: `Have the agents plan a release of the root module in DIR, and show what it
would change. It reads the resources whose inputs change and those that a check
found drifted, and says how old its oldest read of the rest is. --refresh reads all.
With that and no DIR, it plans the newest release again, and so shows only drift.

Exits 1 if the plan has an error, and otherwise 0. With --detailed-exitcode it
exits 2 if anything would change, be it only to undo drift, or could not be planned.`,
		Example: `  reeve plan .
  reeve plan ./infra -e prod --out prod.plan && reeve apply prod.plan -e prod
  reeve plan --checkpoint web@2 -e prod
  reeve plan --refresh
  reeve plan --destroy`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 && !o.destroy && (!o.refresh || len(o.variables) > 0) {
				return help.UsageError(command, errors.New("DIR is missing"))
			}
			return help.CheckArgs(command, args)
		},
		RunE: a.connected(func(ctx context.Context, c *client.Client, args []string) error {
			request := &adminv1.PlanReleaseRequest{Environment: a.Environment, Destroy: o.destroy, Refresh: o.refresh}
			switch {
			case o.checkpoint != "":
				var err error
				if request, _, err = a.fromCheckpoint(ctx, c, o.checkpoint, o.variables); err != nil {
					return err
				}
				request.Refresh = o.refresh
			case o.destroy:
			case len(args) == 0:
				newest, err := a.newestRelease(ctx, c)
				if err != nil {
					return err
				}
				if newest == nil {
					return errors.Errorf("the environment %q has no release to plan again; name a DIR", a.Environment)
				}
				request.Rollback = newest.GetNumber()
			default:
				f, err := folder.Read(ctx, a.Session, args[0], o.variables)
				if err != nil {
					return err
				}
				a.Warn(f.Warnings)
				if err := f.Upload(ctx, c, a.Environment); err != nil {
					return err
				}
				request.Configuration = f.Configuration
			}
			return a.plan(ctx, c, request, o)
		}),
	}
	flags := command.Flags()
	outFlag(command, &o.out)
	flags.BoolVar(&o.destroy, "destroy", false, "plan to destroy every resource; DIR is not read")
	flags.BoolVar(&o.detailed, "detailed-exitcode", false, "exit 2 if there are changes")
	flags.BoolVar(&o.refresh, "refresh", false, "read and plan every resource, not only those whose inputs change")
	variableFlags(command, &o.variables)
	a.withJSON(command)
	checkpointFlag(command, &o.checkpoint)
	command.MarkFlagsMutuallyExclusive("checkpoint", "destroy")
	return command
}

func outFlag(command *cobra.Command, file *string) {
	command.Flags().StringVar(file, "out", "", "save the plan in this `file`, for apply")
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		if command.Flag("out").Changed && *file == "" {
			return help.UsageError(command, errors.New("--out is empty"))
		}
		return nil
	}
}

// newestRelease returns nil if the environment has no release yet.
func (a *app) newestRelease(ctx context.Context, c *client.Client) (*adminv1.Release, error) {
	page, err := c.ListReleases(ctx, &adminv1.ListReleasesRequest{Environment: a.Environment, PageSize: 1})
	if err != nil || len(page.GetReleases()) == 0 {
		return nil, err
	}
	return page.GetReleases()[0], nil
}

func (a *app) plan(ctx context.Context, c *client.Client, request *adminv1.PlanReleaseRequest, o planOptions) error {
	planned, err := follow.Plan(ctx, a.Session, c, request)
	if err != nil {
		return err
	}
	plan := planned.GetPlan()
	if a.asJSON {
		err = render.PlanJSON(a.Stdout, plan)
	} else {
		err = a.showPlan(a.Results, plan)
	}
	if err != nil {
		return err
	}
	if err := planError(plan); err != nil {
		return err
	}
	if o.out != "" {
		if err := savePlan(o.out, planned.GetTicket()); err != nil {
			return err
		}
		a.Say("\nThe plan is saved. To apply it:\n  %s", a.Suggest("apply", o.out))
	}
	if o.detailed && render.HasChanges(plan) {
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
