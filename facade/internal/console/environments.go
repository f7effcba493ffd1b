package console

import (
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/service/inspect"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

type environmentRow struct {
	state.Environment
	Verdict        verdict
	Marked         resourcedb.MarkCounts
	Agents, Absent int
	Proposals      int                 // that are open
	Cause          *resourcedb.Summary // the first root cause
}

// maxExplained bounds the environments for which a root cause is looked up.
const maxExplained = 12

// environments lists those in trouble first.
func (v *visit) environments() (rows []environmentRow, err error) {
	v.Title = "Environments"
	status, err := v.service.Inspect.GetAllStatus(v.ctx, v.caller)
	if err != nil {
		return nil, err
	}
	ids := listing.Map(status.Environments, func(env inspect.EnvironmentStatus) state.EnvironmentID { return env.ID })
	marked, err := v.service.Inspect.CountMarked(v.ctx, v.caller, ids)
	if err != nil {
		return nil, err
	}
	open, err := v.service.Deploy.ListOpenProposals(v.ctx, v.caller)
	for _, env := range status.Environments {
		rows = append(rows, environmentRow{
			Environment: env.Environment, Verdict: summarize(env.Environment, marked[env.ID], env.Fault), Marked: marked[env.ID],
			Agents: len(named(env.Agents)), Absent: len(absent(env.Agents)), Proposals: len(open[env.ID]),
		})
	}
	tones := []string{"bad", "warn", "busy", "good", "idle"}
	rank := func(row environmentRow) int { return slices.Index(tones, styleOf(row.Verdict.Status).Tone) }
	slices.SortStableFunc(rows, func(a, b environmentRow) int { return rank(a) - rank(b) })
	for i, row := range rows[:min(len(rows), maxExplained)] {
		if inTrouble(standingCounts(row.Environment, row.Marked)) == 0 {
			continue
		}
		causes, err := v.service.Inspect.ListResourcesByStanding(v.ctx, v.caller, row.Name, "", rootCauses)
		if err != nil && !errors.Is(err, errors.NotFound) { // it may just have been removed
			return nil, err
		} else if len(causes) > 0 {
			rows[i].Cause = &causes[0]
		}
	}
	return rows, err
}
