// Package provider runs Terraform and OpenTofu providers, of protocol 5 or 6, as
// handlers. It finds their binaries, starts and configures their processes, and
// holds them to the rules that the protocol leaves to its client. When a process
// should give way to a new one is for the caller to decide.
package provider

import (
	"cmp"
	"context"
	"crypto/sha256"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/juju/errors"
	"go.uber.org/zap"
	"gopkg.in/tomb.v2"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

const (
	// terraformVersion is the version of the language that providers are told they serve.
	terraformVersion = "1.11.0"
	// stopInterval is how often a process is told to stop until its calls return. Once
	// is not enough: a stop does not reach a call that is still on its way.
	stopInterval = 250 * time.Millisecond
	// memoryCheckPeriod is the number of calls between two checks of a process's memory.
	memoryCheckPeriod = 256

	defaultMaxCalls  = 20_000
	defaultMaxGrowth = 256 << 20
	defaultStopGrace = 10 * time.Second
)

// Config says what a Worker runs.
type Config struct {
	Binary   Binary // not Packed
	WorkDir  string // the provider's working directory
	Provider model.Provider
	Logger   *zap.Logger // may be nil

	// Many providers leak memory on every call. A process NeedsRestart after MaxCalls calls (20,000), or
	// on Linux once its memory has both doubled and grown by MaxGrowth bytes (256 MiB).
	MaxCalls  int
	MaxGrowth int64
	// StopGrace is how long calls that were told to stop have to answer (10s).
	// Then their process is killed.
	StopGrace time.Duration
}

// Worker is one process of a provider. Once configured, it is that provider's Handler.
type Worker struct {
	tomb    tomb.Tomb
	config  Config
	process *process
	info    *buildInfo
	// nonLegacy holds the names of the types that were seen not to use the legacy SDK.
	nonLegacy sync.Map
	settled   settledAnswers

	baseline     int64 // its memory when it was newly configured
	needsRestart atomic.Bool
}

var _ handler.Handler = (*Worker)(nil)

// Start is Launch and then Configure.
func Start(ctx context.Context, config Config) (*Worker, error) {
	w, err := Launch(ctx, config)
	if err == nil {
		err = w.Configure(ctx, config.Provider)
	}
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Launch starts a provider but does not configure it, so it holds no token and no cache
// yet. ctx bounds only the start.
func Launch(ctx context.Context, config Config) (*Worker, error) {
	config.Logger = cmp.Or(config.Logger, zap.NewNop())
	config.MaxCalls = cmp.Or(config.MaxCalls, defaultMaxCalls)
	config.MaxGrowth = cmp.Or(config.MaxGrowth, defaultMaxGrowth)
	config.StopGrace = cmp.Or(config.StopGrace, defaultStopGrace)
	if _, err := os.Stat(cmp.Or(config.WorkDir, ".")); err != nil {
		return nil, errors.Annotatef(err, "the working directory of provider %s", config.Binary)
	}
	p, err := launch(ctx, config.Binary, config.WorkDir, config.Logger)
	if err != nil {
		return nil, err
	}
	w := &Worker{config: config, process: p}
	w.tomb.Go(w.loop)
	if w.info, err = buildInfoFrom(ctx, p); err != nil {
		return nil, w.abandon(ctx, err)
	}
	return w, nil
}

// Configure must be called once, before any call of a Handler. It takes as long as the
// provider does, unless ctx ends. After an error, which holds no secret of the
// configuration, the process has ended.
func (w *Worker) Configure(ctx context.Context, provider model.Provider) error {
	if provider.Name.IsForFunctions() {
		return nil
	}
	config, err := w.validate(ctx, provider)
	if err == nil {
		err = callAboutConfig(ctx, w, configureProvider, configureRequest{terraformVersion, config, capabilities})
	}
	if err != nil {
		return w.abandon(ctx, err)
	}
	w.baseline = w.process.child.resident()
	return nil
}

// validate has the provider check its configuration, and returns that encoded. A build is asked only once
// about the same bytes. A process of the legacy SDK checks all of its own schemas on its first such call,
// which adds a third to a large provider's start.
func (w *Worker) validate(ctx context.Context, provider model.Provider) (wireValue, error) {
	block := w.info.catalog.Provider().Config
	ty, err := handler.NewType("provider configuration", &model.Schema{Block: block})
	if err != nil {
		return wireValue{}, err
	}
	value, err := ty.Decode(provider.Config)
	if err != nil {
		return wireValue{}, err
	}
	w.process.secrets.ConcealParts(value, append(block.SensitivePaths(value), provider.Config.Sensitive...))
	encoded, err := encode(ty.Codec, value)
	if err != nil {
		return wireValue{}, err
	}
	sum := sha256.Sum256(encoded.Msgpack)
	if last, _ := w.info.validConfigs.Load(provider.Name); last == sum {
		return encoded, nil
	}
	err = callAboutConfig(ctx, w, validateProvider, validateProviderRequest{encoded})
	if err == nil {
		w.info.validConfigs.Store(provider.Name, sum)
	}
	return encoded, err
}

// callAboutConfig makes a call about the provider's configuration, and logs its warnings.
func callAboutConfig[Request any](ctx context.Context, w *Worker, method rpc[Request, response], request Request) error {
	answer, err := method.invoke(ctx, w.process.link, request)
	if err != nil {
		return w.process.explain(ctx, err)
	}
	return answer.Diagnostics.split(func(warning string) {
		w.config.Logger.Warn("provider warning", zap.String("warning", w.process.secrets.Redact(warning)))
	})
}

// abandon ends a process that cannot be configured, and returns why.
func (w *Worker) abandon(ctx context.Context, cause error) error {
	w.Kill()
	_ = w.Wait() // a crash is the cause already
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return errors.Errorf("configuring provider %s: %s", w.config.Binary, w.process.secrets.Paragraph(cause))
}

// Kill tells the calls in flight to stop, and ends the provider once they have
// answered or StopGrace has passed. Later calls get handler.ErrWithdrawn.
func (w *Worker) Kill() { w.tomb.Kill(nil) }

// Wait returns once the process has ended. After a crash, the error has the exit
// status and the panic's stack.
func (w *Worker) Wait() error { return w.tomb.Wait() }

// Dying is closed once the worker takes no more calls.
func (w *Worker) Dying() <-chan struct{} { return w.tomb.Dying() }

// NeedsRestart reports whether the process has served so many calls, or grown so much, that it should get
// no more actions.
func (w *Worker) NeedsRestart() bool { return w.needsRestart.Load() }

// CutOff reports whether a call was told to stop. That call's work may go on until the process has ended.
func (w *Worker) CutOff() bool { return w.process.child.cutOff.Load() }

// IsCurrent reports whether the binary's file is still the one that the process was started from.
func (w *Worker) IsCurrent() bool { return w.process.file == StampOf(w.config.Binary.Path) }

// loop owns the process until it has ended.
func (w *Worker) loop() error {
	p := w.process
	defer p.end()
	select {
	case <-w.tomb.Dying():
	case <-p.child.exited:
		w.tomb.Kill(p.crash())
	}
	p.retire()
	w.stopCalls(p)
	return nil
}

func (w *Worker) stopCalls(p *process) {
	deadline := time.After(w.config.StopGrace)
	for next := time.After(0); ; next = time.After(stopInterval) {
		select {
		case <-p.idle:
			return
		case <-p.child.exited:
			return
		case <-deadline:
			p.child.kill()
			return
		case <-next:
			ctx, cancel := context.WithTimeout(context.Background(), exitDelay)
			_, _ = stopProvider.invoke(ctx, p.link, empty{}) // the calls' own answers say how it went
			cancel()
		}
	}
}

// enter registers a call with the process. The caller must call its leave.
func (w *Worker) enter(ctx context.Context, caller *handler.Log) error {
	if w.tomb.Alive() && ctx.Err() == nil {
		if served, ok := w.process.enter(caller); ok {
			if w.isOverused(served) {
				w.needsRestart.Store(true)
			}
			return nil
		}
	}
	if err := w.tomb.Err(); err != nil && !errors.Is(err, tomb.ErrStillAlive) {
		return err
	}
	return handler.ErrWithdrawn
}

func (w *Worker) isOverused(served int) bool {
	if served >= w.config.MaxCalls {
		return true
	}
	return served%memoryCheckPeriod == 0 && w.process.child.resident()-w.baseline > max(w.config.MaxGrowth, w.baseline)
}
