package cli

import (
	"context"
	"encoding/json"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/help"
	"github.com/reeve/reeve/internal/cli/render"
)

func (a *app) showCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "show PLAN",
		Short: "Show a saved plan or a proposal's, also as OpenTofu's JSON",
		Long: `Show the plan in a file that "reeve plan --out" saved, or that of the proposal with
this number. The controller reads it, so name the environment that it is for.

--json prints it in the format of "tofu show -json", for conftest and other policy
tools. Sensitive values are masked there too.`,
		Example: `  reeve show prod.plan -e prod
  reeve show 7 -e prod --json | conftest test -`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 { // as for `tofu show`, which then shows the state
				return help.UsageError(command, "PLAN is missing; for the state, use `reeve status`, or `reeve resource show ADDRESS`")
			}
			return help.CheckArgs(command, args)
		},
		RunE: a.connected(func(ctx context.Context, args []string) error {
			stored, err := storedPlan(args[0])
			if err != nil {
				return err
			}
			shown, err := a.Client.ShowPlan(ctx, &adminv1.ShowPlanRequest{Environment: a.Environment, Plan: stored, TofuJson: a.asJSON})
			if err != nil {
				return err
			}
			if shown.GetOutdated() {
				a.Say("Note: this plan no longer holds, since the environment has moved on or its proposal is closed.")
			}
			if a.asJSON {
				return render.RawJSON(a.Stdout, json.RawMessage(shown.GetTofuJson()))
			}
			if err := a.showPlan(a.Results, shown.GetPlan()); err != nil || shown.GetOutdated() {
				return err
			}
			return a.showConsumers(ctx, a.Results, shown.GetPlan(), stored)
		}),
	}
	command.Flags().BoolVar(&a.asJSON, "json", false, "print it in OpenTofu's JSON format")
	return command
}

// storedPlan takes a number for a proposal's, unless there is a file of that name.
func storedPlan(name string) (*adminv1.StoredPlan, error) {
	if number, err := strconv.ParseInt(name, 10, 32); err == nil && number > 0 {
		if info, err := os.Stat(name); err != nil || info.IsDir() {
			return &adminv1.StoredPlan{Proposal: int32(number)}, nil
		}
	}
	ticket, err := readPlan(name)
	return &adminv1.StoredPlan{Ticket: ticket}, err
}
