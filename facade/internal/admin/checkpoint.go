package admin

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"

	"connectrpc.com/connect"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/format/checkpoint"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/errkind"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/checkpointdb"
)

func checkpointMessage(c checkpointdb.Checkpoint) *adminv1.Checkpoint {
	files, size := c.Sizes()
	return &adminv1.Checkpoint{
		Id: c.ID, State: string(c.State), Reason: c.Reason, Environment: c.Environment, Release: int32(c.Release),
		Created: timestamp(c.Created), Actor: c.Actor, Cause: string(c.Cause), Deployed: c.Deployed,
		Size: size, Files: files, Metadata: c.Metadata, Registered: listing.Map(c.Registered, checkpoint.Ref.String), Freeing: c.Freeing,
	}
}

func (s server) CreateCheckpoint(ctx context.Context, r *adminv1.CreateCheckpointRequest) (*adminv1.CreateCheckpointResponse, error) {
	c, err := s.Service.Deploy.CreateCheckpoint(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetMetadata())
	return &adminv1.CreateCheckpointResponse{Checkpoint: checkpointMessage(c)}, err
}

func (s server) ListCheckpoints(ctx context.Context, r *adminv1.ListCheckpointsRequest) (*adminv1.ListCheckpointsResponse, error) {
	page, err := s.Service.Deploy.ListCheckpoints(ctx, gate.Caller(ctx), r.GetEnvironment(),
		deploy.CheckpointFilter{All: r.GetAll(), State: checkpointdb.State(r.GetState())}, paging(r))
	return &adminv1.ListCheckpointsResponse{Checkpoints: listing.Map(page.Items, checkpointMessage), NextCursor: page.Next}, err
}

func (s server) GetCheckpoint(ctx context.Context, r *adminv1.GetCheckpointRequest) (*adminv1.GetCheckpointResponse, error) {
	c, err := s.Service.Deploy.GetCheckpoint(ctx, gate.Caller(ctx), r.GetCheckpoint())
	return &adminv1.GetCheckpointResponse{Checkpoint: checkpointMessage(c)}, err
}

func (s server) UpdateCheckpoint(ctx context.Context, r *adminv1.UpdateCheckpointRequest) (*adminv1.UpdateCheckpointResponse, error) {
	c, err := s.Service.Deploy.UpdateCheckpoint(ctx, gate.Caller(ctx), r.GetCheckpoint(), r.GetMetadata(), r.GetUnset())
	return &adminv1.UpdateCheckpointResponse{Checkpoint: checkpointMessage(c)}, err
}

func (s server) DeleteCheckpoints(ctx context.Context, r *adminv1.DeleteCheckpointsRequest) (*adminv1.DeleteCheckpointsResponse, error) {
	deletions, err := s.Service.Deploy.DeleteCheckpoints(ctx, gate.Caller(ctx), r.GetIds(), r.GetGlob())
	return &adminv1.DeleteCheckpointsResponse{Deletions: listing.Map(deletions, func(d checkpointdb.Deletion) *adminv1.CheckpointDeletion {
		return &adminv1.CheckpointDeletion{Checkpoint: checkpointMessage(d.Checkpoint), Files: d.Files}
	})}, err
}

func (s server) GetCheckpointInputs(ctx context.Context, r *adminv1.GetCheckpointInputsRequest) (*adminv1.GetCheckpointInputsResponse, error) {
	inputs, err := s.Service.Deploy.GetCheckpointInputs(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetCheckpoint())
	if err != nil {
		return nil, err
	}
	types, err := typeMessages(inputs.Variables)
	return &adminv1.GetCheckpointInputsResponse{Id: inputs.ID, Rollback: inputs.Rollback, VariableTypes: types}, err
}

func (s server) ListCheckpointReleases(ctx context.Context, r *adminv1.ListCheckpointReleasesRequest) (*adminv1.ListCheckpointReleasesResponse, error) {
	page, err := s.Service.Deploy.ListCheckpointReleases(ctx, gate.Caller(ctx), r.GetCheckpoint(),
		checkpointdb.ReleaseQuery{EnvironmentName: r.GetEnvironment(), Result: model.ReleaseStatus(r.GetResult())}, paging(r))
	return &adminv1.ListCheckpointReleasesResponse{Releases: listing.Map(page.Items, checkpointReleaseMessage), NextCursor: page.Next}, err
}

