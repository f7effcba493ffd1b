// Package provider decides which provider process each action, plan and check gets.
//
// A process holds the tokens, files and caches of the moment when it was configured, so
// it is used only while those are likely to be good:
//
//   - It serves one configuration, in one folder, and one release, plan or sweep. The
//     release that a plan was for may take over that plan's process.
//   - No call starts on it once it is old, and no action once it has served too many calls.
//   - A resource whose action failed gets a process that was begun after the failure.
//
// Providers guard some changes with locks inside the process. So the actions that may
// change things wait until those on any other process of the configuration have ended,
// or that process is old.
//
// Each configuration has a slot, and a node provider/NAME, which appears on demand, fails
// when a process of an action does, and goes when idle. The processes belong to the Pool
// rather than to that node, so that the crash of one never cuts off a change in another.
package provider

import (
	"context"
	"sync"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/files"
	plugin "github.com/reeve/reeve/internal/handler/provider"
	"github.com/reeve/reeve/internal/handler/provider/install"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/workers/internal/agent/workfolder"
)

const (
	// describeTimeout bounds starting a provider and asking for its schema.
	describeTimeout = 2 * time.Minute
	// openTimeout bounds opening an ephemeral resource, which is no action that an operator could cancel.
	openTimeout = 10 * time.Minute
	// failureHold is how long further actions are given the error of a failed start, so that a thousand of
	// them do not cost a thousand starts.
	failureHold = time.Second
	// restartTimeout is how long a restart of the node lets running actions go on.
	restartTimeout = 10 * time.Second
)

// limits says how long things last. Only tests change it.
type limits struct {
	// age is how long after its Configure a process takes calls. It is ten minutes, less
	// some time for the journal, which is written between the choice of a process and a change.
	age time.Duration
	// idle is how long a release's process waits for another action.
	idle time.Duration
	// linger is how long a plan's process waits for its release, and how long a spare waits to be used.
	linger time.Duration
	// spareDelay is how long a slot must be unused before its spare starts, so that the start takes no
	// time from a release that follows its plan at once.
	spareDelay time.Duration
	// nodeIdle is how long an unused slot and its node stay, so that its last error can be seen.
	nodeIdle time.Duration
	// notice is how long a wait lasts before it is shown.
	notice time.Duration
	calls  int // see plugin.Config.MaxCalls
}

var defaultLimits = limits{
	age: 10*time.Minute - 10*time.Second, idle: 10 * time.Second, linger: time.Minute,
	spareDelay: 500 * time.Millisecond, nodeIdle: 5 * time.Minute, notice: 5 * time.Second,
}

// Config is what a Pool needs.
type Config struct {
	Parent     *actors.Node // of its nodes
	Installer  *install.Installer
	Work       *workfolder.Folder
	Supervisor command.Supervisor // runs the processes of host_process
	Copies     *files.Copies      // keeps what host_file overwrites
	Logger     *zap.Logger
}

// Pool is safe for concurrent use.
type Pool struct {
	config Config
	limits limits

	ctx       context.Context // every process's is made from it
	cancel    context.CancelFunc
	processes sync.WaitGroup

	// mu also guards every slot and process.
	mu    sync.Mutex
	slots map[model.ProviderName]*slot
	// ephemeralUsers has a channel for each running action that has ephemeral values, which is closed at its end.
	ephemeralUsers map[chan struct{}]struct{}
}

// NewPool returns a pool, which the caller must close.
func NewPool(config Config) *Pool {
	p := &Pool{config: config, limits: defaultLimits, slots: map[model.ProviderName]*slot{}, ephemeralUsers: map[chan struct{}]struct{}{}}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	return p
}

// Close ends every process, and waits for that.
func (p *Pool) Close() {
	p.mu.Lock()
	p.cancel()
	p.mu.Unlock()
	p.processes.Wait()
}

// slot returns a configuration's slot, and makes it if there is none. The caller holds p.mu.
func (p *Pool) slot(name model.ProviderName) *slot {
	s := p.slots[name]
	if s == nil {
		s = newSlot(p, name)
		p.slots[name] = s
		p.config.Parent.Add(actors.Spec{Name: s.nodeName(), Start: s.start})
	}
	return s
}

// Describe returns the newest build at hand that meets a requirement, and installs one if
// there is none. A build that is among the known ones comes without its schema.
func (p *Pool) Describe(ctx context.Context, requirement model.Requirement, known []string) (model.ProviderBuild, error) {
	if build, ok := builtin.Builds()[requirement.Source]; ok {
		return build, nil
	}
	binary, err := p.config.Installer.Binary(ctx, requirement)
	if err != nil {
		return model.ProviderBuild{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	build, err := plugin.Describe(ctx, binary, known)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errors.Errorf("provider %s did not start within %s", requirement.Source, describeTimeout)
	}
	return build, err
}
