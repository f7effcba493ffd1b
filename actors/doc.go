// Package actors keeps a tree of workers running.
//
// A worker is anything with Kill and Wait; package catacomb helps to write one.
// Whatever can restart alone is a node of the tree: a Proto.Actor actor that hosts
// one worker and owns the children which that worker declares.
//
//   - A worker that fails is started again after a Backoff, for as long as it takes.
//     Its children are stopped first, and the new worker declares them again.
//   - A worker that ends without an error is removed, with its children.
//   - An error marked with Fatal ends the whole tree.
//   - Two workers never run at one path at once.
//
// Children start concurrently, so a worker that needs a sibling should fail or wait
// until that is there. They stop before their parent's worker, one after another,
// in the reverse of the order in which they were declared. Children whose names are
// alike up to the last slash, such as agent/a and agent/b, are peers: they stop
// together, at the place in that order of the one that was declared first.
//
// No actor ever waits for a worker. So one that is slow to start or to stop holds
// up nothing but its own path and the shutdown of its ancestors.
package actors
