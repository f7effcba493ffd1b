package facade

import (
	"github.com/reeve/reeve/facade/internal/admin"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/service/deploy"
)

// PlanMessage returns a plan as the API's clients get it, for a worker that shows it as they do.
func PlanMessage(plan deploy.Plan) *adminv1.Plan { return admin.PlanMessage(plan) }
