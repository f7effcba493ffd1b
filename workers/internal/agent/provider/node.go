package provider

import (
	"context"
	"slices"
	"time"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
)

func (s *slot) nodeName() string { return "provider/" + string(s.name) }

// start starts the worker of a slot's node. It starts the processes that actions want, ends
// those that nobody wants, and shows a Configure that is slow.
func (s *slot) start(_ context.Context, node *actors.Node) (actors.Worker, error) {
	return catacomb.Go(func(ctx context.Context) error {
		timer := time.NewTimer(0)
		defer timer.Stop()
		for shown := false; ; {
			next, slow, err := s.step(time.Now())
			if err != nil {
				return err // and the tree's backoff paces the next start
			}
			if shown || len(slow) > 0 {
				node.SetChildren(slow)
			}
			shown = len(slow) > 0
			timer.Reset(time.Until(next))
			select {
			case <-s.wake:
			case <-timer.C:
			case <-ctx.Done():
				s.retire()
				return nil
			}
		}
	}), nil
}

// step returns when it must run again, and the children that the node should have.
func (s *slot) step(now time.Time) (next time.Time, slow []actors.Spec, err error) {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	err, s.failure = s.failure, nil
	if err != nil {
		return next, nil, err
	}
	for _, p := range s.pending {
		s.launch(p)
	}
	s.pending = nil
	next = s.stopUnused(now)
	for _, p := range s.processes {
		switch due := p.begunAt.Add(s.pool.limits.notice); {
		case isClosed(p.ready):
		case !due.After(now):
			slow = []actors.Spec{{Name: "configure", Start: stayStarting}}
		case due.Before(next):
			next = due
		}
	}
	return next, slow, nil
}

// stayStarting makes a node that is shown as starting until it is removed.
func stayStarting(ctx context.Context, _ *actors.Node) (actors.Worker, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

// retire makes later tasks use new processes. The present ones get restartTimeout to finish their tasks,
// and no longer, because a restart is how an operator ends a hung provider.
func (s *slot) retire() {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	s.dropSpare()
	for _, p := range s.processes {
		if slices.Contains(s.pending, p) {
			continue
		}
		p.retired = true
		if p.users == 0 || !isClosed(p.ready) {
			p.stop()
		}
		timeout := time.AfterFunc(restartTimeout, p.stop)
		context.AfterFunc(p.ctx, func() { timeout.Stop() })
	}
}
