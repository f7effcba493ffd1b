package cli

import (
	"context"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/terminal"
)

// showConsumers shows what would follow in other environments from a stored plan that still holds. The plan
// stands without that, so a failure to find it out is only a warning.
func (a *app) showConsumers(ctx context.Context, to *terminal.Screen, plan *adminv1.Plan, stored *adminv1.StoredPlan) error {
	if !plan.GetChangesOffers() || len(plan.GetErrors()) > 0 || a.asJSON {
		return nil
	}
	found, err := a.Client.PlanConsumers(ctx, &adminv1.PlanConsumersRequest{Environment: a.Environment, Plan: stored})
	if err != nil {
		a.Warn([]string{"what would follow in the consumers of its offers is not known: " + err.Error()})
		return ctx.Err()
	}
	return to.Paint(to.Palette.Consumers(found))
}
