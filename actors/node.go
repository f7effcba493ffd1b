package actors

import (
	"context"
	"fmt"
	"slices"
)

// Spec declares a child.
type Spec struct {
	// Name is unique among its siblings, and may contain slashes.
	Name string
	// Start makes a new worker. It may be slow, and an error or a panic counts as the
	// worker's failure. ctx lasts as long as the worker: it is cancelled when that is
	// killed or has ended. node is where the worker declares children of its own.
	Start func(ctx context.Context, node *Node) (Worker, error)
}

// Node is one worker's place in a tree. Its methods may be called from any
// goroutine. They never block, and take effect in the order of the calls. Once that
// worker is being stopped or restarted they do nothing: its successor gets a new Node.
//
// A Spec without a Name or a Start is a bug in the caller, and causes a panic.
type Node struct {
	address address
	path    string
}

// Path returns the names of the node and its ancestors, joined by slashes.
func (n *Node) Path() string { return n.path }

// Add starts a child, unless there is one of that name. If one is on its way out,
// the new one starts when that has gone.
//
// An Add that races with the child's own clean exit may be lost. A child that
// retires when idle should call Remove instead, under the lock that Add's caller holds.
func (n *Node) Add(spec Spec) {
	n.check(spec)
	n.address.send(func(h *host) { h.add(spec) })
}

// Remove stops the named child, if there is one.
func (n *Node) Remove(name string) { n.address.send(func(h *host) { h.remove(name) }) }

// SetChildren adds each of specs and removes every other child. A child that is
// there already is left alone, and keeps its Spec.
func (n *Node) SetChildren(specs []Spec) {
	for _, spec := range specs {
		n.check(spec)
	}
	specs = slices.Clone(specs)
	n.address.send(func(h *host) { h.reconcile(specs) })
}

func (n *Node) check(spec Spec) {
	if spec.Name == "" || spec.Start == nil {
		panic(fmt.Sprintf("actors: the Spec of %q needs both a Name and a Start", join(n.path, spec.Name)))
	}
}

func join(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "/" + name
}
