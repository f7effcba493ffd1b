package workers

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/internal/system/memory"
	"github.com/reeve/reeve/workers/internal/agent/connection"
	"github.com/reeve/reeve/workers/internal/agent/content"
	"github.com/reeve/reeve/workers/internal/agent/deployer"
	"github.com/reeve/reeve/workers/internal/agent/drift"
	"github.com/reeve/reeve/workers/internal/agent/dryrun"
	"github.com/reeve/reeve/workers/internal/agent/journal"
	"github.com/reeve/reeve/workers/internal/agent/process"
	"github.com/reeve/reeve/workers/internal/agent/provider"
	"github.com/reeve/reeve/workers/internal/agent/workfolder"
)

const (
	// abortTimeout is how long stopped actions have to answer. It is longer than
	// their handlers wait before they kill a process.
	abortTimeout = 20 * time.Second
	// finalAckTimeout is how long the results of stopped actions then have to be acknowledged.
	finalAckTimeout = 2 * time.Second
	// reconnectTimeout is how long a stopping agent that has results waits for a link. It is longer than
	// the longest pause between two dials.
	reconnectTimeout = 4 * time.Second
	// commitTimeout is how long a stopping agent waits for a controller that is connected, but may have no
	// database.
	commitTimeout = 30 * time.Second
)

// AgentConfig is what an agent needs.
type AgentConfig struct {
	// DataDir holds the journal, the work folder and the records of processes. One process at a time can use it.
	DataDir string
	// KeyFile holds the key that seals what the agent keeps, and is made if it is missing.
	// The default is agent.key in DataDir.
	KeyFile   string
	Providers install.Config
	Version   string
	Logger    *zap.Logger // optional
	// Dial opens a link; its context lasts as long as that link. An errors.Unauthorized
	// ends the agent, and any other error is retried.
	Dial func(ctx context.Context, hello model.Hello) (model.ControllerLink, error)
}

// Agent is an agent's tree of workers, and a worker itself.
type Agent struct {
	catacomb  catacomb.Catacomb
	logger    *zap.Logger
	key       *seal.Key // seals every secret that the agent keeps on disk
	tree      *actors.Tree
	journal   *journal.Journal
	linkState *connection.State
	providers *provider.Pool
	processes *process.Supervisor
	deployer  *deployer.Deployer
	dryRuns   *dryrun.Runner
	drift     *drift.Checker

	discovering sync.Mutex // so that many requests at once cannot load the host
}

// NewAgent opens the journal and starts the agent, which connects in the background.
// It fails with errors.AlreadyExists if another agent has the data folder, and with
// errors.NotSupported if a newer one wrote it.
func NewAgent(config AgentConfig) (*Agent, error) {
	if config.DataDir == "" || config.Dial == nil {
		return nil, errors.NotValidf("an agent without a DataDir or a Dial")
	}
	dataDir, err := filepath.Abs(config.DataDir)
	if err != nil {
		return nil, errors.Annotate(err, "finding the agent's data folder")
	}
	keys, err := seal.EnsureKeyFile(cmp.Or(config.KeyFile, filepath.Join(dataDir, "agent.key")))
	if err != nil {
		return nil, err
	}
	a := &Agent{logger: cmp.Or(config.Logger, zap.NewNop()), key: keys[0], linkState: connection.NewState()}
	if a.journal, err = journal.Open(dataDir, a.key, a.logger); err != nil {
		return nil, err
	}
	if err := a.start(dataDir, config); err != nil {
		_ = a.journal.Close() // nothing was written
		return nil, err
	}
	return a, nil
}

