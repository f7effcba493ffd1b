package scheduler

import (
	"context"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/schedule"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/state/checkpointdb"
	"github.com/reeve/reeve/state/resourcedb"
)

// batch is one commit, and all that must wait for it.
type batch struct {
	schedule.Output
	prepared *resourcedb.Prepared   // nil if there is nothing to commit
	acks     map[string][]model.Ack // by agent
	repeats  []repeatedResult
	// destruction is set if a checkpoint must precede the commit.
	destruction *checkpointdb.Destruction
}

// repeatedResult is a result for an action that is not open. Mostly the agent has sent it again because it
// missed the acknowledgement.
type repeatedResult struct {
	agent       string
	action      model.ActionID
	fingerprint string
}

func (b *batch) acknowledge(logger *zap.Logger, agent string, action model.ActionID, refusal error) {
	ack := model.Ack{Action: action}
	if refusal != nil {
		ack.Refusal = refusal.Error()
		logger.Warn("refused a result", zap.String("agent", agent), zap.Error(refusal))
	}
	if b.acks == nil {
		b.acks = map[string][]model.Ack{}
	}
	b.acks[agent] = append(b.acks[agent], ack)
}

// saver is a worker that commits one batch at a time, and then publishes it. It dies
// with the first that fails, so none follows that one.
type saver struct {
	catacomb.Worker
	Config
	ownership *resourcedb.Ownership
	// Both are buffered for all the batches in flight, so no send blocks.
	batches chan *batch
	saved   chan struct{}
	// inFlight counts the batches that are begun and not known to be saved. It belongs to the scheduler's
	// loop, which lowers it when it receives from saved.
	inFlight int
}

// maxInFlight lets one batch be ready when the one before it is saved.
const maxInFlight = 2

func newSaver(c Config, ownership *resourcedb.Ownership) *saver {
	s := &saver{Config: c, ownership: ownership, batches: make(chan *batch, maxInFlight), saved: make(chan struct{}, maxInFlight)}
	s.Worker = catacomb.Go(func(ctx context.Context) error {
		for {
			select {
			case <-ctx.Done():
				return nil
			case b := <-s.batches:
				if err := s.save(ctx, b); err != nil {
					return err
				}
				s.saved <- struct{}{}
			}
		}
	})
	return s
}

// begin encodes a batch in its caller's goroutine. Fewer than maxInFlight must be under way.
func (s *saver) begin(b *batch) (err error) {
	// Even an empty commit checks the epoch. A deposed scheduler would refuse, and so lose,
	// the results of its successor's actions.
	if !b.Commit.IsEmpty() || len(b.repeats) > 0 {
		if b.prepared, err = s.ownership.Prepare(&b.Commit); err != nil {
			return errors.Annotate(err, "saving a step")
		}
	}
	s.inFlight++
	s.batches <- b
	return nil
}

// await returns once no batch is under way.
func (s *saver) await(ctx context.Context) error {
	for ; s.inFlight > 0; s.inFlight-- {
		if !wakeup.Await(ctx, s.saved) {
			return ctx.Err()
		}
	}
	return nil
}

func (s *saver) save(ctx context.Context, b *batch) error {
	if b.destruction != nil {
		if err := checkpointdb.TakeBeforeDestroy(ctx, s.DB, s.Environment, *b.destruction); err != nil {
			return errors.Annotatef(err, "the destroy of %s waits for a checkpoint", b.destruction.What)
		}
	}
	if b.prepared != nil {
		if err := b.prepared.Save(ctx); err != nil {
			return errors.Annotate(err, "saving a step")
		}
		s.Dispatcher.Timeline.Advance(s.ownership.Mark())
	}
	if err := s.checkRepeats(ctx, b); err != nil {
		return err
	}
	s.Dispatcher.Publish(b.Output, b.acks)
	return nil
}

// checkRepeats acknowledges the repeated results that match what is recorded, and refuses the others. It
// follows the batch's commit, since the first copy of a result may have been in that.
func (s *saver) checkRepeats(ctx context.Context, b *batch) error {
	ids := make([]model.ActionID, len(b.repeats))
	for i, r := range b.repeats {
		ids[i] = r.action
	}
	recorded, err := resourcedb.Fingerprints(ctx, s.DB, s.Environment, ids)
	if err != nil {
		return errors.Annotate(err, "looking up repeated results")
	}
	for _, r := range b.repeats {
		var refusal error
		if recorded[r.action] != r.fingerprint {
			refusal = errors.Errorf("action %q is unknown, or ended with another result", r.action)
		}
		b.acknowledge(s.Logger, r.agent, r.action, refusal)
	}
	return nil
}