func checkpointReleaseMessage(r checkpointdb.Release) *adminv1.CheckpointRelease {
	counts := map[string]int32{}
	for _, what := range []string{string(model.Created), string(model.Updated), string(model.Replaced), string(model.Destroyed), string(model.Failed)} {
		counts[what] = int32(r.Counts[what])
	}
	return &adminv1.CheckpointRelease{
		Environment: r.Environment, Release: int32(r.Release), Author: r.Author, Created: timestamp(r.Created),
		Result: string(r.Result), Duration: durationpb.New(r.Duration), Counts: counts,
	}
}

func (s server) RegisterCheckpoint(ctx context.Context, r *adminv1.RegisterCheckpointRequest) (*adminv1.RegisterCheckpointResponse, error) {
	ref, err := s.Service.Deploy.RegisterCheckpoint(ctx, gate.Caller(ctx), r.GetCheckpoint(), r.GetName())
	return &adminv1.RegisterCheckpointResponse{Version: int32(ref.Version)}, err
}

func (s server) UnregisterCheckpoint(ctx context.Context, r *adminv1.UnregisterCheckpointRequest) (*adminv1.UnregisterCheckpointResponse, error) {
	return &adminv1.UnregisterCheckpointResponse{}, s.Service.Deploy.UnregisterCheckpoint(ctx, gate.Caller(ctx), r.GetCheckpoint())
}

func (s server) ListRegistry(ctx context.Context, r *adminv1.ListRegistryRequest) (*adminv1.ListRegistryResponse, error) {
	page, err := s.Service.Deploy.ListRegistry(ctx, gate.Caller(ctx), paging(r))
	return &adminv1.ListRegistryResponse{NextCursor: page.Next, Registrations: listing.Map(page.Items, func(r checkpointdb.Registration) *adminv1.Registration {
		return &adminv1.Registration{
			Name: r.Name, Version: int32(r.Version), Checkpoint: r.Checkpoint, Created: timestamp(r.Created), Actor: r.Actor,
			Environment: r.Environment, Release: int32(r.Release),
		}
	})}, err
}

func (s server) DownloadCheckpoint(ctx context.Context, r *adminv1.DownloadCheckpointRequest, stream *connect.ServerStream[adminv1.DownloadCheckpointResponse]) error {
	to := bufio.NewWriterSize(sender(func(part []byte) error {
		return send(stream, &adminv1.DownloadCheckpointResponse{Data: part})
	}), chunkSize)
	if err := s.Service.Deploy.DownloadCheckpoint(ctx, gate.Caller(ctx), r.GetCheckpoint(), to); err != nil {
		return err
	}
	return to.Flush()
}

func (s server) RestoreCheckpoint(ctx context.Context, r *adminv1.RestoreCheckpointRequest) (*adminv1.RestoreCheckpointResponse, error) {
	return s.restore(ctx, r.GetEnvironment(), bytes.NewReader(r.GetArchive()))
}

func (s server) UploadCheckpoint(ctx context.Context, stream *connect.ClientStream[adminv1.UploadCheckpointRequest]) (*adminv1.UploadCheckpointResponse, error) {
	if !stream.Receive() {
		return nil, cmp.Or(stream.Err(), errkind.Invalidf("the upload has no message"))
	}
	restored, err := s.restore(ctx, stream.Msg().GetEnvironment(), &uploadReader{stream, stream.Msg().GetData()})
	return &adminv1.UploadCheckpointResponse{Restored: restored}, err
}

// uploadReader reads the data of a stream's messages.
type uploadReader struct {
	stream *connect.ClientStream[adminv1.UploadCheckpointRequest]
	unread []byte
}

func (r *uploadReader) Read(to []byte) (int, error) {
	for len(r.unread) == 0 {
		if !r.stream.Receive() {
			return 0, cmp.Or(r.stream.Err(), io.EOF)
		}
		r.unread = r.stream.Msg().GetData()
	}
	n := copy(to, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (s server) restore(ctx context.Context, name string, archive io.Reader) (*adminv1.RestoreCheckpointResponse, error) {
	restored, err := s.Service.Deploy.RestoreCheckpoint(ctx, gate.Caller(ctx), name, archive)
	return &adminv1.RestoreCheckpointResponse{
		Environment: environmentMessage(restored.Environment), Id: restored.From.ID, Created: timestamp(restored.From.Created),
		Agents: restored.Agents, Warnings: restored.Warnings,
	}, err
}
