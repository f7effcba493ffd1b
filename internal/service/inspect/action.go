package inspect

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
	"github.com/reeve/reeve/internal/service/internal/await"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/resourcedb"
)

// ActionFilter selects actions. One must pass every filter that is set.
type ActionFilter struct {
	Address string // as in ResourceFilter
	Search  string // likewise
	Agent   string // a glob
	Type    string
	Kind    model.Kind
	Status  model.Status
	Change  model.Change
	Cause   model.Cause
	Release int
	// Attributes is as in ResourceFilter, for the last object that the action's resource had.
	Attributes []string
	// Changed is PATH or PATH=VALUE: its diff has a line at or below that path, with that
	// value before or after.
	Changed string
	// EventsFor is a resource instance. It selects the actions of that one's dependencies
	// which started after its own last success did.
	EventsFor string

	// These select the lines of Logs too.
	Level        model.Level // it logged a line at this level or above
	Text         string      // it logged a line with this in it, in any case
	Since, Until time.Time   // it ran at some time from Since, and before Until

	// WithLogs fills each action's Logs. With an Address, that is a resource's log.
	WithLogs bool
}

// Levels holds those of a log line, lowest first.
var Levels = []model.Level{model.LevelDebug, model.LevelInfo, model.LevelWarn, model.LevelError}

func (f ActionFilter) check() error {
	switch {
	case f.Address != "" && f.EventsFor != "":
		return errkind.Invalidf("a resource's events cannot be narrowed by an address; give only one of the two")
	case !f.Until.IsZero() && !f.Since.Before(f.Until):
		return errkind.Invalidf("since (%s) must be before until (%s)", f.Since.Format(time.RFC3339), f.Until.Format(time.RFC3339))
	}
	return cmp.Or(
		listing.NoneOrOneOf("kind of action", f.Kind, model.KindDeploy, model.KindRepair, model.KindDestroy, model.KindRead, model.KindImport),
		listing.NoneOrOneOf("status of an action", f.Status,
			model.Deploying, model.Deployed, model.Failed, model.Unavailable, model.Uncertain, model.Pending),
		listing.NoneOrOneOf("change", f.Change,
			model.Unchanged, model.Created, model.Updated, model.Replaced, model.Destroyed),
		listing.NoneOrOneOf("cause", f.Cause,
			model.CauseOperator, model.CauseRelease, model.CauseRelation, model.CauseAgents, model.CauseData,
			model.CauseEvent, model.CauseRetry, model.CauseDrift),
		listing.NoneOrOneOf("log level", f.Level, Levels...),
	)
}

// actionSearch is a valid filter, split into a query for the database and
// the tests that are applied to its rows afterwards.
type actionSearch struct {
	db         *state.DB
	env        state.EnvironmentID
	query      resourcedb.ActionQuery
	attributes attributeFilter
	needs      map[model.Address]bool // nil unless the filter has EventsFor
}

func (s *Service) searchActions(ctx context.Context, env state.Environment, f ActionFilter) (*actionSearch, error) {
	address, badAddress := s.addressPattern(ctx, env.ID, f.Address, f.Search)
	attributes, badAttributes := parseAttributeFilter(f.Attributes)
	if err := cmp.Or(badAddress, badAttributes, f.check()); err != nil {
		return nil, err
	}
	search := &actionSearch{db: s.db, env: env.ID, attributes: attributes, query: resourcedb.ActionQuery{
		Address: address, Agent: state.Glob(f.Agent), Type: f.Type, Kind: f.Kind, Status: f.Status, Change: f.Change,
		Cause: f.Cause, Release: f.Release, Text: f.Text, Since: f.Since, Until: f.Until, WithLogs: f.WithLogs,
	}}
	q := &search.query
	if f.Level != "" {
		q.Levels = Levels[slices.Index(Levels, f.Level):]
	}
	if f.Changed != "" {
		test, err := parseAttributeTest(f.Changed)
		if err != nil {
			return nil, err
		}
		q.Changed = test.path.String()
		if test.hasValue {
			quoted := strings.TrimSuffix(strings.TrimPrefix(string(model.StringKey(test.value)), "["), "]")
			q.ChangedValues = []string{test.value, quoted}
		}
	}
	if f.EventsFor != "" {
		r, err := s.instance(ctx, env, f.EventsFor)
		if err != nil {
			return nil, err
		}
		if q.StartedAfter, err = resourcedb.LastSuccess(ctx, s.db, env.ID, r.Row); err != nil {
			return nil, err
		}
		q.Address, search.needs = state.Covering(r.Row.Needs), map[model.Address]bool{}
		for _, need := range r.Row.Needs {
			search.needs[need] = true
		}
	}
	return search, nil
}

func (s *actionSearch) bookmark(a resourcedb.Action) []byte { return a.Bookmark(s.query.Order) }

// fetch returns the first actions after a bookmark.
func (s *actionSearch) fetch(ctx context.Context, after []byte, limit int) ([]resourcedb.Action, error) {
	read := func(after []byte, limit int) ([]resourcedb.Action, error) {
		q := s.query
		q.After, q.Limit = after, limit
		return resourcedb.Actions(ctx, s.db, s.env, q)
	}
	if s.needs != nil || len(s.attributes) > 0 {
		read = listing.Filtered(read, s.bookmark, func(batch []resourcedb.Action) ([]resourcedb.Action, error) { return s.filter(ctx, batch) })
	}
	actions, err := read(after, limit)
	for i := range actions {
		actions[i].Logs = slices.DeleteFunc(actions[i].Logs, s.omits)
	}
	return actions, err
}

