package console

import (
	"slices"
	"strings"

	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/agentdb"
)

type agentsPage struct {
	listing.Page[agentdb.Agent]
	All, Absent, Paused int
}

func (v *visit) agents() (agentsPage, error) {
	v.Title = "Agents"
	status, err := v.service.Inspect.GetStatus(v.ctx, v.caller, v.Env.Name)
	if err != nil {
		return agentsPage{}, err
	}
	all := named(status.Environments[0].Agents)
	paused := slices.DeleteFunc(slices.Clone(all), func(a agentdb.Agent) bool { return !a.Paused })
	page := agentsPage{All: len(all), Absent: len(absent(all)), Paused: len(paused)}
	switch v.get("show") {
	case "absent":
		all = absent(all)
	case "paused":
		all = paused
	}
	text, after := v.get("q"), v.get("cursor")
	all = slices.DeleteFunc(all, func(a agentdb.Agent) bool {
		return a.Name <= after || !strings.Contains(a.Name+"\n"+a.Hostname+"\n"+a.Labels.String(), text)
	})
	var more int
	page.Items, more = first(all, pageSize)
	if more > 0 {
		page.Next = page.Items[pageSize-1].Name
	}
	return page, nil
}
