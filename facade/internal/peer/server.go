package peer

import (
	"context"
	"crypto/subtle"
	"net/http"
	"strconv"
	"strings"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/actors"
	"github.com/reeve/reeve/facade/internal/agent"
	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/handler/builtin"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/state"
	"github.com/reeve/reeve/state/releasedb"
)

// server has no way to another controller.
type server struct{ Config }

// Register adds what other controllers call to a mux that httpserver.Start serves.
func (r *Router) Register(mux *http.ServeMux) {
	s, calls := server{r.config}, http.NewServeMux()
	calls.HandleFunc(linkPath+"{environment}/{agent}", s.link)
	handle(calls, buildPath, s.build)
	handle(calls, planPath, s.plan)
	handle(calls, askPath, s.ask)
	handle(calls, workersPath, s.workers)
	handle(calls, faultsPath, s.faults)
	handle(calls, restartPath, s.restart)
	calls.Handle(logsPath, connect.NewServerStreamHandlerSimple(logsPath, s.logs, connect.WithCodec(codec{})))
	mux.HandleFunc(prefix, func(w http.ResponseWriter, request *http.Request) {
		token, _ := auth.ParseToken(strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")) // or else it has no secret
		if subtle.ConstantTimeCompare([]byte(token.Secret), []byte(r.secret)) != 1 {
			apierror.Write(w, request, errors.NewUnauthorized(nil, "only controllers may call this"))
			return
		}
		calls.ServeHTTP(w, request)
	})
}

func handle[Request, Response any](mux *http.ServeMux, path string, serve func(context.Context, *Request) (Response, error)) {
	mux.Handle(path, connect.NewUnaryHandlerSimple(path, func(ctx context.Context, request *Request) (*Response, error) {
		response, err := serve(ctx, request)
		if err != nil {
			return nil, apierror.Encode(err)
		}
		return &response, nil
	}, connect.WithCodec(codec{})))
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

func (s server) build(ctx context.Context, r *buildRequest) (model.ProviderBuild, error) {
	build, err := s.Local.Build(ctx, r.Environment, r.Requirement)
	build.Schema = nil
	return build, err
}

func (s server) plan(ctx context.Context, r *planRequest) (model.Plan, error) {
	files, err := bundle.New(r.Files.Manifest, r.Files.Contents)
	if err != nil {
		return model.Plan{}, err
	}
	loaded, err := s.Loader.Load(files)
	if err != nil {
		return model.Plan{}, err
	}
	own := builtin.Builds()
	for source, build := range r.Inputs.Builds {
		if builtIn, ok := own[source]; ok {
			r.Inputs.Builds[source] = builtIn
		} else if r.Inputs.Builds[source], err = releasedb.GetBuild(ctx, s.DB, r.Environment, source, build.Build); err != nil {
			return model.Plan{}, err
		}
	}
	return s.Local.Plan(ctx, r.Environment, files, loaded, r.Inputs, r.PlanOptions)
}

func (s server) ask(ctx context.Context, r *askRequest) (model.AgentReply, error) {
	return s.Local.SendRequest(ctx, r.Environment, r.Agent, r.Request)
}

func (s server) workers(context.Context, *nothing) (found []actors.Status, _ error) {
	for _, status := range s.Local.Report() {
		if strings.HasPrefix(status.Path, environmentsPath) {
			found = append(found, status)
		}
	}
	return found, nil
}

func (s server) restart(_ context.Context, r *restartRequest) (nothing, error) {
	return nothing{}, s.Local.Restart(r.Path, errors.New(r.Cause))
}
