package gate

import (
	"context"

	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/facade/internal/httpserver"
	"github.com/reeve/reeve/internal/service/access"
)

// SignIn runs a step of a sign-in for a caller who has no token yet, and gives it their network address.
// A refusal counts against that address as a bad token does. Any other failure goes only to the log,
// since it may name the database's host or quote an issuer.
func SignIn[Result any](ctx context.Context, g Gate, step func(peer string) (Result, error)) (result Result, err error) {
	peer := httpserver.RemoteAddress(ctx)
	_, err = g.throttle.check(ctx, peer, func() (_ access.Admission, err error) {
		result, err = step(peer)
		return access.Admission{}, err
	})
	if err == nil || errors.Is(err, errors.Unauthorized) || errors.Is(err, errors.NotValid) {
		return result, err
	}
	if ctx.Err() == nil {
		g.Logger.Warn("cannot check a sign-in", zap.String("error", err.Error()))
	}
	return result, errors.NewNotYetAvailable(nil, "the controller cannot check the sign-in just now, and its log says why; try again")
}
