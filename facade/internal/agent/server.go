// Package agent is both ends of the agent API: the controller's server, the agent's
// client, and the link that they hold between them. Package wire converts their messages.
package agent

import (
	"context"
	"net"
	"net/http"

	"github.com/reeve/reeve/facade/internal/gate"
	"github.com/reeve/reeve/facade/internal/httpserver"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/facade/proto/reeve/agent/v1/agentv1connect"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
)

const maxUnary = 64 << 10

// Attach serves an agent process's link, and blocks until that ends.
type Attach func(ctx context.Context, hello model.Hello, link model.AgentLink) error

type server struct{ gate.Gate }

// Register adds the agent API to a mux that httpserver.Start serves.
func Register(mux *http.ServeMux, g gate.Gate) {
	_, unary := agentv1connect.NewAgentServiceHandler(server{g}, g.Options(maxUnary))
	mux.Handle(agentv1connect.AgentServiceJoinProcedure, g.Admit(auth.KindJoin, unary))
	mux.Handle(agentv1connect.AgentServiceCheckTokenProcedure, g.Admit(auth.KindAgent, unary))
	mux.Handle(linkPath, g.Admit(auth.KindAgent, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller := gate.Caller(r.Context())
		AcceptLink(w, r, func(ctx context.Context, hello model.Hello, link model.AgentLink) error {
			return g.Service.Operate.Attach(ctx, caller, hello, link)
		})
	})))
}

// AcceptLink upgrades a request to a link, which attach then serves in another goroutine. The
// request must have been authenticated.
func AcceptLink(w http.ResponseWriter, r *http.Request, attach Attach) {
	httpserver.Upgrade(w, r, linkProtocol, func(ctx context.Context, conn net.Conn) error { return serveLink(ctx, conn, attach) })
}

func (s server) Join(ctx context.Context, r *agentv1.JoinRequest) (*agentv1.JoinResponse, error) {
	credential, err := s.Service.Accounts.Join(ctx, gate.Caller(ctx), r.GetName())
	return &agentv1.JoinResponse{Credential: credential.String()}, err
}

func (s server) CheckToken(ctx context.Context, r *agentv1.CheckTokenRequest) (*agentv1.CheckTokenResponse, error) {
	return &agentv1.CheckTokenResponse{}, s.Service.Accounts.CheckJoinToken(ctx, gate.Caller(ctx), r.GetToken())
}
