package actors

import (
	"time"

	"github.com/asynkron/protoactor-go/actor"
)

// address reaches one incarnation of a node. A restart keeps the actor's mailbox,
// so what was meant for an earlier incarnation must be told apart.
type address struct {
	system      *actor.ActorSystem
	pid         *actor.PID
	incarnation int
}

// send has the node's actor call body, after all that was sent to it before.
func (a address) send(body message) { a.system.Root.Send(a.pid, envelope{a.incarnation, body}) }

func (a address) sendAfter(delay time.Duration, body message) *time.Timer {
	return time.AfterFunc(delay, func() { a.send(body) })
}

type envelope struct {
	incarnation int
	body        message
}

// IgnoreDeadLetterLogging says that writing to a node that has gone is normal.
// Otherwise Proto.Actor starts a goroutine that outlives the tree by a second.
func (envelope) IgnoreDeadLetterLogging() {}

// message is a call that a node's actor makes on its own host. It must capture only values that its
// sender no longer changes.
type message func(*host)
