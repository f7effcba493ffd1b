package agent

import (
	"context"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	"github.com/reeve/reeve/facade/proto/reeve/agent/v1/agentv1connect"
	"github.com/reeve/reeve/internal/security/auth"
)

func newClient(t *transport.Transport) agentv1connect.AgentServiceClient {
	return agentv1connect.NewAgentServiceClient(t, transport.BaseURL)
}

// Join trades a join token for the credential of the agent with this name.
func Join(ctx context.Context, token auth.Token, name string) (auth.Token, error) {
	t := transport.New(token)
	defer t.Close()
	response, err := newClient(t).Join(ctx, &agentv1.JoinRequest{Name: name})
	if err != nil {
		return auth.Token{}, apierror.Decode(ctx, err)
	}
	return auth.ParseToken(response.GetCredential())
}

// CheckToken is errors.Forbidden if a join token is for another environment or name
// than a credential.
func CheckToken(ctx context.Context, credential, token auth.Token) error {
	t := transport.New(credential)
	defer t.Close()
	_, err := newClient(t).CheckToken(ctx, &agentv1.CheckTokenRequest{Token: token.String()})
	return apierror.Decode(ctx, err)
}