func (a *Agent) start(dataDir string, config AgentConfig) error {
	cache := content.NewCache(dataDir)
	work, err := workfolder.Open(dataDir, cache)
	if err != nil {
		return err
	}
	if a.processes, err = process.Open(dataDir, a.key, a.logger); err != nil {
		return err
	}
	// The backoff is short because it paces reconnects, and work waits for those. It is reset soon, or
	// each hand-over of a rolling restart would take longer than the last.
	a.tree, err = actors.NewTree(actors.Config{Logger: a.logger, Backoff: actors.Backoff{Max: 3 * time.Second, ResetAfter: liveness.Heartbeat}})
	if err != nil {
		return errors.Trace(err)
	}
	copies := files.NewCopies(dataDir, a.key)
	a.providers = provider.NewPool(provider.Config{
		Parent: a.tree.Root(), Installer: install.New(config.Providers, a.logger), Work: work,
		Supervisor: a.processes, Copies: copies, Logger: a.logger,
	})
	a.deployer = deployer.New(deployer.Config{
		Work: work, Cache: cache, Journal: a.journal, Run: a.providers.Run, CheckLease: a.linkState.CheckLease, Logger: a.logger,
	})
	a.dryRuns = dryrun.NewRunner(dryrun.Config{
		Work: work, Providers: func(ctx context.Context) dryrun.Providers { return a.providers.Plan(ctx) }, Logger: a.logger,
	})
	a.drift = drift.New(drift.Config{
		Dir: a.deployer.Dir, Inspect: a.providers.Inspect, Sweep: func() drift.Session { return a.providers.Sweep() },
		Actions: a.deployer, Logger: a.logger,
	})
	hostname, _ := os.Hostname() // it is only shown
	link := connection.Config{
		Dial: func(ctx context.Context, hello model.Hello) (model.ControllerLink, error) {
			hello.Processes = model.ListResources(a.processes.Resources())
			return config.Dial(ctx, hello)
		},
		Hello: model.Hello{Hostname: hostname, Version: config.Version, Capabilities: model.AllCapabilities, MemoryCap: memory.Process().Cap()},
		State: a.linkState, Journal: a.journal, Deliver: a.deliver, Claims: a.deployer.Claims(), Live: a.deployer.Live(),
		HandleRequest: a.handleRequest, Content: cache, DryRuns: a.dryRuns, Drift: a.drift, Running: a.deployer.Running, Logger: a.logger,
	}
	a.processes.Resume(a.tree.Root(), a.drift.Recheck)
	for _, spec := range []actors.Spec{
		{Name: "deployer", Start: a.deployer.Start},
		{Name: "drift", Start: a.drift.Start},
		{Name: "connection", Start: func(ctx context.Context, _ *actors.Node) (actors.Worker, error) { return connection.Start(ctx, link) }},
	} {
		a.tree.Root().Add(spec)
	}
	return catacomb.Invoke(catacomb.Plan{Site: &a.catacomb, Work: a.loop, Init: []catacomb.Worker{a.tree, catacomb.Go(copies.Expire), catacomb.Go(cache.Collect)}})
}

func (a *Agent) deliver(message model.ControllerMessage) {
	a.processes.Deliver(message)
	a.deployer.Deliver(message)
}

// loop closes the journal last, when no action can have anything more to write.
func (a *Agent) loop() error {
	<-a.catacomb.Dying()
	a.abort()
	select {
	case <-a.dryRuns.Close(): // which needs the providers, to close its ephemeral resources
	case <-time.After(abortTimeout):
		a.logger.Error("a dry run did not stop", zap.Duration("waited", abortTimeout))
	}
	a.providers.Close()
	a.catacomb.Kill(a.tree.Wait())
	a.processes.Close()
	return a.journal.Close()
}

func (a *Agent) abort() {
	a.linkState.Drain()
	a.drift.Drain()
	select {
	case <-a.deployer.Abort():
	case <-time.After(abortTimeout):
		a.logger.Error("some actions did not stop; the next start will report them as interrupted", zap.Duration("waited", abortTimeout))
	}
}

// Kill stops running actions where they are, and journals what they answer for the
// next start to report. Call Drain first to let them finish.
func (a *Agent) Kill() { a.catacomb.Kill(nil) }

// Wait returns once the agent has stopped, with the error that ended it, if any.
func (a *Agent) Wait() error { return a.catacomb.Wait() }

// Report returns the status of each of the agent's workers.
func (a *Agent) Report() []actors.Status { return a.tree.Report() }

// Restart restarts one worker, as actors.Tree does. Running actions go on, except
// that those of a restarted provider are stopped if they do not end soon.
func (a *Agent) Restart(path string, cause error) error { return a.tree.Restart(path, cause) }

// Drain makes the agent take no more work, for good. It returns when the running actions have ended and
// their results are acknowledged, or are journaled and no controller can be reached. If ctx ends first, it
// stops those actions, and tries briefly to send their results. Call Kill afterwards.
func (a *Agent) Drain(ctx context.Context) {
	a.linkState.Drain()
	a.drift.Drain()
	select {
	case <-a.deployer.Drain():
		bounded, cancel := context.WithTimeout(ctx, commitTimeout)
		defer cancel()
		if a.awaitAcknowledgements(bounded) {
			return
		}
	case <-ctx.Done():
		a.logger.Warn("stopping the actions that are still running")
		a.abort()
	case <-a.catacomb.Dead():
		return
	}
	final, cancel := context.WithTimeout(context.WithoutCancel(ctx), finalAckTimeout)
	defer cancel()
	a.awaitAcknowledgements(final)
}

// awaitAcknowledgements returns false if ctx ends first.
func (a *Agent) awaitAcknowledgements(ctx context.Context) bool {
	for {
		acknowledged := a.journal.Changed()
		linked, drainSent, relinked := a.linkState.Link()
		if (!linked || drainSent) && a.journal.Unacknowledged() == 0 {
			return true
		}
		var giveUp <-chan time.Time
		if !linked { // its environment may be changing hands
			giveUp = time.After(reconnectTimeout)
		}
		select {
		case <-giveUp:
			return true
		case <-acknowledged:
		case <-relinked:
		case <-ctx.Done():
			return false
		}
	}
}
