package dispatcher

import (
	"sync"

	"github.com/reeve/reeve/internal/model"
)

// Timeline remembers the environment's last commit that this controller has seen. If the database no
// longer has that commit, it has gone back in time. Timeline is safe for concurrent use.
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

// Timeline returns the timeline of the queue's environment.
func (q *AgentQueue) Timeline() *Timeline { return &q.dispatcher.Timeline }
