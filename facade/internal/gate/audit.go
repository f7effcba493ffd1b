package gate

import (
	"context"

	"connectrpc.com/connect"
	"go.uber.org/zap"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/facade/internal/audit"
	"github.com/reeve/reeve/facade/internal/httpserver"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service/access"
)

// audits reports whether a caller's calls are recorded. An agent's are not: the history of actions shows its work.
func audits(caller access.Caller) bool {
	return caller.Kind() == auth.KindUser || caller.Kind() == auth.KindJoin
}

// Audited runs a call that is not an API method, such as a form of the console, and records it like one.
// The details must hold no secret.
func (g Gate) Audited(ctx context.Context, name, environment string, details map[string]string, call func(context.Context) error) error {
	entry, err := g.begin(ctx, access.AuditedCall{Name: name, Environment: environment, Details: details})
	if err != nil {
		return err
	}
	err = call(ctx)
	entry.end(ctx, err, nil)
	return err
}

// entry is a recorded call that has not ended. A nil one is a call that is not recorded.
type entry struct {
	logger *zap.Logger
	access.Recording
}

func (g Gate) begin(ctx context.Context, call access.AuditedCall) (*entry, error) {
	audit.HideTokens(&call)
	call.Peer = httpserver.RemoteAddress(ctx)
	recording, err := g.Service.Gate.Audited(ctx, Caller(ctx), call)
	if err != nil {
		return nil, err
	}
	return &entry{g.Logger, recording}, nil
}

// beginMethod records the start of an API call, if its method is audited.
func (g Gate) beginMethod(ctx context.Context, spec connect.Spec, request any) (*entry, error) {
	if !audits(Caller(ctx)) {
		return nil, nil
	}
	call, audited := audit.DescribeCall(spec.Schema.(protoreflect.MethodDescriptor), request.(proto.Message))
	if !audited {
		return nil, nil
	}
	return g.begin(ctx, call)
}

// end records the outcome. Of an error it keeps only the code, since the text can quote what the
// caller sent. A failure to record does not undo the call, so it is logged and not returned.
func (e *entry) end(ctx context.Context, err error, response proto.Message) {
	if e == nil {
		return
	}
	outcome, details := access.Succeeded, map[string]string{}
	if err != nil {
		outcome = apierror.Encode(err).Code().String()
	} else if response != nil {
		details = audit.DescribeResult(response)
	}
	if err := e.End(ctx, outcome, details); err != nil {
		e.logger.Warn("the audit trail lacks the outcome of a call", zap.String("error", err.Error()))
	}
}
