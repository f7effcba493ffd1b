package schedule

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/model"
)

// A directory that copies a tree, or that purges, must leave alone what other resources manage in it. Only
// the scheduler knows all of those, since some are not deployed yet. It tells the agent: see model.Task.Neighbours.

// managedPath is a path on a host that a node is declared to manage, wholly or in part, or has an object at.
type managedPath struct {
	agent, path string
	tree        *model.Source // if it copies one there
	minds       bool          // it must be told its neighbours
}

// pathOf returns the path in what model.Rules.Owns gave, or "" if that is no path. An archive is a part of a "folder".
func pathOf(thing string) string {
	if kind, name, _ := strings.Cut(cmp.Or(model.WholeOf(thing), thing), " "); kind == "path" || kind == "folder" {
		return name
	}
	return ""
}

// linkPaths brings a node's paths in line with its declaration and its objects.
func (s *Scheduler) linkPaths(n *node, placements []model.Placement) {
	var paths []managedPath
	add := func(p managedPath) {
		known := slices.ContainsFunc(paths, func(other managedPath) bool { return other.agent == p.agent && other.path == p.path })
		if p.agent != "" && p.path != "" && !known {
			paths = append(paths, p)
		}
	}
	if w := n.want; w != nil {
		declared := managedPath{agent: w.Agent, path: pathOf(w.Owns), minds: w.Purges || w.Source.IsFolder()}
		if w.Source.IsFolder() {
			declared.tree = w.Source
		}
		add(declared)
	}
	for _, p := range placements {
		add(managedPath{agent: p.Agent, path: pathOf(p.Owns)})
	}
	s.setPaths(n, paths)
}

// setPaths wakes the directories whose neighbours change with a node's paths.
func (s *Scheduler) setPaths(n *node, paths []managedPath) {
	if slices.Equal(paths, n.paths) {
		return
	}
	for i, p := range slices.Concat(n.paths, paths) {
		a := s.agent(p.agent)
		a.pathChanges++
		if p.minds {
			a.directories.Put(n, i >= len(n.paths))
		}
		s.wakeAll(&a.directories)
	}
	n.paths = paths
}

// mindsNeighbours reports whether a node's declaration needs to know them.
func (n *node) mindsNeighbours() bool { return len(n.paths) > 0 && n.paths[0].minds }

// declaredNeighbours returns the Neighbours of a task that works towards a node's declaration. One that purges
// gets those outside its folder too, since a link may lead from there into it.
func (s *Scheduler) declaredNeighbours(n *node) []string {
	if !n.mindsNeighbours() {
		return nil
	}
	return s.neighbours(n, n.want.Agent, n.paths[0].path, n.want.Purges)
}

// neighbours returns, sorted, the paths that an agent's other nodes manage below a folder, or anywhere.
func (s *Scheduler) neighbours(n *node, agent, folder string, anywhere bool) (found []string) {
	inside := func(name, folder string) bool { return strings.HasPrefix(name, strings.TrimSuffix(folder, "/")+"/") }
	for other := range s.agent(agent).nodes.All() {
		for _, p := range other.paths {
			if other == n || p.agent != agent {
				continue
			}
			if anywhere || inside(p.path, folder) {
				found = append(found, p.path)
			}
			if p.tree == nil || !inside(folder, p.path) {
				continue
			}
			for _, file := range p.tree.Files {
				if name := path.Join(p.path, file.Path); inside(name, folder) {
					found = append(found, name)
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// checkCanFetch returns an errors.NotFound if an agent is too old for a node's source or purge.
func (s *Scheduler) checkCanFetch(n *node, task model.Task) error {
	needed := task.Kind != model.KindDestroy && n.want != nil && (n.want.Source != nil || n.want.Purges)
	if agent := n.next.agent; needed && !s.agent(agent).presence.Hello.Capabilities.Has(model.CanFetch) {
		return errors.NewNotFound(nil, "agent "+agent+" must be upgraded first: its version has neither source nor purge")
	}
	return nil
}
