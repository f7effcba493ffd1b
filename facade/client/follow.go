package client

import (
	"context"
	"io"
	"iter"
	"time"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/proto"

	"github.com/reeve/reeve/facade/internal/apierror"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

const (
	firstPause = 50 * time.Millisecond
	maxPause   = time.Second
)

// Updates iterates over the responses of Follow, up to the one with the outcome.
//
// If the loop goes on after an error for which Temporary holds, Updates connects
// again and resumes where it was, so no action is missed or repeated. Any other
// error ends it.
func (c *Client) Updates(ctx context.Context, request *adminv1.FollowRequest) iter.Seq2[*adminv1.FollowResponse, error] {
	return resumed(ctx, request, c.Follow, func(r *adminv1.FollowRequest, update *adminv1.FollowResponse) bool {
		r.Cursor = update.GetCursor()
		return update.GetOutcome() == nil
	})
}

// ActionUpdates iterates over the responses of FollowActions, which have no end. It
// treats errors as Updates does.
func (c *Client) ActionUpdates(ctx context.Context, request *adminv1.FollowActionsRequest) iter.Seq2[*adminv1.FollowActionsResponse, error] {
	return resumed(ctx, request, c.FollowActions, func(r *adminv1.FollowActionsRequest, update *adminv1.FollowActionsResponse) bool {
		r.Cursor = update.GetCursor()
		return true
	})
}

// StatusUpdates iterates over the responses of WatchStatus, which have no end. It
// treats errors as Updates does.
func (c *Client) StatusUpdates(ctx context.Context, request *adminv1.WatchStatusRequest) iter.Seq2[*adminv1.WatchStatusResponse, error] {
	return resumed(ctx, request, c.WatchStatus, func(*adminv1.WatchStatusRequest, *adminv1.WatchStatusResponse) bool { return true })
}

// resumed reads a stream, and calls again when it breaks. It does not change first. advance updates the
// request so that a new call would go on after a response, and reports whether more responses will come.
func resumed[Request proto.Message, Response any](
	ctx context.Context,
	first Request,
	call func(context.Context, Request) (*connect.ServerStreamForClient[Response], error),
	advance func(Request, *Response) bool,
) iter.Seq2[*Response, error] {
	return func(yield func(*Response, error) bool) {
		request := proto.CloneOf(first)
		for pause := firstPause; ; pause = min(2*pause, maxPause) {
			ended, err := receive(ctx, request, call, func(update *Response) bool {
				more := advance(request, update)
				pause = firstPause
				return yield(update, nil) && more
			})
			if ended {
				err = io.ErrUnexpectedEOF
			}
			if err = apierror.Decode(ctx, err); err == nil || !yield(nil, err) || !Temporary(err) {
				return
			}
			select {
			case <-ctx.Done():
				yield(nil, ctx.Err())
				return
			case <-time.After(pause):
			}
		}
	}
}

// receive makes one streaming call, and passes each response to handle until that returns false. ended
// reports that the server ended the stream without an error before then.
func receive[Request, Response any](
	ctx context.Context,
	request Request,
	call func(context.Context, Request) (*connect.ServerStreamForClient[Response], error),
	handle func(*Response) bool,
) (ended bool, _ error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := call(ctx, request)
	if err != nil {
		return false, err
	}
	defer func() {
		cancel() // or Close would wait for the rest of the stream
		stream.Close()
	}()
	for stream.Receive() {
		if !handle(stream.Msg()) {
			return false, nil
		}
	}
	return stream.Err() == nil, stream.Err()
}
