package peer

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/agent"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/liveness"
	"github.com/reeve/reeve/state"
)

var (
	errMoved  = errors.NewNotYetAvailable(nil, "the environment has moved to another controller, or this one is stopping")
	errSilent = errors.NewTimeout(nil, "nothing was heard for as long as the lease lasts")
)

// Attach implements service.Controller. A link serves one owner, so the agent dials
// again after a move, and sends its results again.
func (r *Router) Attach(ctx context.Context, env state.EnvironmentID, name string, hello model.Hello, link model.AgentLink) error {
	addressing := &addressingLink{AgentLink: link, db: r.config.DB}
	stop := r.config.DB.WatchKnownControllers().Serve(addressing.announce)
	defer stop() // this cannot block on a send, since the link is closed by then
	return r.route(ctx, env, routedCall{
		here: func(ctx context.Context) error { return r.config.Local.Attach(ctx, env, name, hello, addressing) },
		there: func(ctx context.Context, to remote) error {
			path := fmt.Sprintf("%s%d/%s", linkPath, env, url.PathEscape(name))
			owner, err := agent.OpenLinkAt(ctx, to.dial(), path, hello, func(model.Role) {})
			if err != nil {
				return to.explain(err)
			}
			return relay(ctx, addressing, owner, to)
		},
		begun: addressing.used.Load,
	})
}

// relay passes messages both ways until either link ends, and then closes both.
func relay(ctx context.Context, process model.AgentLink, owner model.ControllerLink, to remote) error {
	var pumps sync.WaitGroup
	defer pumps.Wait()
	ended := make(chan error, 3)
	// The owner gives up on a frozen agent too, but a Send that blocks would hide that.
	silence := time.AfterFunc(liveness.AgentLease, sync.OnceFunc(func() { ended <- errSilent }))
	defer silence.Stop()
	pumps.Go(func() {
		for {
			message, err := process.Receive()
			if err != nil {
				ended <- err
				return
			}
			silence.Reset(liveness.AgentLease)
			if owner.Send(message) != nil {
				return // its Receive says why
			}
		}
	})
	pumps.Go(func() {
		for {
			message, err := owner.Receive()
			if err != nil {
				ended <- errors.NewNotYetAvailable(nil, "forwarding to the controller "+to.id+": "+err.Error())
				return
			}
			if err := process.Send(message); err != nil {
				ended <- err
				return
			}
		}
	})
	cause := errMoved
	select {
	case cause = <-ended:
	case <-ctx.Done():
	}
	process.Close(cause)
	if ctx.Err() != nil {
		// The old owner may be frozen, and the agent waits for this call's end.
		agent.Cut(owner)
	}
	owner.Close()
	return cause
}

// addressingLink adds the addresses of all live controllers to each role that it sends to an
// agent, and sends the role again when another controller joins.
type addressingLink struct {
	model.AgentLink
	db   *state.DB
	used atomic.Bool // once it is, the link cannot be handed to another owner

	sending sync.Mutex
	role    *model.Role // as the owner last sent it
	told    []string    // the addresses that the agent was last sent
}

func (l *addressingLink) Receive() (model.AgentMessage, error) {
	l.used.Store(true)
	return l.AgentLink.Receive()
}

func (l *addressingLink) Close(cause error) {
	l.used.Store(true)
	l.AgentLink.Close(cause)
}

func (l *addressingLink) Send(message model.ControllerMessage) error {
	l.used.Store(true)
	l.sending.Lock()
	defer l.sending.Unlock()
	if message.Role != nil {
		l.role = message.Role
		message.Role = l.fullRole()
		l.told = message.Role.Addresses
	}
	return l.AgentLink.Send(message)
}

// fullRole puts the owner first, so that the agent's next link needs no forwarding.
func (l *addressingLink) fullRole() *model.Role {
	role := *l.role
	role.Addresses = l.db.KnownControllers().Addresses(role.Addresses)
	return &role
}

// announce repeats the role if there is an address that the agent was not told.
func (l *addressingLink) announce(context.Context) error {
	l.sending.Lock()
	defer l.sending.Unlock()
	if l.role == nil {
		return nil
	}
	if role := l.fullRole(); slices.ContainsFunc(role.Addresses, func(address string) bool { return !slices.Contains(l.told, address) }) {
		l.told = role.Addresses
		_ = l.AgentLink.Send(model.ControllerMessage{Role: role}) // whoever serves the link finds out too
	}
	return nil
}
