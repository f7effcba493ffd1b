// Package eval evaluates a loaded configuration, and keeps it evaluated while its resources are
// deployed and new releases arrive.
//
// The scheduler owns an [Evaluator]. It says what has changed, with SetRelease, Touch,
// SetRequest and SetAnswer, and then calls Changes. That returns each [Instance] which now
// differs: its arguments, with unknown parts where it reads a resource that is not deployed yet,
// and the resources that it needs. Package check uses a [Trial], which is the same machinery
// with no state.
//
// # Cells
//
// Evaluation works like a spreadsheet. Each value is a cell of a memo.Graph, which records the
// cells that it reads. After a change only the readers are computed again, and a cell whose
// result is the same as before stops the change from spreading. cell.go lists the kinds of cell,
// and Evaluator.compute computes each.
//
// Cells are computed on demand. The demand comes from the watched cells, which form a tree: the
// root module has an expansion for each resource block and module call, and an expansion has a
// cell for each instance that count or for_each gives it.
//
// A plan starts from a [Fork] of the scheduler's evaluator, and so computes only the cells that differ.
//
// # Dependencies
//
// Each computation fills in a trace: the resources that it read, and the problems that it met.
// Reading a cell adds that cell's trace to the reader's. So an instance's trace ends up with
// every resource whose value reached it, and that is Instance.Needs.
//
// A reference reads no more than its keys select. Take this:
//
//	locals { ids = { for k, s in x_server.all : k => s.id } }
//	resource "x_record" "dns" {
//	  for_each = x_server.all
//	  target   = local.ids[each.key]
//	}
//
// For x_record.dns["a"], the evaluator first works out the key, and reads only the element "a" of
// local.ids. That for expression keeps its collection's keys, so its element reads only
// x_server.all["a"]. The record therefore waits for one server and not for all, and a server's
// result recomputes one record. Where a value cannot be taken apart like this, it is read whole.
// scope.go follows the keys of a reference, and collection.go takes values apart.
//
// # Calls on an agent
//
// The evaluator runs no provider and reads no agent's disk. A call of a provider's function, or of a file
// function on what a resource may have generated, becomes a data source of its own (call.go).
//
// # The list of agents
//
// Data "reeve_agents" is no Instance. The evaluator works it out from what SetAgents gives (agents.go).
//
// # Ephemeral values
//
// An Instance has none. It has unknown parts in their place, and so is safe to store (ephemeral.go).
// When a task is about to start, a [Revealer] evaluates the instance once more with the real values, and
// says which ephemeral resources must be opened for that.
//
// # Limits
//
// Expressions run under a guard.Meter, and budget.go counts what the cells hold. A limit that is
// passed fails the cell and its readers. It never makes an instance disappear, which would
// destroy its object.
package eval
