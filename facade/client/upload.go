package client

import (
	"context"
	"io"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// uploadChunk is how much of an archive one message carries.
const uploadChunk = 128 << 10

// ReadCheckpoint restores an environment from a checkpoint's archive, which it reads to its end. If
// environment is nil, it gets the name that it had.
func (c *Client) ReadCheckpoint(ctx context.Context, environment *string, archive io.Reader) (*adminv1.RestoreCheckpointResponse, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.UploadCheckpoint(ctx)
	if err != nil {
		return nil, apierror.Decode(ctx, err)
	}
	buffer := make([]byte, uploadChunk)
	for more := true; more; environment = nil {
		n, err := io.ReadFull(archive, buffer)
		if more = err == nil; !more && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, errors.Annotate(err, "reading the archive")
		}
		if stream.Send(&adminv1.UploadCheckpointRequest{Environment: environment, Data: buffer[:n]}) != nil {
			break // the answer says why
		}
	}
	response, err := stream.CloseAndReceive()
	return response.GetRestored(), apierror.Decode(ctx, err)
}
