// Package gate admits callers to the APIs. It checks a call's token before any of the body is
// read, has the call recorded in the audit trail, and ends it if the caller loses their access.
// What an admitted caller may do is decided by package service.
package gate

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"connectrpc.com/connect"
	"github.com/juju/errors"
	"go.uber.org/zap"

	"github.com/reeve/reeve/facade/internal/apicodec"
	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/httpserver"
	"github.com/reeve/reeve/facade/internal/transport"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
	"github.com/reeve/reeve/internal/service/access"
)

// Gate guards the handlers of one listener.
type Gate struct {
	Service *service.Service
	Logger  *zap.Logger

	throttle *throttle
}

// New returns a gate that has seen no bad tokens yet.
func New(service *service.Service, logger *zap.Logger) Gate {
	return Gate{Service: service, Logger: logger, throttle: new(throttle)}
}

type callerKey struct{}

// Caller returns who was admitted. Outside Admit it is the zero Caller, who may do nothing.
func Caller(ctx context.Context) access.Caller {
	caller, _ := ctx.Value(callerKey{}).(access.Caller)
	return caller
}

// Admit lets only the holders of one kind of token reach a handler. A user's request
// is cancelled when the token is revoked or expires, or the user loses a role.
func (g Gate) Admit(kind auth.Kind, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			g.Refuse(w, r, errors.NewUnauthorized(nil, `this needs a token, sent as "Authorization: Bearer TOKEN"`))
			return
		}
		ctx, leave, err := g.Enter(r.Context(), token, kind)
		if err != nil {
			g.Refuse(w, r, err)
			return
		}
		defer leave()
		defer g.TellAddresses(w)()
		r, end := withMeteredBody(ctx, r)
		defer end()
		next.ServeHTTP(w, r)
	})
}

// Enter is Admit for a handler that words its own refusals. It returns the context for
// the call, and what must be called at its end.
func (g Gate) Enter(ctx context.Context, token string, kind auth.Kind) (_ context.Context, leave func(), _ error) {
	admission, err := g.throttle.check(ctx, httpserver.RemoteAddress(ctx), func() (access.Admission, error) { return g.Service.Gate.Admit(ctx, token) })
	switch {
	case err != nil && !errors.Is(err, errors.Unauthorized):
		// The cause names the database's host and user, which a caller who is not authenticated must not learn.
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

// Refuse answers a request with an error, and logs that if it is the controller's own fault.
func (g Gate) Refuse(w http.ResponseWriter, r *http.Request, err error) {
	apierror.Write(w, r, apierror.EncodeAndLog(g.Logger, r.URL.Path, err))
}

// TellAddresses lists the live controllers in a response's header. The function that it returns
// lists them again in the trailer if they have changed, because a stream that ends when this
// controller stops may have begun before its successor started.
func (g Gate) TellAddresses(w http.ResponseWriter) (again func()) {
	told := strings.Join(g.Service.Gate.Addresses(), ",")
	if told != "" {
		w.Header().Set(transport.ControllersHeader, told)
	}
	return func() {
		if now := strings.Join(g.Service.Gate.Addresses(), ","); now != told {
			w.Header().Set(http.TrailerPrefix+transport.ControllersHeader, now)
		}
	}
}

// compressFrom spares small answers the cost of compression.
const compressFrom = 256 << 10

// Options returns the options for a Connect handler that takes messages of up to maxBytes. Its
// methods may return errors of any kind, and their calls are audited.
func (g Gate) Options(maxBytes int) connect.HandlerOption {
	return connect.WithHandlerOptions(
		connect.WithReadMaxBytes(maxBytes),
		connect.WithCompressMinBytes(compressFrom),
		meteredGzip(),
		apicodec.HandlerOption(),
		connect.WithInterceptors(interceptor{g}),
		connect.WithRecover(func(_ context.Context, spec connect.Spec, _ http.Header, cause any) error {
			apierror.LogPanic(g.Logger, spec.Procedure, cause)
			return connect.NewError(connect.CodeInternal, errors.New("this call met a bug in the controller, whose log has more"))
		}),
	)
}
