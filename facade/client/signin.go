package client

import (
	"context"
	"crypto/tls"
	"net/http"
	"strings"
	"time"

	"connectrpc.com/connect"
	"github.com/juju/errors"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/proto/reeve/admin/v1/adminv1connect"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/security/sso"
)

// signInTimeout leaves a controller the time to ask an issuer.
const signInTimeout = time.Minute

// NewSignIn returns the client with which a person or a job gets a token, given a controller's
// --admin-url. Its certificate must be one that the system trusts or, if there is a
// fingerprint, one from the controllers' CA of that fingerprint.
func NewSignIn(adminURL, fingerprint string) (adminv1connect.SignInServiceClient, error) {
	if err := sso.CheckURL("the controller's URL", adminURL); err != nil {
		return nil, err
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}
	if fingerprint != "" {
		transport.TLSClientConfig = auth.ClientTLS(fingerprint)
	}
	// A redirect would take the proof elsewhere.
	noRedirect := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return adminv1connect.NewSignInServiceClient(&http.Client{Transport: transport, Timeout: signInTimeout, CheckRedirect: noRedirect},
		strings.TrimSuffix(adminURL, "/"), connect.WithInterceptors(connect.UnaryInterceptorFunc(decodeSignInErrors))), nil
}

func decodeSignInErrors(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
		response, err := next(ctx, request)
		switch {
		case err == nil || ctx.Err() != nil || connect.IsWireError(err):
			return response, apierror.Decode(ctx, err)
		case errors.As(err, new(*tls.CertificateVerificationError)):
			return nil, errors.Errorf("%v; if that is the controller itself and no proxy, give the fingerprint that `reeve sso set` prints", errors.Unwrap(err))
		case errors.Is(err, auth.ErrUntrusted):
			return nil, errors.New("its certificate is not from the CA with that fingerprint")
		case connect.CodeOf(err) == connect.CodeUnavailable:
			return nil, errors.Annotate(errors.Unwrap(err), "cannot reach the controller")
		}
		return nil, errors.Errorf("the answer is not a controller's, so check that the URL is its --admin-url: %v", err)
	}
}
