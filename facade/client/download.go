package client

import (
	"context"
	"io"

	"connectrpc.com/connect"

	"github.com/reeve/reeve/facade/internal/apierror"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// WriteBackup writes a backup of the whole controller, and returns its size. After an
// error, what was written is cut short, and no controller will restore it.
func (c *Client) WriteBackup(ctx context.Context, request *adminv1.DownloadBackupRequest, to io.Writer) (int64, error) {
	return download(ctx, request, c.DownloadBackup, (*adminv1.DownloadBackupResponse).GetData, to)
}

// WriteCheckpoint writes a checkpoint's archive, and returns its size. After an error,
// what was written is only a part.
func (c *Client) WriteCheckpoint(ctx context.Context, request *adminv1.DownloadCheckpointRequest, to io.Writer) (int64, error) {
	return download(ctx, request, c.DownloadCheckpoint, (*adminv1.DownloadCheckpointResponse).GetData, to)
}

func download[Request, Response any](
	ctx context.Context,
	request Request,
	call func(context.Context, Request) (*connect.ServerStreamForClient[Response], error),
	data func(*Response) []byte,
	to io.Writer,
) (size int64, unwritten error) {
	_, err := receive(ctx, request, call, func(part *Response) bool {
		var n int
		n, unwritten = to.Write(data(part))
		size += int64(n)
		return unwritten == nil
	})
	if err != nil {
		return size, apierror.Decode(ctx, err)
	}
	return size, unwritten
}
