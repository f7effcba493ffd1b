// Package audit decides which API calls the audit trail records, and which of their fields.
// It keeps secrets out of the trail by recording only fields that are known to hold none.
package audit

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"

	optionsv1 "github.com/reeve/reeve/facade/proto/reeve/options/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/service/access"
)

// Of a request, the trail keeps booleans, numbers, and the text of only these fields.
// Any other could hold a secret.
var recordedText = []protoreflect.Name{
	"address", "agent", "audience", "branch", "checkpoint", "claims", "commit", "consumer", "dir", "forge", "format", "glob", "id", "ids", "issuer",
	"issuer_url", "kind", "labels", "name", "offer", "path", "relation", "remove_labels", "repository", "role", "schedule", "settings",
	"subject", "token_id", "user", "var_files",
}

// Of a response, it keeps what identifies the thing that was made.
var recordedResults = []protoreflect.Name{"id", "key_id", "proposal", "release", "request", "token_id", "version"}

var anyToken = regexp.MustCompile(`reeve\d+_[a-z]+_[\w-]{16,}`)

// HideTokens replaces any token that a caller has pasted in place of a name. A webhook's URL is as good as one.
func HideTokens(call *access.AuditedCall) {
	call.Environment = anyToken.ReplaceAllString(call.Environment, "(a token)")
	for name, text := range call.Details {
		call.Details[name] = anyToken.ReplaceAllString(text, "(a token)")
	}
	if strings.Contains(call.Details["name"], "://") {
		call.Details["name"] = "(a URL)"
	}
	if strings.ContainsAny(call.Details["repository"], "@?#") { // which was refused
		call.Details["repository"] = "(a URL that may hold a secret)"
	}
}

// DescribeCall returns what the trail keeps of a request, and whether the call is to be recorded.
// It is if the method has the option audited, or if the request asks for sensitive values.
func DescribeCall(method protoreflect.MethodDescriptor, message proto.Message) (_ access.AuditedCall, audited bool) {
	request := message.ProtoReflect()
	call := access.AuditedCall{Name: string(method.Name()), Details: map[string]string{}}
	if field := request.Descriptor().Fields().ByName("environment"); field != nil && (request.Has(field) || !field.HasPresence()) {
		call.Environment = cmp.Or(request.Get(field).String(), model.DefaultEnvironment)
	}
	for field, value := range request.Range {
		if text, ok := describeField(field, value); ok {
			call.Details[string(field.Name())] = text
		}
	}
	return call, proto.GetExtension(method.Options(), optionsv1.E_Audited).(bool) || call.Details["show_sensitive"] != ""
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

// DescribeResult returns what the trail keeps of a response: its own identifying fields, and the
// id of each message that it holds.
func DescribeResult(response proto.Message) map[string]string {
	details := map[string]string{}
	for field, value := range response.ProtoReflect().Range {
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
	return details
}
