package cli

import (
	"context"
	"strings"

	"github.com/juju/errors"
	"golang.org/x/oauth2"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/cli/render"
	"github.com/reeve/reeve/internal/cli/terminal"
)

// signInPerson gets a token through a browser, which may be on another machine. The code that
// the browser shows is of use only with the verifier, which never leaves this process before then.
func (a *app) signInPerson(ctx context.Context, adminURL, fingerprint string) (token string, _ error) {
	controller, err := client.NewSignIn(adminURL, fingerprint)
	if err != nil {
		return "", err
	}
	// An empty request is refused as such by a controller alone. So a wrong URL shows before the person has signed in for nothing.
	if _, err := controller.RedeemCode(ctx, &adminv1.RedeemCodeRequest{}); !errors.Is(err, errors.NotValid) {
		return "", errors.Annotate(err, adminURL)
	}
	verifier := oauth2.GenerateVerifier()
	a.Say("Open this link in any browser, sign in, and paste the code that it shows:\n\n  %s/sso?challenge=%s\n",
		strings.TrimSuffix(adminURL, "/"), oauth2.S256ChallengeFromVerifier(verifier))
	code, err := terminal.ReadSecret(ctx, "Code: ")
	if err != nil {
		return "", err
	}
	response, err := controller.RedeemCode(ctx, &adminv1.RedeemCodeRequest{Code: code, Verifier: verifier})
	return a.announce(response.GetIssued(), err)
}

// signInJob gets a token for the ID token on standard input.
func (a *app) signInJob(ctx context.Context, adminURL, fingerprint string) (token string, _ error) {
	controller, err := client.NewSignIn(adminURL, fingerprint)
	if err != nil {
		return "", err
	}
	idToken, err := terminal.ReadSecret(ctx, "ID token: ")
	if err != nil {
		return "", err
	}
	response, err := controller.SignInJob(ctx, &adminv1.SignInJobRequest{IdToken: strings.TrimPrefix(idToken, "\ufeff")})
	return a.announce(response.GetIssued(), err)
}

// announce says who has signed in, unless there is an error, and returns their token.
func (a *app) announce(issued *adminv1.IssuedToken, err error) (string, error) {
	if err == nil {
		a.Say("%s", render.SignedIn(issued))
	}
	return issued.GetToken(), err
}
