// Package remoteagent is the controller's worker for one agent. It holds the links
// to that agent's processes, makes one of them primary, sends it the tasks from the
// deploy watcher, and passes results on to the scheduler until they are acknowledged.
package remoteagent

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

const tasksPerMessage = 64

// weightPerMessage bounds the values in one, which both sides hold several times over while it travels.
const weightPerMessage = 4 << 20

// Config is what the worker needs.
type Config struct {
	Name       string
	AgentQueue *dispatcher.AgentQueue
	Heartbeat  *Heartbeat
	Addresses  []string // of the controllers, for the agent to remember
	// ReadPiece returns a piece of a file of a release, as releasedb.Piece does.
	ReadPiece func(ctx context.Context, sum string, size int64, n int) ([]byte, error)
	Logger    *zap.Logger
}

// Worker serves one agent. Its loop owns all of its state.
type Worker struct {
	Config
	catacomb catacomb.Catacomb
	received chan *received

	sessions []*session // in the order in which they may become primary
	primary  *session
	elected  bool // this worker has had a primary
	// reservedUntil is the time up to which the last primary is waited for. After it another process may
	// become primary, and the open tasks of the last one are given up.
	reservedUntil time.Time
	timer         *time.Timer // fires at reservedUntil

	generation, parallelism, slowCreates int
	rewinds                              int // how often the database had gone back in time when the open links were accepted
	unacknowledged                       map[model.ActionID]model.Result
	unreported                           dispatcher.Report
	backlog                              backlog
	refusals                             int    // how often in a row a message was too large
	requests                             uint64 // the ID of the last request that was sent
}

// New starts the worker.
func New(c Config) (*Worker, error) {
	w := &Worker{
		Config: c, received: make(chan *received), unacknowledged: map[model.ActionID]model.Result{},
		unreported: dispatcher.Report{Agent: c.Name}, reservedUntil: time.Now().Add(liveness.AgentLease),
		backlog: backlog{account: memory.Process().Receive()},
	}
	_, w.rewinds = c.AgentQueue.Timeline().Now()
	deploys := c.AgentQueue.WatchDeploys()
	err := catacomb.Invoke(catacomb.Plan{Site: &w.catacomb, Work: func() error { return w.loop(deploys) }})
	return w, errors.Trace(err)
}

// Kill stops the worker and ends its links. The agent dials again.
func (w *Worker) Kill() { w.catacomb.Kill(nil) }

// Wait returns why the worker stopped.
func (w *Worker) Wait() error { return w.catacomb.Wait() }

func (w *Worker) loop(deploys *dispatcher.DeployWatcher) error {
	defer deploys.Kill() // it cannot fail, so it need not be in the catacomb
	w.timer = time.NewTimer(time.Until(w.reservedUntil))
	defer w.timer.Stop()
	defer w.backlog.account.Close()
	defer w.AgentQueue.SetRefusal(nil)
	defer func() {
		for _, s := range slices.Clone(w.sessions) {
			w.drop(s, errRestarting)
		}
	}()
	for {
		var reports chan<- dispatcher.Report
		if len(w.unreported.Claims)+len(w.unreported.Results)+len(w.unreported.Drifts) > 0 {
			reports = w.AgentQueue.Reports()
		}
		select {
		case <-w.catacomb.Dying():
			return w.catacomb.ErrDying()
		case <-deploys.Changes():
			w.deploy(deploys)
		case incoming := <-w.AgentQueue.Links:
			w.admit(incoming)
		case received := <-w.received:
			w.handleReceived(received)
		case reports <- w.unreported:
			w.unreported, w.backlog.unreported = dispatcher.Report{Agent: w.Name}, 0
		case dryRun := <-w.AgentQueue.DryRuns:
			w.startDryRun(dryRun)
		case request := <-w.AgentQueue.Requests:
			w.sendRequest(request)
		case <-w.timer.C:
		}
		w.elect()
	}
}

