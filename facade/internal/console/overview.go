package console

import (
	"cmp"
	"slices"

	"github.com/reeve/reeve/facade/internal/console/graph"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/agentdb"
	"github.com/reeve/reeve/state/releasedb"
	"github.com/reeve/reeve/state/resourcedb"
	"github.com/reeve/reeve/state/sourcedb"
	"github.com/reeve/reeve/state/webhookdb"
)

func inTrouble(counts map[model.Status]int) (sum int) {
	for _, status := range rootCauses {
		sum += counts[status]
	}
	return sum
}

func named(agents []agentdb.Agent) []agentdb.Agent {
	return slices.DeleteFunc(slices.Clone(agents), func(agent agentdb.Agent) bool { return agent.Name == "" })
}

func absent(agents []agentdb.Agent) []agentdb.Agent {
	return slices.DeleteFunc(named(agents), func(agent agentdb.Agent) bool { return agent.Connected })
}

// What the overview shows at most.
const (
	maxCauses    = 6
	maxAgents    = 5
	maxRunning   = 6
	maxReleases  = 3
	maxProposals = 3
	maxChanges   = 4
	tailLines    = 6
	maxInputs    = 6
	// changesAmong is how many of the newest actions are searched for changes.
	changesAmong = 300
)

type overviewPage struct {
	Causes     []cause
	MoreCauses int
	Stuck      int             // resources that only wait for those
	Agents     []agentdb.Agent // that are absent or paused
	MoreAgents int
	Relations  []relation          // that are not joined
	Webhooks   []webhookdb.Webhook // that fail
	Source     *sourcedb.Summary   // if it fails
	Proposals  []deploy.Proposal   // that are open
	Freezes    []deploy.Freeze     // that hold
	Running    []resourcedb.Action
	Releases   []releasedb.ReleaseSummary
	Inputs     []inputChange // of the newest release
	MoreInputs int
	Changes    []change
}

// change stands for all the actions that made the same change to one block for the same cause. It holds
// the newest of them.
type change struct {
	resourcedb.Action
	Others  int
	Pattern string // selects the block
	// More says that there may be others still, among the actions that were not searched.
	More bool
}

// cause is a resource that is a root cause. It stands for all instances of its block that have the same
// status.
type cause struct {
	resourcedb.Summary
	Others  int
	Pattern string             // selects the block
	Last    *resourcedb.Action // with the tail of its log
}

func (v *visit) overview() (page overviewPage, err error) {
	v.Title = "Overview"
	name, counts := v.Env.Name, v.Env.Progress.Counts
	page.Stuck = counts[model.Skipped] + counts[model.Blocked]
	if page.Causes, page.MoreCauses, err = v.causes(); err != nil {
		return page, err
	}
	if page.Relations, err = v.brokenRelations(); err != nil {
		return page, err
	}
	status, err := v.service.Inspect.GetStatus(v.ctx, v.caller, name)
	if err != nil {
		return page, err
	}
	v.fault, page.Webhooks = status.Environments[0].Fault, status.Environments[0].FailingWebhooks
	if source := status.Environments[0].Source; source != nil && source.Error != "" {
		page.Source = source
	}
	agents := slices.DeleteFunc(named(status.Environments[0].Agents), func(a agentdb.Agent) bool { return a.Connected && !a.Paused })
	page.Agents, page.MoreAgents = first(agents, maxAgents)

	if counts[model.Deploying] > 0 {
		// The oldest come first: what hangs is among them.
		running, err := v.listActions(inspect.ActionFilter{Status: model.Deploying}, listing.Paging{Size: maxRunning, Sort: "started"})
		if err != nil {
			return page, err
		}
		if err := v.addOpenLogs(running.Items); err != nil {
			return page, err
		}
		for _, action := range running.Items {
			action.Logs = last(action.Logs, 1)
			page.Running = append(page.Running, action)
		}
	}
	proposals, err := v.service.Deploy.ListProposals(v.ctx, v.caller, name, model.ProposalOpen, listing.Paging{Size: maxProposals})
	if err != nil {
		return page, err
	}
	page.Proposals = proposals.Items
	if page.Freezes, err = v.freezes(); err != nil {
		return page, err
	}
	releases, err := v.service.Inspect.ListReleases(v.ctx, v.caller, name, releasedb.ReleaseQuery{}, listing.Paging{Size: maxReleases})
	if err != nil {
		return page, err
	}
	page.Releases = releases.Items
	inputs, err := v.inputsOf(v.Env.LastRelease)
	if err != nil {
		return page, err
	}
	page.Inputs, page.MoreInputs = first(inputs, maxInputs)
	newest, err := v.listActions(inspect.ActionFilter{}, listing.Paging{Size: changesAmong})
	page.Changes = foldChanges(newest.Items, newest.Next != "")
	return page, err
}