func (s *actionSearch) filter(ctx context.Context, batch []resourcedb.Action) ([]resourcedb.Action, error) {
	if s.needs != nil {
		batch = slices.DeleteFunc(batch, func(a resourcedb.Action) bool {
			return !slices.ContainsFunc(a.Address.Names(), func(name model.Address) bool { return s.needs[name] })
		})
	}
	if len(s.attributes) == 0 {
		return batch, nil
	}
	ids := listing.Map(batch, func(a resourcedb.Action) model.ResourceID { return a.Resource })
	objects, err := resourcedb.LastObjects(ctx, s.db, s.env, ids)
	if err != nil {
		return nil, err
	}
	passed := map[model.ResourceID]bool{}
	for _, object := range objects {
		if passed[object.Resource], err = s.attributes.passes(object.Value); err != nil {
			return nil, errors.Annotatef(err, "reading the attributes of %s", object.Address)
		}
	}
	return slices.DeleteFunc(batch, func(a resourcedb.Action) bool { return !passed[a.Resource] }), nil
}

func (s *actionSearch) omits(line model.LogLine) bool {
	q := &s.query
	return len(q.Levels) > 0 && !slices.Contains(q.Levels, line.Level) || !listing.Mentions(line.Message, q.Text) ||
		line.Time.Before(q.Since) || !q.Until.IsZero() && !line.Time.Before(q.Until)
}

// ActionPage is one page of actions.
type ActionPage struct {
	listing.Page[resourcedb.Action]
	// Follow is a cursor for FollowActions. From there it sends each action
	// that had not ended when the page was read.
	Follow string
}

// ListActions lists actions, by default newest first.
func (s *Service) ListActions(ctx context.Context, caller access.Caller, environment string, filter ActionFilter, paging listing.Paging) (ActionPage, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return ActionPage{}, err
	}
	order, err := listing.ParseOrder("actions", paging.Sort, "-started", "started", "address", "-address")
	if err != nil {
		return ActionPage{}, err
	}
	search, err := s.searchActions(ctx, env, filter)
	if err != nil {
		return ActionPage{}, err
	}
	search.query.Ascending = !order.Descending
	if order.Key == "address" {
		search.query.Order = resourcedb.ByAddress
	}
	page, err := listing.Paginate(order.Cursor, paging, search.bookmark, func(after []byte, limit int) ([]resourcedb.Action, error) {
		return search.fetch(ctx, after, limit)
	})
	return ActionPage{page, listing.FollowCursor(env.LastPosition)}, err
}

// GetAction returns the action with an id, or the only one whose id starts so.
func (s *Service) GetAction(ctx context.Context, caller access.Caller, environment, id string) (resourcedb.Action, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return resourcedb.Action{}, err
	}
	return resourcedb.GetAction(ctx, s.db, env.ID, id)
}

// FollowActions sends actions as they end, until ctx does. The first call of send comes
// at once. Calling again with the last cursor loses and repeats nothing; with none, it
// starts from the present.
//
// If the filter asks for logs, it also sends open actions with their new lines, in calls
// of their own and never after their end. The cursor does not cover those.
func (s *Service) FollowActions(ctx context.Context, caller access.Caller, environment string, filter ActionFilter, cursor string, send func(actions []resourcedb.Action, cursor string) error) error {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return err
	}
	search, err := s.searchActions(ctx, env, filter)
	if err != nil {
		return err
	}
	search.query.Order, search.query.Ascending = resourcedb.ByEnd, true
	position, err := listing.FollowFrom(env, cursor)
	if err != nil {
		return err
	}
	if err := send(nil, listing.FollowCursor(position)); err != nil {
		return err
	}
	live := liveSearch{search: *search}
	var ticks <-chan time.Time
	if filter.WithLogs && (filter.Status == "" || filter.Status == model.Deploying) {
		ticks = time.Tick(livePeriod)
	}
	sendLive := func() error {
		return live.sendNew(ctx, s.controller.LiveLogs(env.ID), func(open []resourcedb.Action) error {
			return send(open, listing.FollowCursor(position))
		})
	}
	return await.ProgressOrTick(ctx, s.db, env.ID, ticks, sendLive, func(ctx context.Context) (bool, error) {
		now, err := s.db.Environment(ctx, env.ID)
		search.query.EndedBy = now.LastPosition
		for err == nil && position < now.LastPosition {
			var actions []resourcedb.Action
			if actions, err = search.fetch(ctx, position.Bookmark(), followBatch); err != nil {
				break
			}
			position = now.LastPosition
			if len(actions) == followBatch {
				position = actions[followBatch-1].EndPosition
			}
			if len(actions) > 0 {
				err = send(actions, listing.FollowCursor(position))
			}
		}
		return false, err
	})
}

// followBatch keeps a message small even if each action has the longest of logs.
const followBatch = 100

// GetOpenLogs returns the last lines of an environment's open actions, which must not be changed.
func (s *Service) GetOpenLogs(ctx context.Context, caller access.Caller, environment string) (map[model.ActionID][]model.LogLine, error) {
	env, err := access.Enter(ctx, s.db, caller, environment, auth.Viewer)
	if err != nil {
		return nil, err
	}
	return s.controller.LiveLogs(env.ID), nil
}