// elect chooses a primary if there is none, and sends each process its role if that has changed.
func (w *Worker) elect() {
	for _, s := range w.sessions {
		if w.primary != nil || w.generation == 0 {
			break
		}
		// The last primary is waited for if it has open tasks. It is also waited for after this worker has
		// restarted, because a failover would move the agent's host processes.
		lastPrimary := w.AgentQueue.LastPrimary()
		otherWasPrimary := !w.elected && lastPrimary != "" && lastPrimary != s.hello.Journal
		waitsForOther := otherWasPrimary || w.AgentQueue.HasTasksForOtherJournal(s.hello.Journal)
		wait := time.Until(w.reservedUntil)
		eligible := !s.draining && !s.hello.IsCopy
		if eligible && (!waitsForOther || wait <= 0) {
			w.primary, w.elected = s, true
			w.Logger.Info("agent connected", zap.String("agent", w.Name), zap.String("hostname", s.hello.Hostname))
			w.publish(s, true)
			w.AgentQueue.Resend()
		} else if wait > 0 {
			w.timer.Reset(wait)
		}
	}
	for _, s := range w.sessions {
		role := model.Role{
			Primary: s == w.primary, Parallelism: w.parallelism, SlowCreates: w.slowCreates, Addresses: w.Addresses,
			Copy: s.hello.IsCopy, Lease: s.watchdog.lease,
		}
		role.Superseded = w.primary != nil && !role.Primary || role.Copy
		if s.role == nil || s.role.Primary != role.Primary || s.role.Superseded != role.Superseded ||
			s.role.Parallelism != role.Parallelism || s.role.SlowCreates != role.SlowCreates {
			s.role = new(role)
			s.send(model.ControllerMessage{Role: s.role})
		}
	}
}

// publish tells the scheduler how the primary's session stands.
func (w *Worker) publish(s *session, connected bool) {
	hello := s.hello
	hello.Session, hello.LastSession = "", "" // they belong to the link
	w.AgentQueue.SetPresence(model.Presence{Agent: w.Name, Connected: connected, Draining: s.draining, Hello: hello, CopyHost: w.copyHost()})
}

// drop ends a session, and fails the requests and dry runs that it has not answered.
func (w *Worker) drop(s *session, cause error) {
	if err := s.end(cause); err != nil {
		w.catacomb.Kill(err)
	}
	w.sessions = slices.DeleteFunc(w.sessions, func(other *session) bool { return other == s })
	if errors.HasType[*memory.Shortage](cause) || errors.HasType[*limit.Error](cause) {
		if w.refusals++; w.refusals > 1 { // the first may be due to other work, which passes
			w.AgentQueue.SetRefusal(cause)
		}
	}
	for id := range s.replies {
		s.endReply(id, "it disconnected")
	}
	for id, inbox := range s.dryRunTasks {
		inbox.Put(w.Name, model.Result{Action: id, Outcome: model.Withdrawn})
	}
	if s == w.primary {
		w.primary, w.reservedUntil = nil, s.watchdog.lastReceived().Add(s.watchdog.lease)
		w.Logger.Info("agent disconnected", zap.String("agent", w.Name), zap.String("cause", cause.Error()))
		w.publish(s, false)
	} else if s.hello.IsCopy {
		w.AgentQueue.SetCopyHost(w.copyHost())
	}
}

// handleReceived acts on a message from a process, or on the end of its link.
func (w *Worker) handleReceived(h *received) {
	s := h.session
	if !slices.Contains(w.sessions, s) {
		return
	}
	if h.err != nil {
		w.drop(s, h.err)
		return
	}
	if s.hello.IsCopy {
		h.message = s.keepFinishedChanges(h.message)
	}
	if err := cmp.Or(w.backlog.admit(h.message), w.conflict(h.message.Results), w.serveContent(s, h.message.ContentRequests)); err != nil {
		w.drop(s, err)
		return
	}
	if w.refusals > 0 && len(h.message.Results) > 0 {
		w.refusals = 0
		w.AgentQueue.SetRefusal(nil)
	}
	for _, result := range h.message.Results {
		if _, ok := w.unacknowledged[result.Action]; !ok {
			w.unacknowledged[result.Action] = result
			w.backlog.results += sizeOfResult(result)
			w.unreported.Results = append(w.unreported.Results, result)
		}
		s.reported[result.Action] = true
	}
	for _, log := range h.message.Live {
		w.AgentQueue.Log(s.hello.Journal, log)
	}
	for _, part := range h.message.Replies {
		s.addReplyPart(part)
		s.noteReply(part.ID)
	}
	for _, result := range h.message.DryRunResults {
		if inbox, ok := s.dryRunTasks[result.Action]; ok {
			inbox.Put(w.Name, result)
			delete(s.dryRunTasks, result.Action)
		}
	}
	if s == w.primary {
		w.unreported.Drifts = append(w.unreported.Drifts, h.message.Drifts...)
		w.unreported.Claims = append(w.unreported.Claims, h.message.Claims...)
		w.backlog.add(h.message)
	}
	if h.message.Draining && !s.draining {
		s.draining = true
		if s == w.primary {
			w.publish(s, true)
		}
	}
}

