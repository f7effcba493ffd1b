// Package gate is what every call to a facade passes through: it authenticates the
// caller before any of the body is read, ends the call if they lose their access,
// records it in the audit trail, and turns errors into the API's codes.
package gate

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"connectrpc.com/connect"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
)

// Gate guards the handlers of one service.
type Gate struct {
	Service *service.Service
	Logger  *zap.Logger
}

type callerKey struct{}

// Caller returns who was admitted. Outside Admit it is the zero Caller, who may do nothing.
func Caller(ctx context.Context) service.Caller {
	caller, _ := ctx.Value(callerKey{}).(service.Caller)
	return caller
}

// Admit lets only the holders of one kind of token reach a handler. A user's request
// is cancelled when the token is revoked or expires, or the user loses a role.
func (g Gate) Admit(kind auth.Kind, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			Refuse(w, r, errors.NewUnauthorized(nil, `this needs a token, sent as "Authorization: Bearer TOKEN"`))
			return
		}
		ctx, leave, err := g.Enter(r.Context(), token, kind)
		if err != nil {
			Refuse(w, r, g.Encode(r.URL.Path, err))
			return
		}
		defer leave()
		defer g.TellAddresses(w)()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// Enter is Admit for a handler that words its own refusals. It returns the context for
// the call, and what must be called at its end.
func (g Gate) Enter(ctx context.Context, token string, kind auth.Kind) (_ context.Context, leave func(), _ error) {
	admission, err := SignIn(ctx, func() (service.Admission, error) { return g.Service.Admit(ctx, token) })
	switch {
	case err != nil && !errors.Is(err, errors.Unauthorized):
		// The cause names the database's host and user, and this caller is still a stranger.
		if ctx.Err() == nil {
			g.Logger.Info("cannot check a token", zap.String("error", err.Error()))
			err = errors.NewNotYetAvailable(nil, "the controller cannot check the token, because its database is unavailable")
		}
	case err == nil && admission.Caller.Kind() != kind:
		admission.Leave()
		err = errors.NewUnauthorized(nil, fmt.Sprintf("this needs a token of the kind %q, not %q", kind, admission.Caller.Kind()))
	}
	if err != nil {
		return nil, nil, err
	}
	return context.WithValue(admission.Context, callerKey{}, admission.Caller), admission.Leave, nil
}

var errorWriter = connect.NewErrorWriter()

// Refuse answers a request with an error, in the protocol that it speaks.
func Refuse(w http.ResponseWriter, r *http.Request, err error) {
	answer := apierror.Encode(err)
	if answer.Code() == connect.CodeUnauthenticated {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	_ = errorWriter.Write(w, r, answer) // a caller that is gone needs no answer
}

// Encode gives an error its code, and logs it if it is the controller's own fault.
func (g Gate) Encode(call string, err error) error {
	if err == nil {
		return nil
	}
	answer := apierror.Encode(err)
	if answer.Code() == connect.CodeInternal {
		g.Logger.Error("a call failed", zap.String("call", call), zap.String("error", answer.Message()))
	}
	return answer
}

// compressFrom spares small answers the cost of compression.
const compressFrom = 256 << 10

// Options are those of a handler that takes messages of up to maxBytes. Its
// methods may return errors of any kind, and their calls are audited.
func (g Gate) Options(maxBytes int) connect.HandlerOption {
	return connect.WithHandlerOptions(
		connect.WithReadMaxBytes(maxBytes),
		connect.WithCompressMinBytes(compressFrom),
		connect.WithCodec(protoCodec{}),
		connect.WithCodec(jsonCodec("json")),
		connect.WithCodec(jsonCodec("json; charset=utf-8")),
		connect.WithInterceptors(interceptor{g}),
		connect.WithRecover(func(_ context.Context, spec connect.Spec, _ http.Header, cause any) error {
			logPanic(g.Logger, spec.Procedure, cause)
			return connect.NewError(connect.CodeInternal, errors.New("this call met a bug in the controller, whose log has more"))
		}),
	)
}

func logPanic(logger *zap.Logger, call string, cause any) {
	logger.Error("a call panicked", zap.String("call", call), zap.Any("panic", cause), zap.Stack("stack"))
}
