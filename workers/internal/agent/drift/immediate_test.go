package drift

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/handlertest"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/seal"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// diskRig watches real files, and plays the controller. No timer comes due in it.
type diskRig struct {
	*testing.T
	*Checker
	dir     string
	copies  *files.Copies
	logs    *observer.ObservedLogs
	checked chan struct{}
	serial  int64
}

type noActions struct{}

func (noActions) Acting(model.ResourceID) bool  { return false }
func (noActions) Using(model.ProviderName) bool { return false }

const never = 200 * 365 * 24 * time.Hour

func newDiskRig(t *testing.T, newWatcher func() (*fsnotify.Watcher, error)) *diskRig {
	core, logs := observer.New(zap.WarnLevel)
	r := &diskRig{T: t, dir: t.TempDir(), logs: logs, checked: make(chan struct{}, 1)}
	key, err := seal.NewKey()
	r.must(err)
	r.copies = files.NewCopies(t.TempDir(), key)
	r.Checker = New(Config{
		Dir: func(context.Context) (string, error) { return r.dir, nil }, Actions: noActions{}, Logger: zap.New(core),
		Inspect: func(ctx context.Context, task model.Task, dir string) model.Result {
			defer wakeup.Signal(r.checked).Notify()
			return handler.Inspect(ctx, host.New(dir, nil, r.copies), task)
		},
	})
	r.newWatcher = newWatcher
	worker, _ := r.Start(t.Context(), nil)
	t.Cleanup(func() { r.must(catacomb.Stop(worker)) })
	r.Deliver(model.ControllerMessage{Role: primary})
	return r
}

func (r *diskRig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *diskRig) at(name string) string { return filepath.Join(r.dir, name) }

// repair runs an action on a file, and returns the watch to send after it.
func (r *diskRig) repair(name string) model.Watch {
	config := fmt.Sprintf(`path = %q, content = "right"`, r.at(name))
	file := handlertest.New(r.T, host.New(r.dir, nil, r.copies), "host_file")
	file.Task.Resource, file.Task.Provider.Source = model.ResourceID(name), model.HostProvider
	r.Deliver(model.ControllerMessage{Tasks: []model.Task{file.Task}})
	file.Deploy(config)
	file.Task.Kind, file.Task.Config = model.KindPlan, handlertest.Value(r.T, config)
	r.serial++
	return model.Watch{Task: file.Task, Serial: r.serial, Interval: never}
}

func (r *diskRig) send(watch model.Watch) {
	r.Deliver(model.ControllerMessage{Watches: &model.Watches{Set: []model.Watch{watch}}})
}

// settle returns when a file is right, watched and checked.
func (r *diskRig) settle(name string) model.Watch {
	watch := r.repair(name)
	select {
	case <-r.checked:
	default:
	}
	r.send(watch)
	<-r.checked
	return watch
}

func (r *diskRig) awaitDrift(watch model.Watch) {
	for range r.Found() {
		for _, drift := range r.Take(100) {
			if drift.Serial == watch.Serial && drift.Difference != "" {
				return
			}
		}
	}
}

func TestChangesAreFoundAtOnce(t *testing.T) {
	for name, change := range map[string]func(*diskRig) error{
		"deleted":             func(r *diskRig) error { return os.Remove(r.at("a/b/file")) },
		"edited":              func(r *diskRig) error { return os.WriteFile(r.at("a/b/file"), []byte("wrong"), 0o600) },
		"folders deleted":     func(r *diskRig) error { return os.RemoveAll(r.at("a")) },
		"parent renamed":      func(r *diskRig) error { return os.Rename(r.at("a/b"), r.at(fmt.Sprint(r.serial))) },
		"grandparent renamed": func(r *diskRig) error { return os.Rename(r.at("a"), r.at(fmt.Sprint(r.serial))) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newDiskRig(t, fsnotify.NewWatcher)
			r.settle("a/b/neighbour") // keeps the folders' places through each repair
			for range 5 {
				watch := r.settle("a/b/file")
				r.must(change(r))
				r.awaitDrift(watch)
				watch = r.settle("a/b/file")
				r.must(os.Remove(r.at("a/b/file")))
				r.awaitDrift(watch)
			}
		})
	}
}

func TestFoldersBehindLinks(t *testing.T) {
	r := newDiskRig(t, fsnotify.NewWatcher)
	direct := r.settle("one/direct")
	r.must(os.Symlink("one", r.at("current")))
	linked := r.settle("current/linked")
	r.must(os.Remove(r.at("one/linked")))
	r.awaitDrift(linked)

	linked = r.settle("current/linked")
	r.must(os.Symlink("two", r.at("next")))
	r.must(os.Rename(r.at("next"), r.at("current")))
	r.awaitDrift(linked)
	r.must(os.Remove(r.at("one/direct")))
	r.awaitDrift(direct)
}

func TestChangeBeforeTheWatchArrives(t *testing.T) {
	r := newDiskRig(t, fsnotify.NewWatcher)
	watch := r.repair("file")
	r.must(os.Remove(r.at("file")))
	r.must(os.Mkdir(r.at("file"), 0o700))
	r.send(watch)
	r.awaitDrift(watch)
}

func TestWithoutWatchesTheTimerFindsIt(t *testing.T) {
	r := newDiskRig(t, func() (*fsnotify.Watcher, error) { return nil, syscall.EMFILE })
	r.settle("other")
	watch := r.repair("file")
	watch.Interval = 10 * time.Millisecond
	r.send(watch)
	<-r.checked
	r.must(os.Remove(r.at("file")))
	r.awaitDrift(watch)
	if warnings := r.logs.FilterMessageSnippet("cannot be watched").Len(); warnings != 1 {
		t.Fatalf("%d warnings", warnings)
	}
}

func TestStandbyAndDrainingAgentsWatchNothing(t *testing.T) {
	for _, leave := range []func(*Checker){(*Checker).Drain, func(c *Checker) { c.Deliver(model.ControllerMessage{Role: &model.Role{}}) }} {
		r := &diskRig{T: t, dir: t.TempDir(), Checker: New(Config{})}
		watched := &pathWatcher{open: fsnotify.NewWatcher}
		r.Deliver(model.ControllerMessage{Role: primary})
		r.send(r.repair("file"))
		if r.syncPaths(watched); len(watched.watcher.WatchList()) == 0 {
			t.Error("the primary watches nothing")
		}
		leave(r.Checker)
		if r.syncPaths(watched); watched.watcher != nil {
			t.Fatal("the watcher is still open")
		}
	}
}
