package console

import (
	"fmt"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/inspect"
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
		return a.Name <= after || !listing.Mentions(a.Name+"\n"+a.Hostname+"\n"+a.Labels.String(), text)
	})
	var more int
	page.Items, more = first(all, pageSize)
	if more > 0 {
		page.Next = page.Items[pageSize-1].Name
	}
	return page, nil
}

type agentPage struct {
	agentdb.Agent
	Counts  map[model.Status]int // of its resources
	Workers []workerRow
}

func (v *visit) agent() (page agentPage, err error) {
	name := v.get("name")
	status, err := v.service.Inspect.GetStatus(v.ctx, v.caller, v.Env.Name)
	if err != nil {
		return page, err
	}
	all := named(status.Environments[0].Agents)
	i := slices.IndexFunc(all, func(a agentdb.Agent) bool { return a.Name == name })
	if i < 0 {
		return page, errors.NewNotFound(nil, fmt.Sprintf("the environment %s has no agent %q", v.Env.Name, name))
	}
	v.Title, page.Agent = "Agent "+name, all[i]
	resources, err := v.service.Inspect.ListResources(v.ctx, v.caller, v.Env.Name, inspect.ResourceFilter{Agent: name, WithCounts: true}, listing.Paging{Size: 1})
	if page.Counts = resources.Counts; err != nil || !page.Connected {
		return page, err
	}
	workers, err := v.service.Operate.ListAgentWorkers(v.ctx, v.caller, v.Env.Name, name)
	page.Workers = tree(workers)
	for i, row := range page.Workers {
		page.Workers[i].Name = strings.TrimPrefix(row.Name, "env/"+v.Env.Name+"/agent/"+name+"/")
	}
	return page, err
}
