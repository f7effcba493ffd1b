package provider

import (
	"context"

	plugin "github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// spare is a provider that is started ahead of need, and not configured. Someone who has
// just planned or released often does so again, and a large provider's start would then
// take as long as all the rest of a small change.
type spare struct {
	folderVersion folderVersion
	stop          context.CancelFunc

	// These are set before ready is closed. There is no worker if the start failed.
	ready  chan struct{}
	binary plugin.Binary
	worker *plugin.Worker

	taken chan struct{} // a send hands the worker over
}

// startSpare starts a spare that would suit the given need. It needs p.mu.
func (p *Pool) startSpare(like need) *spare {
	ctx, stop := context.WithCancel(p.ctx)
	s := &spare{folderVersion: like.folderVersion, stop: stop, ready: make(chan struct{}), taken: make(chan struct{})}
	p.processes.Go(func() {
		defer stop()
		// A failure is ignored. The normal start that takes the spare's place will report it.
		var err error
		if s.binary, err = p.config.Installer.Binary(ctx, like.provider.Requirement()); err == nil {
			s.worker, _ = plugin.Launch(ctx, p.pluginConfig(s.binary, like.provider, like.folderVersion))
		}
		close(s.ready)
		if s.worker == nil {
			return
		}
		select {
		case <-s.taken:
			return
		case <-s.worker.Dying():
		case <-ctx.Done():
		}
		s.worker.Kill()
		_ = s.worker.Wait()
	})
	return s
}

// take returns the spare's worker if it runs the given binary in the given place, and
// otherwise ends it. The spare may be nil.
func (s *spare) take(ctx context.Context, binary plugin.Binary, at folderVersion) *plugin.Worker {
	if s == nil {
		return nil
	}
	defer s.stop()
	if s.folderVersion != at {
		return nil
	}
	if !wakeup.Await(ctx, s.ready) {
		return nil
	}
	if s.worker == nil || s.binary != binary || !s.worker.IsCurrent() {
		return nil
	}
	select {
	case s.taken <- struct{}{}:
		return s.worker
	case <-s.worker.Dying():
		return nil
	}
}
