package webhookdb

import (
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/webhook"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/internal/pg"
	"github.com/reeve/reeve/state/internal/topic"
)

// agentGrace is how long an agent may be away before it counts as lost. A restart or a failover takes less.
const agentGrace = 30 * time.Second

// longestDetail is where an event's detail is cut, in characters.
const longestDetail = 300

var (
	resourceEvents = map[model.Status]webhook.EventType{
		model.Held: webhook.ResourceHeld, model.Uncertain: webhook.ResourceUncertain, model.Unverified: webhook.ResourceUnverified,
	}
	releaseEvents = map[model.ReleaseStatus]webhook.EventType{
		model.ReleaseDeployed: webhook.ReleaseDeployed, model.ReleaseFailed: webhook.ReleaseFailed, model.ReleaseWaiting: webhook.ReleaseWaiting,
	}
)

// AddEvents adds the writing of a commit's events to its statement, whose first clause must be named fence.
// It adds nothing for a commit that can hold no news. newStatus says that the status of the release may have changed.
//
// Each kind of event is a query that yields its type, subject, detail and delay. Those queries see the
// tables as they were before the commit, which is how they tell a change from a row that is saved again.
func AddEvents(s *pg.Statement, env state.EnvironmentID, c *model.Commit, newStatus bool) {
	queries := []string{troubledResources(s, c), repairs(s, c), lostAgents(s, c)}
	if newStatus {
		queries = append(queries, releaseResult(s, c.Progress))
	}
	if queries = slices.DeleteFunc(queries, func(query string) bool { return query == "" }); len(queries) > 0 {
		s.Add(`, notified AS (`+insertEvents(`EXISTS (TABLE fence)`, strings.Join(queries, ` UNION ALL `))+`)`, insertArgs(env))
	}
}

// QueueProposalWaiting queues the news that a proposal waits for approvals. It must come after the
// statement that opens or revises it. It is for package proposaldb.
func QueueProposalWaiting(batch *pgx.Batch, env state.EnvironmentID, number int) {
	args := insertArgs(env)
	args["type"], args["number"] = webhook.ProposalWaiting, number
	batch.Queue(insertEvents(`true`, `
		SELECT @type::text, number::text,
			concat_ws('; ', 'changed, and now at revision ' || nullif(revision, 1), title, 'proposed by ' || author || coalesce(': ' || nullif(message, ''), '')),
			interval '0'
		FROM proposals WHERE environment = @env AND number = @number`), args)
}

// insertEvents returns the SQL that gives the rows of a query to the environment's webhooks, if a condition
// holds. Without a webhook the query does not run. The lock passes over a webhook that is being removed,
// which would otherwise fail the whole transaction.
func insertEvents(condition, query string) string {
	return `
		WITH hooks AS (SELECT id, types FROM webhooks WHERE environment = @env AND ` + condition + ` FOR KEY SHARE)
		INSERT INTO webhook_events (webhook, type, subject, detail, due)
		SELECT id, type, subject, CASE WHEN length(detail) > @w_longest THEN left(detail, @w_longest) || '…' ELSE detail END, now() + delay
		FROM hooks, (` + query + `) event (type, subject, detail, delay)
		WHERE EXISTS (TABLE hooks) AND (types IS NULL OR type = ANY (types))
		RETURNING pg_notify('reeve', @w_topic)`
}

func insertArgs(env state.EnvironmentID) pgx.NamedArgs {
	return pgx.NamedArgs{"env": env, "w_topic": topic.Outbox(env), "w_longest": longestDetail}
}

func troubledResources(s *pg.Statement, c *model.Commit) string {
	if !slices.ContainsFunc(c.Resources, func(r model.Resource) bool { return resourceEvents[r.Status] != "" }) {
		return ""
	}
	rows := pg.LastOfEach(c.Resources, func(r *model.Resource) model.ResourceID { return r.ID })
	rows = slices.DeleteFunc(rows, func(r *model.Resource) bool { return resourceEvents[r.Status] == "" })
	s.Add(``, pgx.NamedArgs{
		"wr_id":      pg.Encode(s, rows, func(r *model.Resource) ([16]byte, error) { return pg.ParseID(r.ID) }),
		"wr_status":  pg.Column(rows, func(r *model.Resource) model.Status { return r.Status }),
		"wr_type":    pg.Column(rows, func(r *model.Resource) webhook.EventType { return resourceEvents[r.Status] }),
		"wr_address": pg.Column(rows, func(r *model.Resource) string { return pg.Clip(string(r.Address)) }),
		"wr_reason":  pg.Column(rows, func(r *model.Resource) string { return pg.Clean(r.Reason) }),
	})
	return `
		SELECT type, address, reason, interval '0'
		FROM unnest(@wr_id::uuid[], @wr_status::text[], @wr_type::text[], @wr_address::text[], @wr_reason::text[]) r (id, status, type, address, reason)
		WHERE status IS DISTINCT FROM (SELECT status FROM resources WHERE environment = @env AND id = r.id)`
}

func repairs(s *pg.Statement, c *model.Commit) string {
	var addresses, changes []string
	for i := range c.Ended {
		if action := &c.Ended[i]; action.IsRepair() {
			addresses, changes = append(addresses, pg.Clip(string(action.Address))), append(changes, pg.Clean(describeRepair(action)))
		}
	}
	if addresses == nil {
		return ""
	}
	s.Add(``, pgx.NamedArgs{"wa_type": webhook.ResourceRepaired, "wa_address": addresses, "wa_change": changes})
	return `SELECT @wa_type::text, unnest(@wa_address::text[]), unnest(@wa_change::text[]), interval '0'`
}

// describeRepair names the change, and the attributes that it put back. It leaves out their values.
func describeRepair(action *model.Action) string {
	if action.Change == model.Created || len(action.Diff) == 0 {
		return string(action.Change)
	}
	return string(action.Change) + " " + strings.Join(pg.Column(action.Diff, func(d model.AttributeDiff) string { return d.Path }), ", ")
}

// lostAgents yields an event for every link that ends. Gather drops those of agents that are back in time.
func lostAgents(s *pg.Statement, c *model.Commit) string {
	agent := func(p *model.Presence) string { return pg.Clip(p.Agent) }
	away := slices.DeleteFunc(pg.LastOfEach(c.Presence, agent), func(p *model.Presence) bool { return p.Connected })
	if len(away) == 0 {
		return ""
	}
	s.Add(``, pgx.NamedArgs{"wp_type": webhook.AgentLost, "wp_agent": pg.Column(away, agent), "wp_grace": agentGrace})
	return `
		SELECT @wp_type::text, name, '', @wp_grace::interval FROM unnest(@wp_agent::text[]) name
		WHERE (SELECT connected FROM presence WHERE environment = @env AND agent = name COLLATE "C")`
}

// releaseResult yields nothing if the release has come to the same result before, as it does after each retry.
func releaseResult(s *pg.Statement, p *model.Progress) string {
	if releaseEvents[p.Status] == "" {
		return ""
	}
	s.Add(``, pgx.NamedArgs{
		"wl_type": releaseEvents[p.Status], "wl_number": p.Release,
		"wl_status": p.Status, "wl_reason": pg.Clean(p.Reason),
	})
	return `
		SELECT @wl_type::text, number::text,
			concat_ws('; ', nullif(@wl_reason::text, ''), 'released by ' || author || coalesce(': ' || nullif(message, ''), '')), interval '0'
		FROM releases WHERE environment = @env AND number = @wl_number AND result <> @wl_status`
}
