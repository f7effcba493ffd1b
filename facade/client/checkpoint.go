package client

import (
	"context"
	"io"
	"iter"

	"github.com/reeve/reeve/facade/internal/apierror"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Checkpoints iterates over all pages of ListCheckpoints. An error ends it.
func (c *Client) Checkpoints(ctx context.Context, request *adminv1.ListCheckpointsRequest) iter.Seq2[*adminv1.Checkpoint, error] {
	return pages(ctx, request, c.ListCheckpoints, (*adminv1.ListCheckpointsResponse).GetCheckpoints,
		func(r *adminv1.ListCheckpointsRequest, cursor string) { r.Cursor = cursor })
}

// CheckpointReleases iterates over all pages of ListCheckpointReleases. An error ends it.
func (c *Client) CheckpointReleases(ctx context.Context, request *adminv1.ListCheckpointReleasesRequest) iter.Seq2[*adminv1.CheckpointRelease, error] {
	return pages(ctx, request, c.ListCheckpointReleases, (*adminv1.ListCheckpointReleasesResponse).GetReleases,
		func(r *adminv1.ListCheckpointReleasesRequest, cursor string) { r.Cursor = cursor })
}

// Registry iterates over all pages of ListRegistry. An error ends it.
func (c *Client) Registry(ctx context.Context, request *adminv1.ListRegistryRequest) iter.Seq2[*adminv1.Registration, error] {
	return pages(ctx, request, c.ListRegistry, (*adminv1.ListRegistryResponse).GetRegistrations,
		func(r *adminv1.ListRegistryRequest, cursor string) { r.Cursor = cursor })
}

// WriteCheckpoint writes the archive that DownloadCheckpoint sends. After an error, what
// it wrote is only a part.
func (c *Client) WriteCheckpoint(ctx context.Context, request *adminv1.DownloadCheckpointRequest, to io.Writer) error {
	call, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.DownloadCheckpoint(call, request)
	if err != nil {
		return apierror.Decode(ctx, err)
	}
	defer func() {
		cancel() // or Close would wait for the rest of the stream
		stream.Close()
	}()
	for stream.Receive() {
		if _, err := to.Write(stream.Msg().GetData()); err != nil {
			return err
		}
	}
	return apierror.Decode(ctx, stream.Err())
}
