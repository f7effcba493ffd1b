package admin

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/gate"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/security/auth"
)

func (s server) ImportState(ctx context.Context, r *adminv1.ImportStateRequest) (*adminv1.ImportStateResponse, error) {
	imported, err := s.Service.Deploy.ImportState(ctx, gate.Caller(ctx), r.GetEnvironment(), r.GetContent())
	return &adminv1.ImportStateResponse{
		Resources: int32(imported.Resources), DataSources: int32(imported.DataSources), ReportsDrift: imported.ReportsDrift,
	}, err
}

func (s server) ExportState(ctx context.Context, r *adminv1.ExportStateRequest) (*adminv1.ExportStateResponse, error) {
	export, err := s.Service.Deploy.ExportState(ctx, gate.Caller(ctx), r.GetEnvironment())
	return &adminv1.ExportStateResponse{Content: export.Content, Warnings: export.Warnings}, err
}

const readOnly = "Reeve serves this state read-only. Change it with `reeve apply`, or take a copy with `reeve state export`."

// RegisterBackend adds /state/ENV and /state/ENV/outputs to a mux. Each is OpenTofu's http backend, for
// reading only.
func RegisterBackend(mux *http.ServeMux, g gate.Gate) {
	admitted := func(handler http.HandlerFunc) http.Handler { return passwordAsToken(g.Admit(auth.KindUser, handler)) }
	for route, serve := range map[string]http.HandlerFunc{
		"/state/{environment}": server{g}.serveState, "/state/{environment}/outputs": server{g}.serveOutputs,
	} {
		mux.Handle("GET "+route, admitted(serve))
		mux.Handle("LOCK "+route, admitted(refuseLock))
		mux.Handle(route, admitted(refuseWrite))
	}
}

// passwordAsToken accepts basic authentication under any user name, which is all that
// Terraform's http backend can send.
func passwordAsToken(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, ok := r.BasicAuth(); ok {
			r = r.Clone(r.Context())
			r.Header.Set("Authorization", "Bearer "+password)
		}
		next.ServeHTTP(w, r)
	})
}

func (s server) serveState(w http.ResponseWriter, r *http.Request) {
	var export tfstate.Export
	environment := r.PathValue("environment")
	err := s.Audited(r.Context(), "ExportState", environment, map[string]string{"route": "/state"}, func(ctx context.Context) (err error) {
		export, err = s.Service.Deploy.ExportState(ctx, gate.Caller(ctx), environment)
		return err
	})
	s.answerWithState(w, r, export.Content, err)
}

// serveOutputs answers with a state that has only outputs, so that a viewer may read it. The sensitive
// ones are left out unless they are asked for.
func (s server) serveOutputs(w http.ResponseWriter, r *http.Request) {
	environment, showSensitive := r.PathValue("environment"), r.URL.RawQuery == "sensitive=true"
	var content []byte
	write := func(ctx context.Context) error {
		outputs, err := s.Service.Inspect.GetOutputs(ctx, gate.Caller(ctx), environment, showSensitive)
		if err != nil {
			return err
		}
		shown := map[string]tfstate.Output{}
		for name, output := range outputs {
			if output.JSON != "" {
				shown[name] = tfstate.Output{Value: []byte(output.JSON), Type: []byte(output.Type), Sensitive: output.Sensitive}
			}
		}
		content, err = tfstate.WriteOutputs(shown)
		return err
	}
	var err error
	switch {
	case showSensitive:
		err = s.Audited(r.Context(), "GetOutputs", environment, map[string]string{"route": "/state", "show_sensitive": "true"}, write)
	case r.URL.RawQuery != "": // a mistyped query must not pass for an environment with no sensitive outputs
		err = errors.NewNotValid(nil, "the only query that this address takes is sensitive=true")
	default:
		err = write(r.Context())
	}
	s.answerWithState(w, r, content, err)
}

func (s server) answerWithState(w http.ResponseWriter, r *http.Request, content []byte, err error) {
	if err != nil {
		s.Refuse(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(content) // a caller that is gone needs no answer
}

// refuseLock answers as if the lock were held, since the holder's note is the only
// text of a refusal that OpenTofu shows.
func refuseLock(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusLocked)
	_ = json.NewEncoder(w).Encode(map[string]string{"ID": "read-only", "Who": "Reeve", "Info": readOnly})
}

func refuseWrite(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Allow", "GET, HEAD")
	http.Error(w, readOnly, http.StatusMethodNotAllowed)
}
