package peer

import (
	"context"
	"crypto/subtle"
	"net/http"
	"strconv"
	"strings"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/agent"
	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/wire"
	peerv1 "github.com/reeve/reeve/facade/proto/reeve/peer/v1"
	"github.com/reeve/reeve/facade/proto/reeve/peer/v1/peerv1connect"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/language/eval"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// linkPath is followed by the environment's id and the agent's name.
const linkPath = "/reeve.peer.v1/Link/"

// server implements the PeerService. It has no router, and so cannot forward.
type server struct{ Config }

// Register adds what other controllers call to a mux that httpserver.Start serves.
func (r *Router) Register(mux *http.ServeMux) {
	serve := func(pattern string, handler http.Handler) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, request *http.Request) {
			token, _ := auth.ParseToken(strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")) // a bad one has no secret
			if subtle.ConstantTimeCompare([]byte(token.Secret), []byte(r.secret)) != 1 {
				apierror.Write(w, request, errors.NewUnauthorized(nil, "only controllers may call this"))
				return
			}
			handler.ServeHTTP(w, request)
		})
	}
	s := server{r.config}
	serve(linkPath+"{environment}/{agent}", http.HandlerFunc(s.link))
	serve(peerv1connect.NewPeerServiceHandler(s, connect.WithInterceptors(connect.UnaryInterceptorFunc(encodeErrors))))
}

func encodeErrors(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
		response, err := next(ctx, request)
		if err != nil {
			return nil, apierror.Encode(err)
		}
		return response, nil
	}
}

func (s server) link(w http.ResponseWriter, r *http.Request) {
	env, err := strconv.ParseInt(r.PathValue("environment"), 10, 64)
	if err != nil {
		apierror.Write(w, r, errors.NewNotValid(err, "the environment's id"))
		return
	}
	name := r.PathValue("agent")
	agent.AcceptLink(w, r, func(ctx context.Context, hello model.Hello, link model.AgentLink) error {
		return s.Local.Attach(ctx, state.EnvironmentID(env), name, hello, link)
	})
}

func (s server) ChooseBuild(ctx context.Context, r *peerv1.ChooseBuildRequest) (*peerv1.ChooseBuildResponse, error) {
	build, err := s.Local.Build(ctx, state.EnvironmentID(r.GetEnvironmentId()), model.Requirement{
		Source: model.ProviderSource(r.GetSource()), Constraint: r.GetConstraint(), Hashes: r.GetHashes(), Current: r.GetCurrent(),
	})
	return &peerv1.ChooseBuildResponse{Build: build.Build}, err
}

func (s server) Plan(ctx context.Context, r *peerv1.PlanRequest) (*peerv1.PlanResponse, error) {
	manifest := wire.DecodeManifest(r.GetFiles())
	files, err := bundle.New(manifest, r.GetFiles().GetContents())
	if errors.Is(err, errors.NotFound) { // not all files are sent
		files, err = releasedb.Bundle(ctx, s.DB, manifest)
	}
	if err != nil {
		return nil, err
	}
	loaded, err := s.Loader.Load(files)
	if err != nil {
		return nil, err
	}
	env := state.EnvironmentID(r.GetEnvironmentId())
	inputs := eval.Inputs{Release: wire.DecodeRelease(r.GetRelease()), Builds: map[model.ProviderSource]model.ProviderBuild{}, Lenient: r.GetLenient()}
	for name, id := range r.GetBuilds() {
		source := model.ProviderSource(name)
		build, builtIn := builtin.Builds()[source]
		if !builtIn {
			if build, err = releasedb.GetBuild(ctx, s.DB, env, source, id); err != nil {
				return nil, err
			}
		}
		inputs.Builds[source] = build
	}
	plan, err := s.Local.Plan(ctx, env, files, loaded, inputs, model.PlanOptions{
		Refresh: r.GetRefresh(), Log: model.ActionID(r.GetLog()), Assumed: wire.DecodeAssumed(r.GetAssumed()),
	})
	return wire.EncodePlan(plan), err
}

func (s server) CallAgent(ctx context.Context, r *peerv1.CallAgentRequest) (*peerv1.CallAgentResponse, error) {
	reply, err := s.Local.SendRequest(ctx, state.EnvironmentID(r.GetEnvironmentId()), r.GetAgent(), wire.DecodeRequest(r.GetRequest()))
	return &peerv1.CallAgentResponse{Reply: wire.EncodeReply(reply)}, err
}
