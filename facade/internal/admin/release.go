package admin

import (
	"context"
	"fmt"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/limit"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/releasedb"
)

func (s server) FindMissingFiles(ctx context.Context, r *adminv1.FindMissingFilesRequest) (*adminv1.FindMissingFilesResponse, error) {
	missing, err := s.Service.Deploy.FindMissingFiles(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetSha256())
	return &adminv1.FindMissingFilesResponse{Sha256: missing}, err
}

func (s server) UploadFiles(ctx context.Context, r *adminv1.UploadFilesRequest) (*adminv1.UploadFilesResponse, error) {
	err := s.Service.Deploy.UploadFiles(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetContents())
	part := r.GetPart()
	if err != nil || part == nil {
		return &adminv1.UploadFilesResponse{}, err
	}
	stored, err := s.Service.Deploy.UploadPart(ctx, gate.Caller(ctx), r.GetEnvironment(),
		releasedb.Part{SHA256: part.GetSha256(), Size: part.GetSize(), Offset: part.GetOffset(), Data: part.GetData()})
	return &adminv1.UploadFilesResponse{Stored: &stored}, err
}

func (s server) CheckRelease(ctx context.Context, r *adminv1.CheckReleaseRequest) (*adminv1.CheckReleaseResponse, error) {
	draft, err := draftOf(r.GetConfiguration())
	if err != nil {
		return nil, err
	}
	findings, err := s.Service.Deploy.Validate(ctx, gate.Caller(ctx), r.GetEnvironment(), draft)
	return &adminv1.CheckReleaseResponse{Findings: findingsMessage(findings)}, err
}

func (s server) CreateRelease(ctx context.Context, r *adminv1.CreateReleaseRequest) (*adminv1.CreateReleaseResponse, error) {
	released, err := s.release(ctx, r)
	return &adminv1.CreateReleaseResponse{
		Release: int32(released.Number), Cursor: released.Cursor, Findings: findingsMessage(released.Findings),
	}, err
}

func (s server) release(ctx context.Context, r *adminv1.CreateReleaseRequest) (deploy.Released, error) {
	if len(r.GetTicket()) > 0 {
		if r.GetConfiguration() != nil || r.GetDestroy() || r.GetRollback() != 0 || r.GetCheckpoint() != "" || r.GetRefresh() || r.GetSelection() != nil {
			return deploy.Released{}, errors.NewNotValid(nil, "a ticket holds its release; set none of configuration, destroy, rollback, checkpoint, refresh and selection")
		}
		return s.Service.Deploy.ApplyPlan(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetTicket(), r.GetMessage())
	}
	draft, err := draftOf(r.GetConfiguration())
	if err != nil {
		return deploy.Released{}, err
	}
	draft.Destroy, draft.Rollback, draft.Checkpoint, draft.Message = r.GetDestroy(), int(r.GetRollback()), r.GetCheckpoint(), r.GetMessage()
	draft.Refresh, draft.Yield, draft.Selection = r.GetRefresh(), r.GetYield(), selectionOf(r.GetSelection())
	return s.Service.Deploy.CreateRelease(ctx, gate.Caller(ctx), r.GetEnvironment(), draft)
}

func (s server) GetRollbackInputs(ctx context.Context, r *adminv1.GetRollbackInputsRequest) (*adminv1.GetRollbackInputsResponse, error) {
	variables, err := s.Service.Deploy.GetRollbackInputs(ctx, gate.Caller(ctx), r.GetEnvironment(), int(r.GetRelease()))
	if err != nil {
		return nil, err
	}
	types, err := typeMessages(variables)
	return &adminv1.GetRollbackInputsResponse{VariableTypes: types}, err
}

func typeMessages(variables map[string]cty.Type) (_ map[string]string, err error) {
	types := make(map[string]string, len(variables))
	for name, ty := range variables {
		var spelled []byte
		if ty != cty.NilType {
			if spelled, err = ctyjson.MarshalType(ty); err != nil {
				return nil, errors.Annotatef(err, "the type of the variable %q", name)
			}
		}
		types[name] = string(spelled)
	}
	return types, nil
}

func (s server) SubmitRequest(ctx context.Context, r *adminv1.SubmitRequestRequest) (*adminv1.SubmitRequestResponse, error) {
	submitted, err := s.Service.Deploy.SubmitRequest(ctx, gate.Caller(ctx), r.GetEnvironment(), requestOf(r))
	return &adminv1.SubmitRequestResponse{Request: submitted.ID, Cursor: submitted.Cursor}, err
}

func requestOf(r *adminv1.SubmitRequestRequest) deploy.Request {
	shown := make(map[model.Address]string, len(r.GetShown()))
	for address, fingerprint := range r.GetShown() {
		shown[model.Address(address)] = fingerprint
	}
	return deploy.Request{
		Kind: model.RequestKind(r.GetKind()), Address: r.GetAddress(), Approve: r.GetApprove(),
		Shown: shown, ImportID: r.GetImportId(), CheckOnly: r.GetCheckOnly(),
	}
}

func (s server) MoveResources(ctx context.Context, r *adminv1.MoveResourcesRequest) (*adminv1.MoveResourcesResponse, error) {
	moved, err := s.Service.Deploy.MoveResources(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetFrom(), r.GetTo())
	return &adminv1.MoveResourcesResponse{Moved: int32(moved)}, err
}

func selectionOf(s *adminv1.Selection) deploy.Selection {
	return deploy.Selection{Targets: s.GetTargets(), Excludes: s.GetExcludes(), Replace: s.GetReplace()}
}

func draftOf(configuration *adminv1.Configuration) (deploy.Draft, error) {
	draft := deploy.Draft{
		Manifest: model.Manifest{
			Root: configuration.GetRoot(),
			Files: listing.Map(configuration.GetFiles(), func(f *adminv1.File) model.File {
				return model.File{Path: f.GetPath(), SHA256: f.GetSha256(), Executable: f.GetExecutable()}
			}),
		},
		Variables: map[string]model.Value{},
	}
	for name, message := range configuration.GetVariables() {
		var err error
		if draft.Variables[name], err = valueOf(message); err != nil {
			return deploy.Draft{}, errors.NewNotValid(nil, fmt.Sprintf("the variable %q: %v", name, err))
		}
	}
	return draft, nil
}

// valueOf decodes a variable's value. Its errors leave out the parser's own, which could quote a secret.
func valueOf(message *adminv1.Value) (model.Value, error) {
	var ty cty.Type
	var err error
	if message.GetType() != "" {
		if ty, err = codec.TypeOf((model.Value{Type: message.GetType()})); err != nil {
			return model.Value{}, errors.Annotate(err, "its type is not valid")
		}
	}
	value, err := codec.FromJSON([]byte(message.GetJson()), ty)
	switch _, refused := errors.AsType[*limit.Error](err); {
	case err == nil || refused:
		return value, err
	case ty == cty.NilType:
		return model.Value{}, errors.New("its value is not JSON")
	}
	return model.Value{}, errors.Errorf("its value is not JSON of the type %s", ty.FriendlyName())
}
