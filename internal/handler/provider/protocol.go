package provider

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"strings"

	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server" // registers the messages
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server" // registers the messages
	"github.com/juju/errors"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/reeve/reeve/internal/system/memory"
)

// The protocols' generated Go types are internal to terraform-plugin-go, so its messages can be reached
// only by reflection. This file copies between them and the structs of messages.go.

// rpc is one call, by its names in protocols 5 and 6.
type rpc[Request, Response any] struct{ name5, name6 string }

var (
	getSchema          = rpc[empty, schemaResponse]{"GetSchema", "GetProviderSchema"}
	getIdentitySchemas = rpc[empty, identitySchemasResponse]{"GetResourceIdentitySchemas", "GetResourceIdentitySchemas"}
	validateProvider   = rpc[validateProviderRequest, response]{"PrepareProviderConfig", "ValidateProviderConfig"}
	configureProvider  = rpc[configureRequest, response]{"Configure", "ConfigureProvider"}
	validateResource   = rpc[validateResourceRequest, response]{"ValidateResourceTypeConfig", "ValidateResourceConfig"}
	validateData       = rpc[validateDataRequest, response]{"ValidateDataSourceConfig", "ValidateDataResourceConfig"}
	upgradeState       = rpc[upgradeRequest, response]{"UpgradeResourceState", "UpgradeResourceState"}
	upgradeIdentity    = rpc[upgradeRequest, response]{"UpgradeResourceIdentity", "UpgradeResourceIdentity"}
	moveState          = rpc[moveStateRequest, response]{"MoveResourceState", "MoveResourceState"}
	importResource     = rpc[importRequest, response]{"ImportResourceState", "ImportResourceState"}
	readResource       = rpc[readRequest, response]{"ReadResource", "ReadResource"}
	planChange         = rpc[planRequest, response]{"PlanResourceChange", "PlanResourceChange"}
	applyChange        = rpc[applyRequest, response]{"ApplyResourceChange", "ApplyResourceChange"}
	readData           = rpc[readDataRequest, response]{"ReadDataSource", "ReadDataSource"}
	validateEphemeral  = rpc[validateDataRequest, response]{"ValidateEphemeralResourceConfig", "ValidateEphemeralResourceConfig"}
	openEphemeral      = rpc[openRequest, response]{"OpenEphemeralResource", "OpenEphemeralResource"}
	renewEphemeral     = rpc[leaseRequest, response]{"RenewEphemeralResource", "RenewEphemeralResource"}
	closeEphemeral     = rpc[leaseRequest, response]{"CloseEphemeralResource", "CloseEphemeralResource"}
	callFunction       = rpc[callRequest, callResponse]{"CallFunction", "CallFunction"}
	stopProvider       = rpc[empty, empty]{"Stop", "StopProvider"}
)

// link is a connection to a provider.
type link struct {
	conn     *grpc.ClientConn
	protocol int
}

// method finds the call in one protocol.
func (c rpc[Request, Response]) method(protocol int) (protoreflect.MethodDescriptor, error) {
	name := protoreflect.FullName("tfplugin6.Provider." + c.name6)
	if protocol == 5 {
		name = protoreflect.FullName("tfplugin5.Provider." + c.name5)
	}
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(name)
	method, _ := found.(protoreflect.MethodDescriptor)
	return method, errors.Annotatef(err, "the call %s", name)
}

// invoke makes the call, and returns gRPC's error as it is.
func (c rpc[Request, Response]) invoke(ctx context.Context, to link, request Request) (answer Response, err error) {
	method, err := c.method(to.protocol)
	if err != nil {
		return answer, err
	}
	inType, inErr := protoregistry.GlobalTypes.FindMessageByName(method.Input().FullName())
	outType, outErr := protoregistry.GlobalTypes.FindMessageByName(method.Output().FullName())
	if err := cmp.Or(inErr, outErr); err != nil {
		return answer, errors.Annotatef(err, "the messages of %s", method.FullName())
	}
	in, out := inType.New(), outType.New()
	fillMessage(in, reflect.ValueOf(request))
	path := fmt.Sprintf("/%s/%s", method.Parent().FullName(), method.Name())
	if err := to.conn.Invoke(ctx, path, in.Interface(), out.Interface()); err != nil {
		return answer, err
	}
	memory.AwaitDecoding(ctx, int64(proto.Size(out.Interface())))
	readMessage(out, reflect.ValueOf(&answer).Elem())
	return answer, nil
}

// fieldOf returns the field of a message that a struct's tag names, or nil if the message has none.
func fieldOf(message protoreflect.MessageDescriptor, tag reflect.StructTag) protoreflect.FieldDescriptor {
	for name := range strings.SplitSeq(tag.Get("wire"), "|") {
		if field := message.Fields().ByName(protoreflect.Name(name)); field != nil {
			return field
		}
	}
	return nil
}

// fillMessage copies a request into a message, leaving out its zero fields. No request has an enum,
// and a repeated field holds messages.
func fillMessage(message protoreflect.Message, from reflect.Value) {
	for declared, value := range from.Fields() {
		switch field := fieldOf(message.Descriptor(), declared.Tag); {
		case value.IsZero():
		case field.IsList():
			for _, element := range value.Seq2() {
				fillMessage(message.Mutable(field).List().AppendMutable().Message(), element)
			}
		case field.Message() != nil:
			fillMessage(message.Mutable(field).Message(), reflect.Indirect(value))
		default:
			message.Set(field, protoreflect.ValueOf(value.Interface()))
		}
	}
}

// readMessage copies a message into a struct.
func readMessage(message protoreflect.Message, into reflect.Value) {
	for declared, target := range into.Fields() {
		if field := fieldOf(message.Descriptor(), declared.Tag); field != nil && message.Has(field) {
			readValue(field, message.Get(field), target)
		}
	}
}

// readValue copies the value of a field, or one element of that.
func readValue(field protoreflect.FieldDescriptor, value protoreflect.Value, target reflect.Value) {
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch content := value.Interface().(type) {
	case protoreflect.Map:
		target.Set(reflect.MakeMapWithSize(target.Type(), content.Len()))
		for key, value := range content.Range {
			element := reflect.New(target.Type().Elem()).Elem()
			readValue(field.MapValue(), value, element)
			target.SetMapIndex(reflect.ValueOf(key.String()), element)
		}
	case protoreflect.List:
		target.Set(reflect.MakeSlice(target.Type(), content.Len(), content.Len()))
		for i := range content.Len() {
			readValue(field, content.Get(i), target.Index(i))
		}
	case protoreflect.Message:
		readMessage(content, target)
	case protoreflect.EnumNumber:
		if known := field.Enum().Values().ByNumber(content); known != nil {
			target.SetString(string(known.Name()))
		}
	default:
		target.Set(reflect.ValueOf(content))
	}
}
