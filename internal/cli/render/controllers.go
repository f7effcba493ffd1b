package render

import (
	"fmt"
	"strings"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Controllers is a table of controllers, each with the first of its environments.
func Controllers(controllers []*adminv1.Controller) string {
	const named = 5
	return table("ID HOST ADDRESS STATE VERSION ENVIRONMENTS", controllers, func(c *adminv1.Controller) []string {
		addresses, all := c.GetAddresses(), c.GetEnvironments()
		owned := strings.Join(all[:min(len(all), named)], ", ")
		if len(all) > named {
			owned += fmt.Sprintf(" and %d more", len(all)-named)
		}
		return []string{c.GetId(), c.GetHostname(), strings.Join(addresses[:min(len(addresses), 1)], ""), c.GetState(), c.GetVersion(), owned}
	})
}
