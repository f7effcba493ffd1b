// Package proxy passes connections from a loopback port on to a server, and cuts or
// delays them on demand.
package proxy

import (
	"context"
	"net"
	"sync"
)

// Flow is one or both directions of a connection.
type Flow int

// The flows.
const (
	Requests Flow = 1 << iota // from the client to the server
	Answers
	Both = Requests | Answers
)

// Proxy is safe for concurrent use.
type Proxy struct {
	listener         net.Listener
	network, address string // of the server
	ctx              context.Context
	stop             context.CancelFunc
	workers          sync.WaitGroup

	mu       sync.Mutex
	changed  *sync.Cond // a hold or a link ended
	links    map[int]context.CancelFunc
	accepted int // which numbers the links, from 1
	holds    map[*hold]bool
}

type hold struct {
	flow Flow
	upTo int // the last link that it holds; 0 for all
}

// New returns a proxy on a free loopback port, for the server at an address.
func New(network, address string) (*Proxy, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &Proxy{listener: listener, network: network, address: address, links: map[int]context.CancelFunc{}, holds: map[*hold]bool{}}
	p.changed = sync.NewCond(&p.mu)
	p.ctx, p.stop = context.WithCancel(context.Background())
	p.workers.Go(p.accept)
	return p, nil
}

// Address returns where clients connect.
func (p *Proxy) Address() string { return p.listener.Addr().String() }

// Close ends every connection, and the proxy.
func (p *Proxy) Close() {
	p.stop()
	p.listener.Close()
	p.workers.Wait()
}

// Cut ends every connection, and drops whatever is on its way. It returns how many there were.
func (p *Proxy) Cut() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, cut := range p.links {
		cut()
	}
	return len(p.links)
}

// Partition holds back a flow of every connection, new ones too, until heal is called.
// Neither side is told. What was sent meanwhile then arrives, even if its sender is gone.
func (p *Proxy) Partition(flow Flow) (heal func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.hold(&hold{flow: flow})
}

// Delay is Partition for the connections that exist now, so that new ones overtake them.
func (p *Proxy) Delay(flow Flow) (heal func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.accepted == 0 {
		return func() {}
	}
	return p.hold(&hold{flow: flow, upTo: p.accepted})
}

func (p *Proxy) hold(h *hold) func() {
	p.holds[h] = true
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.holds, h)
		p.changed.Broadcast()
	}
}

func (p *Proxy) accept() {
	for {
		client, err := p.listener.Accept()
		if err != nil {
			return
		}
		ctx, cut := context.WithCancel(p.ctx)
		p.mu.Lock()
		p.accepted++
		link := p.accepted
		p.links[link] = cut
		p.mu.Unlock()
		p.workers.Go(func() {
			defer client.Close()
			if server, err := new(net.Dialer).DialContext(ctx, p.network, p.address); err == nil {
				defer server.Close()
				p.serve(ctx, cut, link, client, server)
			}
			cut()
			p.mu.Lock()
			defer p.mu.Unlock()
			delete(p.links, link)
		})
	}
}

func (p *Proxy) serve(ctx context.Context, cut func(), link int, client, server net.Conn) {
	var pumps sync.WaitGroup
	defer pumps.Wait()
	pumps.Go(func() { p.pump(ctx, link, Requests, client, server); cut() })
	pumps.Go(func() { p.pump(ctx, link, Answers, server, client); cut() })
	<-ctx.Done()
	client.Close()
	server.Close()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.changed.Broadcast()
}

// pump returns when it has passed on all that its source sent. The end of that is held
// back like any data, and a receiver that is gone does not end the other direction.
func (p *Proxy) pump(ctx context.Context, link int, flow Flow, from, to net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if !p.awaitPassage(ctx, link, flow) {
			return
		}
		_, _ = to.Write(buffer[:n]) // the other pump reads why
		if err != nil {
			return
		}
	}
}

// awaitPassage returns false if the link is cut first.
func (p *Proxy) awaitPassage(ctx context.Context, link int, flow Flow) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for ctx.Err() == nil {
		held := false
		for h := range p.holds {
			held = held || h.flow&flow != 0 && (h.upTo == 0 || link <= h.upTo)
		}
		if !held {
			return true
		}
		p.changed.Wait()
	}
	return false
}
