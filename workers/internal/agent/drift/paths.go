package drift

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/fsnotify/fsnotify"
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// pathWatcher reports which resources' paths may have changed. It watches every folder on the way to each
// path, so it also learns when one of those is removed, renamed or replaced. Only one goroutine may call
// its methods.
type pathWatcher struct {
	// open makes the watcher when it is first needed, because the kernel allows a user only a few.
	open func() (*fsnotify.Watcher, error)
	wake wakeup.Signal
	warn func(error)

	watcher *fsnotify.Watcher
	reader  sync.WaitGroup
	root    *pathNode
	nodes   map[model.ResourceID]*pathNode
	// watched is keyed by the path with symlinks resolved. Several paths may lead to one folder, and the
	// kernel has one watch for them all.
	watched map[string][]*pathNode

	// The reader goroutine collects events here. It must never wait for the goroutine that calls the
	// methods, because that one may be waiting in fsnotify for events to be read.
	mu     sync.Mutex
	events map[string]fsnotify.Op
	lost   bool
}

// pathNode is a path that a resource manages, or a folder on the way to one.
type pathNode struct {
	parent    *pathNode
	path      string
	real      string // set while it is watched as a folder
	children  map[string]*pathNode
	resources []model.ResourceID
}

// set has a resource's path watched, or none if path is empty.
func (p *pathWatcher) set(id model.ResourceID, path string) {
	old := p.nodes[id]
	delete(p.nodes, id)
	if path != "" {
		p.add(id, path) // first, so that shared folders stay watched
	}
	if old == nil {
		return
	}
	i := slices.Index(old.resources, id)
	old.resources = slices.Delete(old.resources, i, i+1)
	for at := old; at.parent != nil && len(at.resources) == 0 && len(at.children) == 0; at = at.parent {
		delete(at.parent.children, filepath.Base(at.path))
		if len(at.parent.children) == 0 {
			p.unwatch(at.parent)
		}
	}
}

// add watches folders from the top down, so that one which appears meanwhile is either found or causes an
// event.
func (p *pathWatcher) add(id model.ResourceID, path string) {
	if p.root == nil {
		p.root, p.nodes, p.watched = &pathNode{path: "/"}, map[model.ResourceID]*pathNode{}, map[string][]*pathNode{}
	}
	at := p.root
	for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '/' }) {
		p.watch(at)
		if at.children == nil {
			at.children = map[string]*pathNode{}
		}
		if at.children[name] == nil {
			at.children[name] = &pathNode{parent: at, path: filepath.Join(at.path, name)}
		}
		at = at.children[name]
	}
	at.resources, p.nodes[id] = append(at.resources, id), at
}

func (p *pathWatcher) watch(at *pathNode) {
	if at.real != "" {
		return
	}
	resolved, err := filepath.EvalSymlinks(at.path)
	if err == nil {
		err = p.start()
	}
	if err == nil {
		err = p.watcher.Add(resolved)
	}
	switch {
	case err == nil:
		at.real, p.watched[resolved] = resolved, append(p.watched[resolved], at)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		// Its parent's watch tells when that changes.
	case errors.Is(err, fs.ErrPermission):
		// A folder that can be entered but not read is common. Those below it can still be watched.
	default:
		p.warn(errors.Annotatef(err, "watching %s", at.path))
	}
}

func (p *pathWatcher) unwatch(at *pathNode) {
	if at.real == "" {
		return
	}
	p.watched[at.real] = slices.DeleteFunc(p.watched[at.real], func(other *pathNode) bool { return other == at })
	if len(p.watched[at.real]) == 0 {
		delete(p.watched, at.real)
		_ = p.watcher.Remove(at.real) // fails if the watch went with its folder
	}
	at.real = ""
}

func (p *pathWatcher) start() error {
	if p.watcher != nil {
		return nil
	}
	watcher, err := p.open()
	if err != nil {
		return err
	}
	p.watcher = watcher
	p.reader.Go(func() {
		for {
			select {
			case event, ok := <-watcher.Events:
				if !ok {
					return
				}
				p.note(event, false)
			case _, ok := <-watcher.Errors: // such as an overflow of the kernel's queue
				if !ok {
					return
				}
				p.note(fsnotify.Event{}, true)
			}
		}
	})
	return nil
}

func (p *pathWatcher) note(event fsnotify.Event, lost bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.events == nil {
		p.events = map[string]fsnotify.Op{}
	}
	p.events[filepath.Clean(event.Name)] |= event.Op
	p.lost = p.lost || lost
	p.wake.Notify()
}

// changed returns the resources whose paths have had events since the last call. Their folders are watched
// again before it returns, so any change that the next check misses causes a new event.
func (p *pathWatcher) changed() (ids []model.ResourceID) {
	p.mu.Lock()
	events, lost := p.events, p.lost
	p.events, p.lost = nil, false
	p.mu.Unlock()

	var replaced []*pathNode
	if lost && p.root != nil {
		replaced = append(replaced, p.root)
	}
	for name, op := range events {
		touched := slices.Clone(p.watched[name])
		for _, folder := range p.watched[filepath.Dir(name)] {
			if child := folder.children[filepath.Base(name)]; child != nil {
				touched = append(touched, child)
			}
		}
		for _, at := range touched {
			ids = append(ids, at.resources...)
			if op.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename) && !slices.Contains(replaced, at) {
				replaced = append(replaced, at)
			}
		}
	}
	// All are dropped before any is made anew: a folder may have moved from one to another.
	for _, at := range replaced {
		at.walk(p.unwatch)
	}
	for _, at := range replaced {
		at.walk(func(below *pathNode) {
			ids = append(ids, below.resources...)
			if len(below.children) > 0 {
				p.watch(below)
			}
		})
	}
	return ids
}

func (at *pathNode) walk(visit func(*pathNode)) {
	visit(at)
	for _, child := range at.children {
		child.walk(visit)
	}
}

// close forgets every path, and gives the watcher back to the kernel.
func (p *pathWatcher) close() {
	if p.watcher != nil {
		_ = p.watcher.Close() // nothing can be done about it
		p.reader.Wait()
	}
	p.watcher, p.root, p.nodes, p.watched = nil, nil, nil, nil
}