// deploy sends what the scheduler has committed: acknowledgements to each process that reported the
// result, and all else to the primary.
func (w *Worker) deploy(deploys *dispatcher.DeployWatcher) {
	d := deploys.Take()
	for _, ack := range d.Acks {
		if result, ok := w.unacknowledged[ack.Action]; ok {
			w.backlog.results -= sizeOfResult(result)
			delete(w.unacknowledged, ack.Action)
		}
	}
	_ = w.backlog.charge(0) // only what is yet to be taken can be refused
	if d.Generation != w.generation {
		w.unreported.Results = slices.Collect(maps.Values(w.unacknowledged))
	}
	w.generation, w.parallelism, w.slowCreates = d.Generation, d.Parallelism, d.SlowCreates

	mark, rewinds := w.AgentQueue.Timeline().Now()
	if rewinds != w.rewinds {
		// Each process must dial again and show its mark, before it is sent a task that it may have done
		// already.
		for _, s := range slices.Clone(w.sessions) {
			w.drop(s, errors.New("the database went back in time"))
		}
		w.rewinds = rewinds
	}
	for _, s := range w.sessions {
		message := model.ControllerMessage{Mark: mark}
		for _, ack := range d.Acks {
			if s.reported[ack.Action] {
				delete(s.reported, ack.Action)
				message.Acks = append(message.Acks, ack)
			}
		}
		if s == w.primary {
			w.assign(d, message)
		} else if len(message.Acks) > 0 {
			s.send(message)
		}
	}
}

// assign sends the primary its files, tasks, watches and sweeps, in that order. The first of them go into
// the given message, and the rest into further ones.
func (w *Worker) assign(d dispatcher.Deploys, message model.ControllerMessage) {
	s := w.primary
	tasks := make([]model.Task, 0, len(d.Tasks))
	for _, assignment := range d.Tasks {
		// An agent whose disk was full forgets a result when it restarts. It would run the task
		// again, and the first result would be committed in place of the second.
		_, answered := w.unacknowledged[assignment.Task.Action]
		if assignment.Journal == s.hello.Journal && !answered {
			tasks = append(tasks, *assignment.Task)
		}
	}
	watches := d.Watches
	for i := range watches.Set {
		if watch := &watches.Set[i]; !s.hello.CanHold(&watch.Task) {
			*watch = watch.WithoutValues()
		}
	}
	if w.Name == model.DefaultAgent {
		var err error
		if message.Files, err = s.newFiles(d.Files); err != nil {
			s.link.Close(err) // and the process dials again
			return
		}
	}
	for {
		n := fitInMessage(tasks, (*model.Task).Weight)
		message.Tasks, tasks = tasks[:n], tasks[n:]
		if len(tasks) == 0 && (watches.Reset || len(watches.Set)+len(watches.Removed)+len(watches.Sweeps) > 0) {
			n = fitInMessage(watches.Set, func(w *model.Watch) model.Weight { return w.Task.Weight() })
			message.Watches = &model.Watches{Reset: watches.Reset, Removed: watches.Removed, Set: watches.Set[:n]}
			watches = model.Watches{Set: watches.Set[n:], Sweeps: watches.Sweeps}
			if len(watches.Set) == 0 {
				message.Watches.Sweeps, watches.Sweeps = watches.Sweeps, nil
			}
		}
		if len(message.Tasks)+len(message.Acks) == 0 && message.Watches == nil && message.Files == nil {
			return
		}
		s.send(message)
		message = model.ControllerMessage{}
	}
}

// fitInMessage returns how many of some tasks or watches go into the next message. The first always does.
func fitInMessage[T model.Task | model.Watch](items []T, weigh func(*T) model.Weight) (n int) {
	for weight := int64(0); n < min(len(items), tasksPerMessage); n++ {
		if weight += weigh(&items[n]).Whole(); n > 0 && weight > weightPerMessage {
			break
		}
	}
	return n
}

// startDryRun sends part of a dry run to the primary. Without one, its tasks are withdrawn.
func (w *Worker) startDryRun(r *dispatcher.DryRun) {
	s := w.primary
	if s == nil {
		for _, task := range r.Tasks {
			r.Inbox.Put(w.Name, model.Result{Action: task.Action, Outcome: model.Withdrawn})
		}
		return
	}
	if s.dryRuns[r.ID] == nil && !r.Done && w.Name == model.DefaultAgent && len(r.Draft.Manifest.Files) > 0 {
		var err error
		if r.Files, err = s.workFiles(r.Draft, s.files); err != nil {
			s.link.Close(err) // which withdraws the tasks
		}
		s.dryRuns[r.ID] = r.Draft
	}
	if r.Done {
		delete(s.dryRuns, r.ID)
		maps.DeleteFunc(s.dryRunTasks, func(_ model.ActionID, inbox *dispatcher.Inbox) bool { return inbox == r.Inbox })
	}
	for _, task := range r.Tasks {
		s.dryRunTasks[task.Action] = r.Inbox
	}
	s.send(model.ControllerMessage{DryRuns: []model.DryRun{r.DryRun}})
}
