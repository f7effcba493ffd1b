// Package connection holds an agent's one link to its controller. It sends the
// journal's results and heartbeats, keeps the lease, and passes on what arrives.
//
// One worker serves one link. When the link is lost the worker fails, so the
// tree's backoff paces the reconnects, and its report says why they were needed.
package connection

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/internal/system/wakeup"
	"github.com/reeve/reeve/workers/internal/agent/content"
	"github.com/reeve/reeve/workers/internal/agent/drift"
	"github.com/reeve/reeve/workers/internal/agent/dryrun"
	"github.com/reeve/reeve/workers/internal/agent/journal"
)

// These keep a backlog from becoming one message that is too large to pass.
const (
	maxResultBytes   = 1 << 20
	maxDryRunResults = 64
	maxDrifts        = 500
)

func errSilent(lease time.Duration) error {
	return fmt.Errorf("the controller has been silent for %s", lease)
}

var errRewound = errors.New("the controller's database has lost changes that this agent saw, so the environment was halted")

const adviceForCopy = "the controller refuses this process: its data folder is a copy of that of a running agent. " +
	"Stop it, and join again with an empty folder. If this is the right one, stop the other, and then restart this one"

// Config is what every link needs.
type Config struct {
	// Dial's context lasts as long as the link.
	Dial    func(context.Context, model.Hello) (model.ControllerLink, error)
	Hello   model.Hello // without the fields that Journal and State fill in
	State   *State
	Journal *journal.Journal
	// Running, if set, counts the actions that have yet to end.
	Running func() int
	// Deliver takes each message. It must not block.
	Deliver func(model.ControllerMessage)
	// Claims and Live are read only while no result waits to be sent.
	Claims <-chan model.Claim
	Live   <-chan model.LiveLog
	// Content, DryRuns and Drift get each message after that, and are told when a link ends.
	Content *content.Cache
	DryRuns *dryrun.Runner
	Drift   *drift.Checker
	// HandleRequest is called for each request, in a goroutine of its own. It calls reply with each part
	// of its answer. reply returns once that part is sent or the link has ended.
	HandleRequest func(ctx context.Context, request model.AgentRequest, reply func(model.AgentReply))
	Logger        *zap.Logger
}

type worker struct {
	Config
	catacomb catacomb.Catacomb
	link     model.ControllerLink
	// silence kills the worker unless something is heard in time.
	silence *time.Timer
	pinged  wakeup.Signal // tells the sender to answer a heartbeat
	dryRuns *dryrun.Link
	content *content.Link
	// roleLease is the lease that a role gave on this link, as a time.Duration, or 0.
	roleLease atomic.Int64
}

// linkLease is how long the link may be silent. The lease of an earlier link does not count,
// since this controller may have another setting.
func (w *worker) linkLease() time.Duration {
	return cmp.Or(time.Duration(w.roleLease.Load()), liveness.AgentLease)
}

// Start dials, and returns the worker of the new link. If the controller refuses
// the agent's credential, the error is fatal.
func Start(ctx context.Context, config Config) (actors.Worker, error) {
	w := &worker{Config: config, pinged: wakeup.NewSignal()}
	dialled := make(chan struct{})
	if err := catacomb.Invoke(catacomb.Plan{Site: &w.catacomb, Work: func() error { return w.serve(dialled) }}); err != nil {
		return nil, errors.Trace(err)
	}
	defer context.AfterFunc(ctx, w.Kill)()
	select {
	case <-dialled:
		return w, nil
	case <-w.catacomb.Dead():
		if err := w.Wait(); err != nil {
			return nil, err
		}
		return nil, ctx.Err()
	}
}

func (w *worker) Kill()       { w.catacomb.Kill(nil) }
func (w *worker) Wait() error { return w.catacomb.Wait() }

func (w *worker) serve(dialled chan<- struct{}) (err error) {
	begun := time.Now()
	w.silence = time.AfterFunc(liveness.AgentLease, func() { w.catacomb.Kill(errSilent(w.linkLease())) })
	defer w.silence.Stop()
	w.Hello.Journal, w.Hello.Mark = w.Journal.ID(), w.Journal.Mark()
	w.State.completeHello(&w.Hello)
	if w.link, err = w.Dial(w.catacomb.Context(), w.Hello); err != nil {
		return w.explain(err, false)
	}
	close(dialled)

	// Send and Receive can block for ever, and only closing the link ends them.
	w.spawn(func(ctx context.Context) error {
		<-ctx.Done()
		w.link.Close()
		return nil
	})
	w.content = w.Content.Link()
	defer w.content.Close()
	w.dryRuns = w.DryRuns.Link()
	defer w.dryRuns.Close()
	defer w.Drift.Unlink()
	w.spawn(w.send)
	defer w.State.unlink()
	return w.receive(begun)
}

// spawn runs a function in a goroutine that ends with the link at the latest.
func (w *worker) spawn(work func(context.Context) error) {
	if err := w.catacomb.Add(catacomb.Go(work)); err != nil {
		w.catacomb.Kill(err)
	}
}

