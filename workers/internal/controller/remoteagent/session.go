package remoteagent

import (
	"runtime/debug"
	"sync"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

// It has a kind, or it would be logged as the controller's own fault.
var errRestarting = errors.NewNotYetAvailable(nil, "the agent's worker in the controller is stopping")

// session is the link to one process. It sends and receives by itself, so that the loop
// never waits for a peer. The fields from role on belong to the loop.
type session struct {
	hello  model.Hello
	link   model.AgentLink
	caller *dispatcher.Caller

	outbox    outbox
	vigil     vigil
	heartbeat *Heartbeat
	group     int

	loop      chan<- *heard
	over      chan struct{} // closed when the loop listens no more
	receiving sync.WaitGroup
	panicked  error // the receiver's, until it has ended

	role       *model.Role // as last sent
	draining   bool
	reported   map[model.ActionID]bool  // results that it waits to have acknowledged
	replies    map[uint64]*pendingReply // by the id of the request
	dryRuns    map[uint64]bool          // that it has been sent part of
	rehearsing map[model.ActionID]*dispatcher.Inbox
	files      *bundle.Bundle // as last sent
	challenges []*challenge   // the latest, oldest first
}

// heard is a message, or the end of a link.
type heard struct {
	session *session
	message model.AgentMessage
	err     error
}

func newSession(caller *dispatcher.Caller, heartbeat *Heartbeat, loop chan<- *heard) *session {
	s := &session{
		hello: caller.Hello, link: caller.Link, caller: caller, heartbeat: heartbeat, loop: loop, over: make(chan struct{}),
		reported: map[model.ActionID]bool{}, replies: map[uint64]*pendingReply{},
		dryRuns: map[uint64]bool{}, rehearsing: map[model.ActionID]*dispatcher.Inbox{},
	}
	s.vigil.start(s.link, s.hello.Lease(heartbeat.Lease))
	s.outbox.vigil = &s.vigil
	s.group = heartbeat.join(s)
	s.receiving.Add(1)
	caller.Go(func() {
		defer s.receiving.Done()
		err := errors.New("its session met a bug") // unless receive returns
		defer func() {
			if value := recover(); value != nil {
				s.panicked = &catacomb.PanicError{Value: value, Stack: debug.Stack()}
			}
			s.tell(&heard{session: s, err: err})
		}()
		err = s.receive()
	})
	return s
}

func (s *session) tell(h *heard) {
	select {
	case s.loop <- h:
	case <-s.over:
	}
}

// receive tells of each message but heartbeats, and returns why the link ended.
func (s *session) receive() error {
	for {
		message, err := s.link.Receive()
		if err != nil {
			return s.vigil.explain(err)
		} else if err := s.vigil.hear(); err != nil {
			return err
		}
		if !message.IsHeartbeat() {
			s.tell(&heard{session: s, message: message})
		}
	}
}

// beat is the heartbeat's visit. It may block for as long as a send does.
func (s *session) beat() {
	s.vigil.check()
	s.outbox.beat()
}

func (s *session) send(message model.ControllerMessage) { s.outbox.put(message) }

// end lets go of the link. Its error is a panic of the receiver.
func (s *session) end(cause error) error {
	s.link.Close(cause) // only that ends a Send or a Receive
	s.heartbeat.leave(s, s.group)
	s.vigil.stop()
	s.outbox.stop()
	close(s.over)
	s.receiving.Wait()
	s.caller.End(cause)
	return s.panicked
}

// newFiles returns what brings the process's work folder up to date, or nil if it is.
func (s *session) newFiles(files *bundle.Bundle) *model.WorkFiles {
	if files == nil || files == s.files {
		return nil
	}
	before := s.files
	s.files = files
	if before != nil && before.Digest() == files.Digest() {
		return nil
	}
	return workFiles(files, before)
}

// workFiles leaves out the contents that came with the files before, if any did.
func workFiles(files, before *bundle.Bundle) *model.WorkFiles {
	work := &model.WorkFiles{Root: files.Manifest.Root, Files: files.Manifest.Files, Contents: map[string][]byte{}}
	for sum, content := range files.Contents {
		if before != nil {
			if _, sent := before.Contents[sum]; sent {
				continue
			}
		}
		work.Contents[sum] = content
	}
	return work
}
