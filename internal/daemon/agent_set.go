package daemon

import (
	"context"
	stderrors "errors"
	"slices"
	"sync"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/workers"
)

// agentSet is the agents of one process, one for each environment. It is a worker that ends when all have.
// The failure of one is logged, and does not stop the others.
type agentSet struct {
	logger  *zap.Logger
	members []setMember
}

type setMember struct {
	environment string         // empty for that of the process's own data folder
	agent       *workers.Agent // nil if it did not start
	startErr    error
}

func (s *agentSet) add(environment string, start func() (*workers.Agent, error)) {
	agent, err := start()
	s.members = append(s.members, setMember{environment, agent, err})
}

func (s *agentSet) isAnyRunning() bool {
	return slices.ContainsFunc(s.members, func(m setMember) bool { return m.agent != nil })
}

// each calls do for all running agents at once, and waits for that.
func (s *agentSet) each(do func(*workers.Agent)) {
	var calls sync.WaitGroup
	for _, m := range s.members {
		if m.agent != nil {
			calls.Go(func() { do(m.agent) })
		}
	}
	calls.Wait()
}

func (s *agentSet) Kill() { s.each((*workers.Agent).Kill) }

func (s *agentSet) Drain(ctx context.Context) { s.each(func(a *workers.Agent) { a.Drain(ctx) }) }

// Wait returns the failures only if every agent has failed. Otherwise the process was asked to stop, and has.
func (s *agentSet) Wait() error {
	failures := make([]error, len(s.members))
	var waits sync.WaitGroup
	for i, m := range s.members {
		waits.Go(func() { failures[i] = s.await(m) })
	}
	waits.Wait()
	if slices.Contains(failures, nil) {
		return nil
	}
	return stderrors.Join(failures...)
}

func (s *agentSet) await(m setMember) error {
	err := m.startErr
	if m.agent != nil {
		err = m.agent.Wait()
	}
	if m.environment != "" {
		err = errors.Annotatef(err, "environment %s", m.environment)
	}
	if err != nil && len(s.members) > 1 {
		s.logger.Error("an environment is no longer served, until the next start", zap.String("error", err.Error()))
	}
	return err
}