// explain turns an error of the link into the worker's.
func (w *worker) explain(err error, established bool) error {
	switch {
	case w.catacomb.Context().Err() != nil:
		return w.catacomb.ErrDying() // the link was closed from this side
	case errors.Is(err, errors.Unauthorized):
		return actors.Fatal(errors.Annotate(err,
			"the controller refuses this agent (`reeve agent token NAME` makes a new token to start it with)"))
	case established:
		return errors.Annotate(err, "lost the link to the controller")
	}
	return errors.Annotate(err, "connecting to the controller")
}

func (w *worker) receive(heard time.Time) error {
	for established := false; ; established = true {
		message, err := w.link.Receive()
		if err != nil {
			return w.explain(err, established)
		}
		// A process that wakes from a freeze finds old messages waiting, and may come to
		// them before its timer fires. They must not renew the lease.
		now := time.Now()
		if lease := w.linkLease(); leaseExpired(heard, lease) {
			return errSilent(lease)
		}
		if message.Rewound {
			return cmp.Or(w.Journal.ResetID(), errRewound)
		}
		w.Journal.SetMark(message.Mark)
		heard = now
		w.State.noteMessage(heard, message.Role)
		before := w.linkLease()
		if message.Role != nil {
			w.roleLease.Store(int64(message.Role.Lease))
		}
		w.silence.Reset(w.linkLease())
		// Answering a new lease makes the sender set its timer by it.
		if message.IsHeartbeat() || w.linkLease() != before {
			w.pinged.Notify()
		}
		if message.Role != nil && message.Role.Copy {
			w.Logger.Error(adviceForCopy)
		} else if message.Role != nil {
			w.Logger.Info("connected to the controller", zap.Bool("primary", message.Role.Primary))
		}
		w.Deliver(message)
		w.content.Deliver(message)
		w.dryRuns.Deliver(message)
		w.Drift.Deliver(message)
		w.Journal.Acknowledge(message.Acks)
		for _, request := range message.Requests {
			w.spawn(func(ctx context.Context) error { return w.answer(ctx, request) })
		}
	}
}

// answer handles a request, and sends the reply from its own goroutine. A large schema can take a busy
// machine seconds to encode, and heartbeats must not wait for that.
func (w *worker) answer(ctx context.Context, request model.AgentRequest) error {
	var failed error
	w.HandleRequest(ctx, request, func(part model.AgentReply) {
		part.ID = request.ID
		if failed == nil && ctx.Err() == nil {
			failed = w.link.Send(model.AgentMessage{Replies: []model.AgentReply{part}})
		}
	})
	if failed != nil {
		return w.awaitCause(ctx, failed)
	}
	return nil
}

func (w *worker) send(ctx context.Context) error {
	heartbeat := time.NewTimer(liveness.AgentSilence)
	defer heartbeat.Stop()
	var position journal.Position
	draining := w.State.draining // nil once that was sent
	for {
		var message model.AgentMessage
		changed := w.Journal.Changed()
		message.Results, position = nextResults(ctx, w.Journal, position, w.Running, w.State.draining)
		if len(message.Results) == 0 {
			select {
			case <-ctx.Done():
				return nil
			case <-changed:
				continue
			case result := <-w.dryRuns.Results():
				message.DryRunResults = gather(result, w.dryRuns.Results())
			case <-w.Drift.Found():
				message.Drifts = w.Drift.Take(maxDrifts)
			case claim := <-w.Claims:
				message.Claims = []model.Claim{claim}
			case request := <-w.content.Requests():
				message.ContentRequests = []model.ContentRequest{request}
			case live := <-w.Live:
				message.Live = []model.LiveLog{live}
			case <-draining:
			case <-w.pinged:
			case <-heartbeat.C:
			}
		}
		// The drain is checked after the results are taken. Otherwise a task that was withdrawn for a
		// drain could be reported before the drain is, and the controller would send it straight back.
		select {
		case <-draining:
			message.Draining, draining = true, nil
		default:
		}
		if err := w.link.Send(message); err != nil {
			return w.awaitCause(ctx, err)
		}
		if message.Draining {
			w.State.markDrainSent()
		}
		heartbeat.Reset(liveness.ScaleToLease(liveness.AgentSilence, w.linkLease()))
	}
}

// gather adds to a dry run's result those that are waiting behind it.
func gather(first model.Result, more <-chan model.Result) []model.Result {
	results := []model.Result{first}
	for size := resultSize(first); size < maxResultBytes && len(results) < maxDryRunResults; {
		select {
		case result := <-more:
			results, size = append(results, result), size+resultSize(result)
		default:
			return results
		}
	}
	return results
}

// resultSize counts the bytes in those parts of a result that have no bound.
func resultSize(result model.Result) int {
	size := len(result.Planned.Type) + result.Planned.Data.Len() + len(result.Overwritten.Type) + result.Overwritten.Data.Len()
	if state := result.State; state != nil {
		size += len(state.Value.Type) + state.Value.Data.Len() + len(state.Raw) + len(state.Private)
	}
	return size
}

// awaitCause gives Receive a moment to fail too, because only Receive learns why the controller has ended
// the link.
func (w *worker) awaitCause(ctx context.Context, sendErr error) error {
	select {
	case <-ctx.Done():
		return nil
	case <-time.After(time.Second):
		return w.explain(sendErr, true)
	}
}
