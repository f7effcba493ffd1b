package dispatcher

import "github.com/reeve/reeve/internal/model"

// IncomingLink is the link of an agent process that has dialled in, on its way to that agent's worker. The
// goroutine that accepted the link has to wait for its end anyway, so the worker borrows it to receive
// messages. With thousands of agents, goroutine stacks are much of a controller's memory.
type IncomingLink struct {
	Hello model.Hello
	Link  model.AgentLink

	work  chan func()
	ended chan error
}

// NewIncomingLink wraps a link. Once a worker has received the result, the caller must call Await.
func NewIncomingLink(hello model.Hello, link model.AgentLink) *IncomingLink {
	return &IncomingLink{Hello: hello, Link: link, work: make(chan func(), 1), ended: make(chan error, 1)}
}

// Go makes Await run a function. The worker may call it once, and must wait for the function to return
// before it calls End.
func (l *IncomingLink) Go(work func()) { l.work <- work }

// End says why the link ended, once the worker has let go of it.
func (l *IncomingLink) End(cause error) { l.ended <- cause }

// Await runs the function that Go is given, if any, and then returns the cause that End is given.
func (l *IncomingLink) Await() error {
	select {
	case work := <-l.work:
		work()
		return <-l.ended
	case cause := <-l.ended:
		return cause
	}
}
