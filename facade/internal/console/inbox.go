package console

import (
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/state/pulldb"
	"github.com/reeve/reeve/state/resourcedb"
)

// inboxPage lists all that waits for the user, by environment.
type inboxPage struct {
	Environments []inboxEntry
	// Own holds the user's own proposals that wait for others.
	Own []inboxProposal
}

type inboxEntry struct {
	Name      string
	Proposals []inboxProposal
	Pulls     []pulldb.Pull // that are not planned until an operator allows it
	Decisions []decision
}

type inboxProposal struct {
	deploy.Proposal
	Environment string
}

// decision stands for the resources of an environment that have one status.
type decision struct {
	Status model.Status
	Count  int
	Link   string
	First  *resourcedb.Summary
}

// undecided holds the statuses that only a person can end, with the page of an environment where that is done.
var undecided = []decision{
	{Status: model.Uncertain, Link: "resources?status=uncertain"}, {Status: model.Held, Link: "held"}, {Status: model.Drifted, Link: "drifted"},
}

func (v *visit) inbox() (page inboxPage, err error) {
	v.Title = "Inbox"
	status, err := v.service.Inspect.GetAllStatus(v.ctx, v.caller)
	if err != nil {
		return page, err
	}
	open, err := v.service.Deploy.ListOpenProposals(v.ctx, v.caller)
	if err != nil {
		return page, err
	}
	for _, env := range status.Environments {
		entry := inboxEntry{Name: env.Name}
		for _, p := range open[env.ID] {
			if p.AwaitsApprovalBy(v.caller, env.Environment) {
				entry.Proposals = append(entry.Proposals, inboxProposal{p, env.Name})
			} else if p.Author == v.User() {
				page.Own = append(page.Own, inboxProposal{p, env.Name})
			}
		}
		if v.Can.In(env.ID).Operate {
			err := v.addDecisions(&entry, env, len(page.Environments) < maxExplained)
			if err != nil && !errors.Is(err, errors.NotFound) { // it may just have been removed
				return page, err
			}
		}
		if len(entry.Proposals)+len(entry.Pulls)+len(entry.Decisions) > 0 {
			page.Environments = append(page.Environments, entry)
		}
	}
	return page, nil
}

// addDecisions adds what waits for any operator of an environment. If explain is set, it names a resource of each status.
func (v *visit) addDecisions(entry *inboxEntry, env inspect.EnvironmentStatus, explain bool) error {
	for _, d := range undecided {
		if d.Count = env.Progress.Counts[d.Status]; d.Count == 0 {
			continue
		}
		if explain {
			resources, err := v.service.Inspect.ListResourcesByStanding(v.ctx, v.caller, env.Name, "", []model.Status{d.Status})
			if err != nil {
				return err
			} else if len(resources) > 0 {
				d.First = &resources[0]
			}
		}
		d.Link = environmentPath(env.Name) + d.Link
		entry.Decisions = append(entry.Decisions, d)
	}
	if env.Source == nil || env.Source.Forge == "" {
		return nil
	}
	pulls, _, err := v.service.Deploy.ListPulls(v.ctx, v.caller, env.Name)
	entry.Pulls = slices.DeleteFunc(pulls, func(p pulldb.Pull) bool { return p.Status != pulldb.Untrusted })
	return err
}
