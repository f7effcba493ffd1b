package dispatcher

import (
	"sync"

	"github.com/reeve/reeve/internal/model"
)

// Timeline is how far this controller has seen an environment come. It is safe for concurrent use.
type Timeline struct {
	mu      sync.Mutex
	mark    model.Mark
	rewinds int
}

// Advance notes a commit, before anything of it is published.
func (t *Timeline) Advance(mark model.Mark) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.mark = mark
}

// Rewind notes that the database has lost the last mark, before its open tasks are published.
func (t *Timeline) Rewind() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.mark = model.Mark{}
	t.rewinds++
}

// Now returns the last mark, and how often the database has gone back.
func (t *Timeline) Now() (mark model.Mark, rewinds int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.mark, t.rewinds
}

// Timeline returns the environment's.
func (d *AgentQueue) Timeline() *Timeline { return &d.dispatcher.Timeline }
