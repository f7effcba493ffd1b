package provider

import (
	"context"
	"fmt"
	"reflect"
	"sync"

	_ "github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server" // registers the messages
	_ "github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server" // registers the messages
	"github.com/juju/errors"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
)

// rpc is one call, in both protocols.
type rpc[Request, Response any] map[int]func() (*route, error)

// The calls, by their names in protocols 5 and 6.
var (
	getSchema          = newRPC[empty, schemaResponse]("GetSchema", "GetProviderSchema")
	getIdentitySchemas = newRPC[empty, identitySchemasResponse]("GetResourceIdentitySchemas", "GetResourceIdentitySchemas")
	validateProvider   = newRPC[validateProviderRequest, diagnosticsResponse]("PrepareProviderConfig", "ValidateProviderConfig")
	configureProvider  = newRPC[configureRequest, diagnosticsResponse]("Configure", "ConfigureProvider")
	validateResource   = newRPC[validateResourceRequest, diagnosticsResponse]("ValidateResourceTypeConfig", "ValidateResourceConfig")
	validateData       = newRPC[validateDataRequest, diagnosticsResponse]("ValidateDataSourceConfig", "ValidateDataResourceConfig")
	upgradeState       = newRPC[upgradeStateRequest, upgradeStateResponse]("UpgradeResourceState", "UpgradeResourceState")
	upgradeIdentity    = newRPC[upgradeIdentityRequest, upgradeIdentityResponse]("UpgradeResourceIdentity", "UpgradeResourceIdentity")
	moveState          = newRPC[moveStateRequest, moveStateResponse]("MoveResourceState", "MoveResourceState")
	importResource     = newRPC[importRequest, importResponse]("ImportResourceState", "ImportResourceState")
	readResource       = newRPC[readRequest, readResponse]("ReadResource", "ReadResource")
	planChange         = newRPC[planRequest, planResponse]("PlanResourceChange", "PlanResourceChange")
	applyChange        = newRPC[applyRequest, applyResponse]("ApplyResourceChange", "ApplyResourceChange")
	readData           = newRPC[readDataRequest, readDataResponse]("ReadDataSource", "ReadDataSource")
	stopProvider       = newRPC[empty, empty]("Stop", "StopProvider")
)

func newRPC[Request, Response any](name5, name6 string) rpc[Request, Response] {
	lazily := func(protocol int, name string) func() (*route, error) {
		return sync.OnceValues(func() (*route, error) {
			return newRoute(protocol, name, reflect.TypeFor[Request](), reflect.TypeFor[Response]())
		})
	}
	return rpc[Request, Response]{5: lazily(5, name5), 6: lazily(6, name6)}
}

// route is one call in one protocol.
type route struct {
	method            string
	request, response boundMessage
}

type boundMessage struct {
	protoreflect.MessageType
	*binding
}

func newRoute(protocol int, name string, request, response reflect.Type) (*route, error) {
	service := fmt.Sprintf("tfplugin%d.Provider", protocol)
	found, err := protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service + "." + name))
	method, ok := found.(protoreflect.MethodDescriptor)
	if err != nil || !ok {
		return nil, errors.NotFoundf("call %s in %s", name, service)
	}
	b := binder{protocol, map[pairing]*binding{}}
	bind := func(ty reflect.Type, message protoreflect.MessageDescriptor) (bound boundMessage, err error) {
		if bound.MessageType, err = protoregistry.GlobalTypes.FindMessageByName(message.FullName()); err == nil {
			bound.binding, err = b.bind(ty, message)
		}
		return bound, err
	}
	r := &route{method: "/" + service + "/" + name}
	if r.request, err = bind(request, method.Input()); err == nil {
		r.response, err = bind(response, method.Output())
	}
	return r, err
}

// link is a connection to a provider.
type link struct {
	conn     *grpc.ClientConn
	protocol int
}

// invoke makes the call, and returns gRPC's error as it is.
func (c rpc[Request, Response]) invoke(ctx context.Context, to link, request Request) (response Response, err error) {
	r, err := c[to.protocol]()
	if err != nil {
		return response, err
	}
	in, out := r.request.New(), r.response.New()
	r.request.fill(in, reflect.ValueOf(request))
	if err := to.conn.Invoke(ctx, r.method, in.Interface(), out.Interface()); err != nil {
		return response, err
	}
	r.response.read(out, reflect.ValueOf(&response).Elem())
	return response, nil
}
