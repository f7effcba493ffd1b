// Package agent is both ends of the agent API: the controller's server, the agent's
// dialer, and the translation between the model and the messages that they share.
package agent

import (
	"context"
	"net"
	"net/http"

	"github.com/reeve/reeve/facade/internal/gate"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/facade/proto/reeve/agent/v1/agentv1connect"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
)

const maxUnary = 64 << 10

// Attach serves an agent process's link, and blocks until that ends.
type Attach func(ctx context.Context, hello model.Hello, link model.AgentLink) error

type server struct{ gate.Gate }

// Register adds the agent API to a mux, whose server must use gate.AllowUpgrades.
func Register(mux *http.ServeMux, g gate.Gate) {
	_, unary := agentv1connect.NewAgentServiceHandler(server{g}, g.Options(maxUnary))
	mux.Handle(agentv1connect.AgentServiceJoinProcedure, g.Admit(auth.KindJoin, unary))
	mux.Handle(agentv1connect.AgentServiceCheckTokenProcedure, g.Admit(auth.KindAgent, unary))
	mux.Handle(linkPath, g.Admit(auth.KindAgent, Links(func(ctx context.Context, hello model.Hello, link model.AgentLink) error {
		return g.Service.Attach(ctx, gate.Caller(ctx), hello, link)
	})))
}

// Links returns a handler of links alone, whatever the path, for one who has made sure of the caller.
func Links(attach Attach) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		gate.Upgrade(w, r, linkProtocol, func(ctx context.Context, conn net.Conn) error { return serveLink(ctx, conn, attach) })
	})
}

func (s server) Join(ctx context.Context, r *agentv1.JoinRequest) (*agentv1.JoinResponse, error) {
	credential, err := s.Service.Join(ctx, gate.Caller(ctx), r.GetName())
	return &agentv1.JoinResponse{Credential: credential.String()}, err
}

func (s server) CheckToken(ctx context.Context, r *agentv1.CheckTokenRequest) (*agentv1.CheckTokenResponse, error) {
	return &agentv1.CheckTokenResponse{}, s.Service.CheckJoinToken(ctx, gate.Caller(ctx), r.GetToken())
}
