// Package client calls a Reeve controller's admin API from Go.
//
// A token is all that it needs: that holds the controllers' addresses, the
// fingerprint by which they are recognised, and the caller's secret. Requests and
// responses are the generated messages of package adminv1.
//
// An error reads as a sentence for a person. Programs tell errors apart by
// connect.CodeOf, or by errors.Is with the kinds of github.com/juju/errors.
package client

import (
	"context"
	"fmt"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/transport"
	"github.com/reeve/reeve/facade/proto/reeve/admin/v1/adminv1connect"
	"github.com/reeve/reeve/internal/security/auth"
)

// ErrUnreachable means that none of the token's addresses answered. Nothing was
// sent, so any call may be repeated. After another error for which Temporary holds,
// a call may or may not have had its effect.
const ErrUnreachable = transport.ErrUnreachable

// Temporary reports whether an error may go away by itself: the controller cannot be reached, is starting
// or stopping, or has lost its database.
func Temporary(err error) bool { return connect.CodeOf(err) == connect.CodeUnavailable }

// Client has every method of the admin API, and iterators over its lists and its
// stream. It is safe for concurrent use.
type Client struct {
	adminv1connect.AdminServiceClient
	adminv1connect.UserServiceClient
	adminv1connect.KeyServiceClient
	adminv1connect.ClusterServiceClient
	adminv1connect.ConsoleServiceClient
	adminv1connect.OfferServiceClient
	adminv1connect.BackupServiceClient
	adminv1connect.CheckpointServiceClient
	adminv1connect.WebhookServiceClient
	adminv1connect.SourceServiceClient
	adminv1connect.PullServiceClient
	adminv1connect.ProposalServiceClient
	adminv1connect.IssuerServiceClient
	adminv1connect.FreezeServiceClient
	transport *transport.Transport
}

// New returns a client for a user's token. It connects on the first call.
func New(token string) (*Client, error) {
	parsed, err := auth.ParseToken(token)
	if err != nil {
		return nil, err
	}
	if parsed.Kind == auth.KindOffer {
		return nil, errors.NewNotValid(nil, "the token is an offer's, which is for `reeve relation accept`, and a user's is needed")
	}
	if parsed.Kind != auth.KindUser {
		return nil, errors.NewNotValid(nil, fmt.Sprintf(
			"the token is an agent's (%s), and a user's is needed, such as admin.token in a controller's data folder", parsed.Kind))
	}
	t := transport.New(parsed)
	decoding := connect.WithInterceptors(failOver(t), connect.UnaryInterceptorFunc(decodeErrors))
	return &Client{
		AdminServiceClient:      adminv1connect.NewAdminServiceClient(t, transport.BaseURL, decoding),
		UserServiceClient:       adminv1connect.NewUserServiceClient(t, transport.BaseURL, decoding),
		KeyServiceClient:        adminv1connect.NewKeyServiceClient(t, transport.BaseURL, decoding),
		ClusterServiceClient:    adminv1connect.NewClusterServiceClient(t, transport.BaseURL, decoding),
		BackupServiceClient:     adminv1connect.NewBackupServiceClient(t, transport.BaseURL, decoding),
		CheckpointServiceClient: adminv1connect.NewCheckpointServiceClient(t, transport.BaseURL, decoding),
		OfferServiceClient:      adminv1connect.NewOfferServiceClient(t, transport.BaseURL, decoding),
		ConsoleServiceClient:    adminv1connect.NewConsoleServiceClient(t, transport.BaseURL, decoding),
		SourceServiceClient:     adminv1connect.NewSourceServiceClient(t, transport.BaseURL, decoding),
		PullServiceClient:       adminv1connect.NewPullServiceClient(t, transport.BaseURL, decoding),
		WebhookServiceClient:    adminv1connect.NewWebhookServiceClient(t, transport.BaseURL, decoding),
		FreezeServiceClient:     adminv1connect.NewFreezeServiceClient(t, transport.BaseURL, decoding),
		ProposalServiceClient:   adminv1connect.NewProposalServiceClient(t, transport.BaseURL, decoding),
		IssuerServiceClient:     adminv1connect.NewIssuerServiceClient(t, transport.BaseURL, decoding),
		transport:               t,
	}, nil
}

// Close ends every call that is under way. The client is of no use afterwards.
func (c *Client) Close() { c.transport.Close() }

func decodeErrors(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
		response, err := next(ctx, request)
		return response, apierror.Decode(ctx, err)
	}
}
