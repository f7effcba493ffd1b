package remoteagent

import (
	"context"
	"slices"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/system/wakeup"
)

// chunkSize lets a link that carries 100 kB a second send a chunk within the shortest lease.
const chunkSize = 64 << 10

// piecesUnderWay has an entry for each piece that this process is reading or sending. It bounds the memory
// that transfers take, however many agents fetch at once.
var piecesUnderWay = make(chan struct{}, 64)

// contentRequest is a request, with the size of its file. That is 0 if the process may not have the file.
type contentRequest struct {
	model.ContentRequest
	size int64
}

// serveContent has a session's requests answered, in a goroutine that it starts with the first.
func (w *Worker) serveContent(s *session, requests []model.ContentRequest) error {
	for _, request := range requests {
		if s.contentRequests == nil {
			s.contentRequests = make(chan contentRequest, model.MaxContentRequests)
			s.outbox.chunkSent = wakeup.NewSignal()
			var ctx context.Context
			ctx, s.stopServing = context.WithCancel(w.catacomb.Context())
			s.serving.Go(func() { w.answerContent(ctx, s) })
		}
		select {
		case s.contentRequests <- contentRequest{request, w.sizeIfAllowed(s, request.SHA256)}:
		default:
			return errors.NewNotValid(nil, "the agent asks for too much content at once")
		}
	}
	return nil
}

// sizeIfAllowed returns the size of a file if a process may fetch it, and otherwise 0.
func (w *Worker) sizeIfAllowed(s *session, sum string) int64 {
	if s != w.primary {
		return 0
	}
	size := w.AgentQueue.SizeOfNeeded(sum)
	for _, draft := range s.dryRuns {
		size = max(size, draft.Size(sum))
	}
	return size
}

func (w *Worker) answerContent(ctx context.Context, s *session) {
	for {
		select {
		case <-ctx.Done():
			return
		case request := <-s.contentRequests:
			if err := w.sendPiece(ctx, s, request); err != nil {
				s.sendChunk(ctx, model.ContentChunk{ID: request.ID, Error: err.Error()})
			}
		}
	}
}

func (w *Worker) sendPiece(ctx context.Context, s *session, r contentRequest) error {
	if r.Piece < 0 || r.Piece >= bundle.PieceCount(r.size) {
		return errors.New("the controller refuses it, since none of this agent's tasks needs it now")
	}
	select {
	case piecesUnderWay <- struct{}{}:
		defer func() { <-piecesUnderWay }()
	case <-ctx.Done():
		return ctx.Err()
	}
	piece, err := w.ReadPiece(ctx, r.SHA256, r.size, r.Piece)
	if err != nil {
		return errors.Annotate(err, "in the controller")
	}
	rest := len(piece)
	for data := range slices.Chunk(piece, chunkSize) {
		rest -= len(data)
		s.sendChunk(ctx, model.ContentChunk{ID: r.ID, Data: data, More: rest > 0})
	}
	return nil
}

// sendChunk returns once the chunk is sent, so that no more than one waits in the outbox.
func (s *session) sendChunk(ctx context.Context, chunk model.ContentChunk) {
	s.send(model.ControllerMessage{Chunks: []model.ContentChunk{chunk}})
	wakeup.Await(ctx, s.outbox.chunkSent)
}