func foldChanges(newest []resourcedb.Action, more bool) (changes []change) {
	for _, a := range newest {
		if cmp.Or(a.Change, model.Unchanged) == model.Unchanged {
			continue
		}
		pattern := graph.Pattern(a.Address)
		if i := slices.IndexFunc(changes, func(c change) bool {
			return c.Pattern == pattern && c.Change == a.Change && c.Cause == a.Cause && c.Release == a.Release
		}); i >= 0 {
			changes[i].Others++
			changes[i].More = more && a.Release == newest[len(newest)-1].Release
		} else if len(changes) < maxChanges {
			changes = append(changes, change{Action: a, Pattern: pattern})
		}
	}
	return changes
}

func (v *visit) causes() (causes []cause, more int, err error) {
	more = inTrouble(v.Standing())
	if more == 0 {
		return nil, 0, nil
	}
	resources, err := v.service.Inspect.ListResourcesByStanding(v.ctx, v.caller, v.Env.Name, "", rootCauses)
	if err != nil {
		return nil, 0, err
	}
	for _, r := range listing.Map(resources, standing) {
		pattern := graph.Pattern(r.Address)
		if i := slices.IndexFunc(causes, func(c cause) bool { return c.Pattern == pattern && c.Status == r.Status }); i >= 0 {
			causes[i].Others++
			more--
		} else if len(causes) < maxCauses {
			causes = append(causes, cause{Summary: r, Pattern: pattern})
			more--
		}
	}
	for i := range causes {
		if causes[i].Last, err = v.lastFailure(&causes[i].Summary); err != nil {
			return nil, 0, err
		}
	}
	return causes, max(more, 0), nil
}

// lastFailure returns the action that left a resource failed, if there is one, with the tail of its log. While the
// resource is being tried again, it also puts that action's error back as its reason.
func (v *visit) lastFailure(r *resourcedb.Summary) (*resourcedb.Action, error) {
	if r.Status != model.Failed && r.Status != model.Uncertain && r.Status != model.Unavailable {
		return nil, nil
	}
	filter := inspect.ActionFilter{Address: string(r.Address), WithLogs: true}
	if r.Was != "" {
		filter.Status = r.Was
	}
	// A retry may have begun since the resource was read.
	page, err := v.listActions(filter, listing.Paging{Size: 2})
	ended := slices.DeleteFunc(page.Items, func(a resourcedb.Action) bool { return a.Status == model.Deploying })
	if err != nil || len(ended) == 0 || ended[0].Status != r.Status {
		return nil, err
	}
	action := ended[0]
	if r.Was != "" {
		r.Reason = action.Message
	}
	// The resource's reason has the message already.
	action.Logs = last(slices.DeleteFunc(action.Logs, func(line model.LogLine) bool { return line.Message == action.Message }), tailLines)
	return &action, nil
}

// first returns up to n items, and how many are left.
func first[T any](items []T, n int) ([]T, int) {
	return items[:min(n, len(items))], max(0, len(items)-n)
}

func last[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }
