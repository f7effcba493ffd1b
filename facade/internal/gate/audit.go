package gate

import (
	"cmp"
	"context"
	"maps"
	"net"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.uber.org/zap"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/reeve/reeve/facade/internal/apierror"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/security/auth"
	"github.com/reeve/reeve/internal/service"
)

// unrecorded matches the methods that change nothing. Every other one is recorded, so a
// new method is unless it is named as a read. An upload is of no effect until a release uses it.
var unrecorded = regexp.MustCompile(`^((Get|List|Follow|Watch|Wait|Check|Find|Compare)([A-Z]|$)|UploadFiles$)`)

// Of a request, the trail keeps switches, numbers, and the text of only these fields.
// Any other could hold a secret.
var recordedText = []protoreflect.Name{
	"address", "agent", "checkpoint", "consumer", "glob", "id", "ids", "kind", "name", "offer", "path",
	"relation", "role", "settings", "token_id", "user",
}

// Of a response, it keeps what identifies the thing that was made.
var recordedResults = []protoreflect.Name{"id", "key_id", "release", "request", "token_id", "version"}

var anyToken = regexp.MustCompile(`reeve\d+_[a-z]+_[\w-]{16,}`)

// audits reports whether a caller's calls are recorded. An agent's work is in its actions.
func audits(caller service.Caller) bool {
	return caller.Kind() == auth.KindUser || caller.Kind() == auth.KindJoin
}

// Audited runs a call that is no method of a facade, and records it as those are.
// The details must hold no secret.
func (g Gate) Audited(ctx context.Context, name, environment string, details map[string]string, call func(context.Context) error) error {
	entry, err := g.begin(ctx, service.AuditedCall{Name: name, Environment: environment, Details: details})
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
	service.Recording
}

func (g Gate) begin(ctx context.Context, call service.AuditedCall) (*entry, error) {
	// A token that was pasted in place of a name must not be kept.
	call.Environment = anyToken.ReplaceAllString(call.Environment, "(a token)")
	for name, text := range call.Details {
		call.Details[name] = anyToken.ReplaceAllString(text, "(a token)")
	}
	if conn, ok := ctx.Value(connKey{}).(net.Conn); ok {
		call.Peer = conn.RemoteAddr().String()
	}
	recording, err := g.Service.Audited(ctx, Caller(ctx), call)
	if err != nil {
		return nil, err
	}
	return &entry{g.Logger, recording}, nil
}

func (g Gate) beginMethod(ctx context.Context, procedure string, request any) (*entry, error) {
	message, ok := request.(proto.Message)
	if !ok || !audits(Caller(ctx)) {
		return nil, nil
	}
	call := describeCall(path.Base(procedure), message.ProtoReflect())
	if unrecorded.MatchString(call.Name) && call.Details["show_sensitive"] == "" {
		return nil, nil
	}
	return g.begin(ctx, call)
}

// end keeps only an error's code, since its text can quote what the caller sent. A failure
// to record it does not undo the call, and so is not the caller's to hear of.
func (e *entry) end(ctx context.Context, err error, response proto.Message) {
	if e == nil {
		return
	}
	outcome, details := service.Succeeded, map[string]string{}
	if err != nil {
		outcome = apierror.Encode(err).Code().String()
	} else if response != nil {
		describeResult(response.ProtoReflect(), details)
	}
	if err := e.End(ctx, outcome, details); err != nil {
		e.logger.Warn("the audit trail lacks the outcome of a call", zap.String("error", err.Error()))
	}
}

func describeCall(name string, request protoreflect.Message) service.AuditedCall {
	call := service.AuditedCall{Name: name, Details: map[string]string{}}
	if field := request.Descriptor().Fields().ByName("environment"); field != nil && (request.Has(field) || !field.HasPresence()) {
		call.Environment = cmp.Or(request.Get(field).String(), model.DefaultEnvironment)
	}
	for field, value := range request.Range {
		if text, ok := describeField(field, value); ok {
			call.Details[string(field.Name())] = text
		}
	}
	return call
}

func describeField(field protoreflect.FieldDescriptor, value protoreflect.Value) (_ string, recorded bool) {
	var parts []string
	switch kind := field.Kind(); {
	case kind == protoreflect.BytesKind:
		return "", false
	case kind == protoreflect.MessageKind && !field.IsMap():
		if field.IsList() {
			return "", false
		}
		duration, ok := value.Message().Interface().(*durationpb.Duration)
		return duration.AsDuration().String(), ok
	case (kind == protoreflect.StringKind || field.IsMap()) && !slices.Contains(recordedText, field.Name()):
		return "", false
	case field.IsMap():
		pairs := map[string]string{}
		for key, value := range value.Map().Range {
			pairs[key.String()] = value.String()
		}
		for _, key := range slices.Sorted(maps.Keys(pairs)) {
			parts = append(parts, key+"="+pairs[key])
		}
	case field.IsList():
		for i := range value.List().Len() {
			parts = append(parts, value.List().Get(i).String())
		}
	default:
		parts = []string{value.String()}
	}
	return strings.Join(parts, ","), true
}

// describeResult looks at a response's own fields, and at the id of each thing that it holds.
func describeResult(response protoreflect.Message, details map[string]string) {
	for field, value := range response.Range {
		switch {
		case field.IsList() || field.IsMap():
		case field.Kind() == protoreflect.MessageKind:
			if id := field.Message().Fields().ByName("id"); id != nil {
				details[string(field.Name())+"_id"] = value.Message().Get(id).String()
			}
		case slices.Contains(recordedResults, field.Name()):
			details[string(field.Name())] = value.String()
		}
	}
}
