package dispatcher

import "github.com/reeve/reeve/internal/model"

// Caller is an agent process that has dialled in. The goroutine that brought it must wait for
// the link's end anyway, and so is lent to the worker: a fleet's stacks are much of its memory.
type Caller struct {
	Hello model.Hello
	Link  model.AgentLink

	work  chan func()
	ended chan error
}

// NewCaller returns a caller. Once a worker has it, Await must be called.
func NewCaller(hello model.Hello, link model.AgentLink) *Caller {
	return &Caller{Hello: hello, Link: link, work: make(chan func(), 1), ended: make(chan error, 1)}
}

// Go has Await run a function. The worker may call it once, and must see that end before End.
func (c *Caller) Go(work func()) { c.work <- work }

// End says why the link ended, once the worker has let go of it.
func (c *Caller) End(cause error) { c.ended <- cause }

// Await returns what End was given.
func (c *Caller) Await() error {
	select {
	case work := <-c.work:
		work()
		return <-c.ended
	case cause := <-c.ended:
		return cause
	}
}
