package service

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/state"
)

// Interest says which changes a caller wants to hear of.
type Interest struct {
	Environment string // empty for all that the caller may see
	// These two have no watcher. They are looked for in memory.
	Workers bool
	Logs    bool // new lines of Environment's open actions
}

// changePeriod is the least time between two calls of WatchChanges' send, and how
// often it looks in memory.
const changePeriod = 250 * time.Millisecond

// WatchChanges calls send at once, and then whenever something of interest may have
// changed, until ctx ends or send fails. It says nothing of what changed, and makes no
// query while nothing does.
func (s *Service) WatchChanges(ctx context.Context, caller Caller, interest Interest, send func() error) error {
	watched, err := s.ofInterest(ctx, caller, interest)
	if err != nil {
		return err
	}
	watcher := s.db.WatchAnything(watched)
	defer func() { watcher.Kill() }()
	var ticks <-chan time.Time
	if interest.Workers || interest.Logs {
		ticks = time.Tick(changePeriod)
	}
	var seen glimpse
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-ticks:
			if s.glimpse(interest, watched).equal(seen) {
				continue
			}
		case <-watcher.Changes():
			if now, err := s.ofInterest(ctx, caller, interest); err != nil {
				return err
			} else if !slices.Equal(now, watched) {
				watcher.Kill()
				watched, watcher = now, s.db.WatchAnything(now)
				continue // its first event comes at once
			}
		}
		seen = s.glimpse(interest, watched)
		if err := send(); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
		case <-time.After(changePeriod):
		}
	}
}

func (s *Service) ofInterest(ctx context.Context, caller Caller, interest Interest) (ids []state.EnvironmentID, err error) {
	if interest.Workers {
		return nil, caller.may(viewer)
	}
	if interest.Environment != "" {
		env, err := s.enter(ctx, caller, interest.Environment, viewer)
		return []state.EnvironmentID{env.ID}, err
	}
	all, err := s.visible(ctx, caller)
	for _, env := range all {
		ids = append(ids, env.ID)
	}
	return ids, err
}

// glimpse is as much of what is only in memory as tells that it has changed.
type glimpse struct {
	workers []actors.Status
	logs    map[model.ActionID]model.LogLine // the last line of each
}

func (s *Service) glimpse(interest Interest, watched []state.EnvironmentID) glimpse {
	g := glimpse{logs: map[model.ActionID]model.LogLine{}}
	if interest.Workers {
		g.workers = s.controller.Report()
	} else if interest.Logs && interest.Environment != "" {
		for id, lines := range s.controller.LiveLogs(watched[0]) {
			if len(lines) > 0 {
				g.logs[id] = lines[len(lines)-1]
			}
		}
	}
	return g
}

func (g glimpse) equal(other glimpse) bool {
	return slices.Equal(g.workers, other.workers) && maps.Equal(g.logs, other.logs)
}
