package dispatcher

import (
	"context"

	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/state/resourcedb"
)

// Fork is what a plan can take over from the scheduler, in place of reading and evaluating it anew. The zero
// Fork has nothing.
type Fork struct {
	Evaluation *eval.Fork
	Rows       resourcedb.KnownRows
}

// SetForker sets how the scheduler that has just started is asked for a Fork.
func (d *Dispatcher) SetForker(forker func(context.Context) Fork) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.forker = forker
}

// Fork returns the zero Fork if no scheduler runs, or if ctx ends first.
func (d *Dispatcher) Fork(ctx context.Context) Fork {
	d.mu.Lock()
	forker := d.forker
	d.mu.Unlock()
	if forker == nil {
		return Fork{}
	}
	return forker(ctx)
}
