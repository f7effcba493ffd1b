package actors

import (
	"cmp"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/actors/catacomb"
)

// Worker is what a node runs.
type Worker = catacomb.Worker

// Config tunes a tree. Every field may be left zero.
type Config struct {
	Logger  *zap.Logger
	Backoff Backoff
	// StopTimeout, 30s by default, is how long a killed worker is waited for. After
	// that it is a straggler: it is reported, and the tree goes on without it. It is also
	// how long a node's children may take to stop in order, before the rest are stopped at once.
	StopTimeout time.Duration
}

// Tree supervises workers, and is one itself.
type Tree struct {
	config   Config
	registry *registry
	root     *Node

	done chan struct{}
	err  error // written before done is closed
}

// sharedSystem holds the actors of every tree. An empty system takes 3 MB, and an agent's process has a
// tree for each environment. It runs no goroutine of its own, so nothing has to stop it.
var sharedSystem = sync.OnceValue(func() *actor.ActorSystem {
	// Proto.Actor would log the bodies of messages, and failures that are logged here.
	return actor.NewActorSystem(actor.WithLoggerFactory(func(*actor.ActorSystem) *slog.Logger {
		return slog.New(slog.DiscardHandler)
	}))
})

// NewTree starts an empty tree. It runs until it is killed or meets a Fatal error.
func NewTree(config Config) (*Tree, error) {
	if err := config.Backoff.validate(); err != nil {
		return nil, err
	}
	if config.StopTimeout < 0 {
		return nil, errors.NotValidf("a negative StopTimeout")
	}
	config.Backoff = config.Backoff.withDefaults()
	config.StopTimeout = cmp.Or(config.StopTimeout, 30*time.Second)
	config.Logger = cmp.Or(config.Logger, zap.NewNop())

	t := &Tree{config: config, registry: newRegistry(), done: make(chan struct{})}
	system := sharedSystem()
	pid := system.Root.Spawn(actor.PropsFromProducer(func() actor.Actor { return &host{tree: t} }))
	t.root = &Node{address: address{system: system, pid: pid}}
	return t, nil
}

// Root returns the node above all others. It has no worker, and its path is empty.
func (t *Tree) Root() *Node { return t.root }

// Kill begins to stop every worker.
func (t *Tree) Kill() { t.root.address.send((*host).halt) }

// Wait blocks until the tree has stopped. It returns the Fatal error that stopped
// it, or else an error that names any stragglers. Workers' other errors are logged.
func (t *Tree) Wait() error {
	<-t.done
	return t.err
}

func (t *Tree) finish(fatal error) {
	t.err = fatal
	if paths := t.registry.stragglerPaths(); fatal == nil && len(paths) > 0 {
		const named = 10
		if len(paths) > named {
			paths = append(paths[:named], fmt.Sprintf("and %d more", len(paths)-named))
		}
		t.err = errors.NewTimeout(nil, fmt.Sprintf("workers did not stop within %s: %s", t.config.StopTimeout, strings.Join(paths, ", ")))
	}
	close(t.done)
}

// Report returns the status of every node but the root, each parent before its
// children. It waits for no worker.
func (t *Tree) Report() []Status { return t.registry.report() }

// Restart kills the worker at path and starts it again without a backoff. When
// Restart returns, the restart is counted and cause is the node's last error; the
// rest follows. An unknown path is errors.NotFound.
func (t *Tree) Restart(path string, cause error) error {
	if cause == nil {
		cause = errors.New("restarted on request")
	}
	entry := t.registry.find(path)
	if entry == nil {
		return errors.NotFoundf("worker %q", path)
	}
	t.config.Logger.Info("restarting a worker", zap.String("worker", path), zap.String("cause", cause.Error()))
	t.registry.failed(entry, cause)
	entry.parent.send(func(parent *host) { parent.restartNow(entry) })
	return nil
}

// Fatal marks an error that no restart can cure. A worker or a Start function that
// returns it, however wrapped, ends its tree and any tree around that.
func Fatal(err error) error {
	if err == nil {
		return nil
	}
	return fatalError{err}
}

// IsFatal reports whether err was marked by Fatal.
func IsFatal(err error) bool { return errors.HasType[fatalError](err) }

type fatalError struct{ error }

func (e fatalError) Unwrap() error { return e.error }
