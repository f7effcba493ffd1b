package render

import (
	"fmt"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Consumers shows what a plan would cause in other environments. It is empty if no value would reach one.
func (p Palette) Consumers(found *adminv1.PlanConsumersResponse) (text Painted) {
	for _, consumer := range found.GetConsumers() {
		plan := consumer.GetPlan()
		text += "\n" + p.style(bold, fmt.Sprintf("What would follow in the environment %q:", consumer.GetEnvironment())) + "\n\n" + p.Plan(plan)
		text += Plain(concat(plan.GetErrors(), func(failure string) string { return "It would fail there:\n" + indent("  ", failure) }))
		if countPlan(plan).Destroy > 0 {
			text += "A durable object would be held there, and not replaced or destroyed, until someone approves that.\n"
		}
	}
	if n := found.GetHidden(); n > 0 {
		text += Plain(fmt.Sprintf("\nNew values would also go to %s in which you may not plan.\n", counted(int(n), "environment")))
	}
	if n := found.GetForeign(); n > 0 {
		text += Plain(fmt.Sprintf("\nNew values would also go to %s with an offer's token, as on another controller.\n", counted(int(n), "consumer")))
	}
	return text
}
