package client

import (
	"context"
	"io"

	"github.com/reeve/reeve/facade/internal/apierror"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Backup writes a backup of the whole controller, and returns its size. After an error,
// what was written is cut short, and no controller will restore it.
func (c *Client) Backup(ctx context.Context, to io.Writer) (size int64, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.DownloadBackup(ctx, &adminv1.DownloadBackupRequest{})
	if err != nil {
		return 0, apierror.Decode(ctx, err)
	}
	defer func() {
		cancel() // or Close would read the rest
		stream.Close()
	}()
	for stream.Receive() {
		n, err := to.Write(stream.Msg().GetData())
		if size += int64(n); err != nil {
			return size, err
		}
	}
	return size, apierror.Decode(ctx, stream.Err())
}
