package admin

import (
	"context"
	"net/http"
	"strings"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/service/deploy"
	"github.com/reeve/reeve/internal/service/listing"
	"github.com/reeve/reeve/state/sourcedb"
)

func sourceMessage(s *sourcedb.Summary) *adminv1.Source {
	if s == nil {
		return nil
	}
	return &adminv1.Source{
		Repository: s.URL, Branch: s.Branch, Dir: s.Dir, VarFiles: s.VarFiles, Auto: s.Auto, Forge: s.Forge, Interval: durationpb.New(s.Interval),
		Commit: s.Commit.ID, CommitAuthor: s.Commit.Author, Proposal: int32(s.Proposal), Release: int32(s.Release), Due: s.Due,
		Checked: timestamp(s.Checked), Error: s.Error, FailingSince: timestamp(s.FailingSince), ForgeError: s.ForgeError,
	}
}

func (s server) SetSource(ctx context.Context, r *adminv1.SetSourceRequest) (*adminv1.SetSourceResponse, error) {
	secret, err := s.Service.Deploy.SetSource(ctx, gate.Caller(ctx), r.GetEnvironment(), deploy.NewSource{
		Settings: sourcedb.Settings{
			URL: r.GetRepository(), Branch: r.GetBranch(), Dir: r.GetDir(), VarFiles: r.GetVarFiles(), Auto: r.GetAuto(), Forge: r.GetForge(),
			Interval: r.GetInterval().AsDuration(),
		},
		Token: r.Credential, NewWebhookSecret: r.GetNewWebhookSecret(),
	})
	return &adminv1.SetSourceResponse{WebhookSecret: secret}, err
}

func (s server) GetSource(ctx context.Context, r *adminv1.GetSourceRequest) (*adminv1.GetSourceResponse, error) {
	source, hasToken, err := s.Service.Deploy.GetSource(ctx, gate.Caller(ctx), r.GetEnvironment())
	return &adminv1.GetSourceResponse{Source: sourceMessage(&source), HasCredential: hasToken}, err
}

func (s server) RemoveSource(ctx context.Context, r *adminv1.RemoveSourceRequest) (*adminv1.RemoveSourceResponse, error) {
	return &adminv1.RemoveSourceResponse{}, s.Service.Deploy.RemoveSource(ctx, gate.Caller(ctx), r.GetEnvironment())
}

func (s server) SetVariable(ctx context.Context, r *adminv1.SetVariableRequest) (*adminv1.SetVariableResponse, error) {
	return &adminv1.SetVariableResponse{}, s.Service.Deploy.SetVariable(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetName(), r.GetValue())
}

func (s server) ListVariables(ctx context.Context, r *adminv1.ListVariablesRequest) (*adminv1.ListVariablesResponse, error) {
	variables, err := s.Service.Deploy.ListVariables(ctx, gate.Caller(ctx), r.GetEnvironment())
	return &adminv1.ListVariablesResponse{Variables: listing.Map(variables, func(v sourcedb.Variable) *adminv1.StoredVariable {
		return &adminv1.StoredVariable{Name: v.Name, Author: v.Author, Changed: timestamp(v.Changed)}
	})}, err
}

func (s server) UnsetVariable(ctx context.Context, r *adminv1.UnsetVariableRequest) (*adminv1.UnsetVariableResponse, error) {
	return &adminv1.UnsetVariableResponse{}, s.Service.Deploy.UnsetVariable(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetName())
}

// maxDelivery is the most that GitHub sends. A delivery is only hashed, and never held in memory.
const maxDelivery = 25 << 20

// receiveDelivery takes a post of a repository's webhook. Its caller has a secret in place of a token.
func (s server) receiveDelivery(w http.ResponseWriter, r *http.Request) {
	err := s.Service.Deploy.WakeSource(r.Context(), r.PathValue("environment"), deploy.Delivery{
		Body:      http.MaxBytesReader(w, r.Body, maxDelivery),
		Signature: strings.TrimPrefix(r.Header.Get("X-Hub-Signature-256"), "sha256="), // Gitea and Forgejo send GitHub's header too
		Secret:    r.Header.Get("X-Gitlab-Token"),
	})
	if err != nil {
		apierror.Write(w, r, err)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}
