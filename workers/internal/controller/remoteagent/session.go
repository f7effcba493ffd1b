package remoteagent

import (
	"context"
	"runtime/debug"
	"sync"

	"github.com/juju/errors"

	"github.com/reeve/reeve/actors/catacomb"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/workers/internal/controller/dispatcher"
)

// errRestarting is a temporary error, so that it is not logged as a fault of the controller.
var errRestarting = errors.NewNotYetAvailable(nil, "the agent's worker in the controller is stopping")

// session is the link to one agent process. It sends and receives in other goroutines, so that the
// worker's loop never waits for the network. The fields from role on belong to that loop.
type session struct {
	hello    model.Hello
	link     model.AgentLink
	incoming *dispatcher.IncomingLink

	outbox    outbox
	watchdog  watchdog
	heartbeat *Heartbeat
	group     int

	loop      chan<- *received
	closed    chan struct{} // closed when the worker's loop no longer reads its messages
	receiving sync.WaitGroup
	panicked  error // written by the receiver, and read once that has ended

	role        *model.Role // as last sent
	draining    bool
	reported    map[model.ActionID]bool   // the results that it has sent, until they are acknowledged
	replies     map[uint64]*pendingReply  // by the id of the request
	dryRuns     map[uint64]*bundle.Bundle // the files that it was sent for each open dry run
	dryRunTasks map[model.ActionID]*dispatcher.Inbox
	files       *bundle.Bundle // as last sent
	challenges  []*challenge   // the latest, oldest first

	// These are set once it has asked for content.
	contentRequests chan contentRequest
	stopServing     context.CancelFunc
	serving         sync.WaitGroup
}

// received is a message from a session, or the error that ended its link.
type received struct {
	session *session
	message model.AgentMessage
	err     error
}

func newSession(incoming *dispatcher.IncomingLink, heartbeat *Heartbeat, loop chan<- *received) *session {
	s := &session{
		hello: incoming.Hello, link: incoming.Link, incoming: incoming, heartbeat: heartbeat, loop: loop, closed: make(chan struct{}),
		reported: map[model.ActionID]bool{}, replies: map[uint64]*pendingReply{},
		dryRuns: map[uint64]*bundle.Bundle{}, dryRunTasks: map[model.ActionID]*dispatcher.Inbox{},
	}
	s.watchdog.start(s.link, s.hello.Lease(heartbeat.Lease))
	s.outbox.watchdog = &s.watchdog
	s.group = heartbeat.join(s)
	s.receiving.Add(1)
	incoming.Go(func() {
		defer s.receiving.Done()
		err := errors.New("its session met a bug") // unless receive returns
		defer func() {
			if value := recover(); value != nil {
				s.panicked = &catacomb.PanicError{Value: value, Stack: debug.Stack()}
			}
			s.deliver(&received{session: s, err: err})
		}()
		err = s.receive()
	})
	return s
}

func (s *session) deliver(h *received) {
	select {
	case s.loop <- h:
	case <-s.closed:
	}
}

// receive passes each message but heartbeats to the worker's loop, and returns why the link ended.
func (s *session) receive() error {
	for {
		message, err := s.link.Receive()
		if err != nil {
			return s.watchdog.explain(err)
		} else if err := s.watchdog.renew(); err != nil {
			return err
		}
		if !message.IsHeartbeat() {
			s.deliver(&received{session: s, message: message})
		}
	}
}

func (s *session) send(message model.ControllerMessage) { s.outbox.put(message) }

// end closes the link and waits for the session's goroutines. It returns an error only if the receiver
// panicked.
func (s *session) end(cause error) error {
	s.link.Close(cause) // only that ends a Send or a Receive
	s.heartbeat.leave(s, s.group)
	s.outbox.stop()
	if s.stopServing != nil {
		s.stopServing()
		s.serving.Wait()
	}
	close(s.closed)
	s.receiving.Wait()
	s.watchdog.stop()
	s.incoming.End(cause)
	return s.panicked
}

// newFiles returns what brings the process's work folder up to date, or nil if it is.
func (s *session) newFiles(files *bundle.Bundle) (*model.WorkFiles, error) {
	if files == nil || files == s.files {
		return nil, nil
	}
	before := s.files
	s.files = files
	if before != nil && before.Digest() == files.Digest() {
		return nil, nil
	}
	return s.workFiles(files, before)
}

// workFiles leaves out the contents that came with the files before, if any did, and those that the
// process is to fetch. For an older process it reads the large ones from the database.
func (s *session) workFiles(files, before *bundle.Bundle) (*model.WorkFiles, error) {
	work := &model.WorkFiles{Root: files.Manifest.Root, Files: files.Manifest.Files}
	var sentBefore map[string][]byte
	if s.hello.Capabilities.Has(model.CanFetch) {
		work.Contents, work.Large = files.Split()
		if before != nil {
			sentBefore, _ = before.Split()
		}
	} else if loaded, err := files.Loaded(); err != nil {
		return nil, err
	} else if work.Contents = loaded.Contents; before != nil {
		sentBefore = before.Contents
	}
	for sum := range sentBefore {
		delete(work.Contents, sum)
	}
	return work, nil
}
