package facade_test

import (
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	optionsv1 "github.com/reeve/reeve/facade/proto/reeve/options/v1"
)

func TestEveryMethodSaysWhetherItIsAuditedAndRetryable(t *testing.T) {
	for name, method := range everyMethod(t) {
		options := method.Options().(*descriptorpb.MethodOptions)
		for _, option := range []protoreflect.ExtensionType{optionsv1.E_Audited, optionsv1.E_Retryable} {
			if !proto.HasExtension(options, option) {
				t.Errorf("%s needs `option (%s) = true;` or false in its .proto file", name, option.TypeDescriptor().FullName())
			}
		}
		if options.GetIdempotencyLevel() == descriptorpb.MethodOptions_NO_SIDE_EFFECTS {
			t.Errorf("%s can be called with GET, which puts its request into a URL", name)
		}
	}
}
