package wire

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	agentv1 "github.com/reeve/reeve/facade/proto/reeve/agent/v1"
	peerv1 "github.com/reeve/reeve/facade/proto/reeve/peer/v1"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/packed"
)

// filler gives every field that it can reach a value of its own, so a field that
// is added to the model and not to the wire makes a round trip differ.
type filler struct {
	t     *testing.T
	count int
	// Booleans cannot all differ, so each run makes a different one true.
	bools, trueBool int
	inside          map[reflect.Type]int
	// variant picks the one pointer of a request that is set, and whether a reply has a build.
	variant int
}

func (f *filler) fill(v reflect.Value) {
	f.count++
	switch v.Type() {
	case reflect.TypeFor[time.Time]():
		v.Set(reflect.ValueOf(time.Unix(int64(f.count), 7).UTC()))
		return
	case reflect.TypeFor[cty.Type]():
		v.Set(reflect.ValueOf(cty.Object(map[string]cty.Type{fmt.Sprint("a", f.count): cty.List(cty.String)})))
		return
	case reflect.TypeFor[packed.Data]():
		text := fmt.Sprint(f.count)
		if f.trueBool == 0 {
			text += strings.Repeat(" ", packed.MinText)
		}
		encoded, _ := codec.Encode(cty.StringVal(text))
		v.Set(reflect.ValueOf(encoded.Data))
		return
	case reflect.TypeFor[model.TypeSchema]():
		schema := &model.Schema{}
		f.fill(reflect.ValueOf(schema).Elem())
		v.Set(reflect.ValueOf(schema))
		return
	case reflect.TypeFor[model.Rules](), reflect.TypeFor[model.CredentialFinder](), reflect.TypeFor[model.Traits]():
		return // code of the built-in types, which no agent sends
	}
	switch v.Kind() {
	case reflect.String:
		v.SetString(fmt.Sprint("text ", f.count))
	case reflect.Bool:
		v.SetBool(f.bools == f.trueBool)
		f.bools++
	case reflect.Int, reflect.Int64:
		v.SetInt(int64(f.count))
	case reflect.Uint8, reflect.Uint32, reflect.Uint64:
		v.SetUint(uint64(f.count%255 + 1))
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		f.fill(v.Index(0))
	case reflect.Map:
		if f.inside[v.Type()] == 2 {
			return // a schema is recursive
		}
		f.inside[v.Type()]++
		key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		f.fill(key)
		f.fill(element)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, element)
		f.inside[v.Type()]--
	case reflect.Struct:
		for i := range v.NumField() {
			if f.fills(v.Type(), i) {
				f.fill(v.Field(i))
			}
		}
	default:
		f.t.Fatalf("cannot fill a %s", v.Type())
	}
}

// variants is the number of a request's pointers, which follow its id.
var variants = reflect.TypeFor[model.AgentRequest]().NumField() - 1

func (f *filler) fills(ty reflect.Type, field int) bool {
	switch name := ty.Field(field).Name; {
	case name == "ID":
		return true
	case ty == reflect.TypeFor[model.Provider]():
		return name != "Needs" && name != "LastRelease" // the scheduler keeps those to itself
	case ty == reflect.TypeFor[model.AgentRequest]():
		return field == f.variant+1
	case ty == reflect.TypeFor[model.AgentReply]():
		return name == "Error" || (name == "Build") == (f.variant == 0)
	}
	return true
}

func checkRoundTrip[Message any](t *testing.T, roundTrip func(Message) Message) {
	t.Helper()
	check := func(sent Message) {
		decoded := cmp.Transformer("decoded", func(s model.TypeSchema) model.Schema { return *model.Types{"": s}.Get("") })
		if diff := cmp.Diff(sent, roundTrip(sent), decoded, cmp.Comparer(func(a, b cty.Type) bool { return a.Equals(b) })); diff != "" {
			t.Fatalf("not carried (-sent +received):\n%s", diff)
		}
	}
	var empty Message
	check(empty)
	for variant := range variants {
		for trueBool, bools := 0, 1; trueBool < bools; trueBool++ {
			var sent Message
			f := filler{t: t, trueBool: trueBool, variant: variant, inside: map[reflect.Type]int{}}
			f.fill(reflect.ValueOf(&sent).Elem())
			bools = f.bools
			check(sent)
		}
	}
}

func overWire[Message proto.Message](t *testing.T, sent, received Message) Message {
	t.Helper()
	data, err := proto.Marshal(sent)
	if err != nil {
		t.Fatal(err)
	}
	if err := proto.Unmarshal(data, received); err != nil {
		t.Fatal(err)
	}
	return received
}

func agentRoundTrip(t *testing.T, sent model.AgentMessage) model.AgentMessage {
	t.Helper()
	request, err := EncodeAgentMessage(sent)
	if err != nil {
		t.Fatal(err)
	}
	received, err := DecodeAgentMessage(overWire(t, request, &agentv1.LinkRequest{}))
	if err != nil {
		t.Fatal(err)
	}
	return received
}

func TestEveryFieldIsCarried(t *testing.T) {
	checkRoundTrip(t, func(h model.Hello) model.Hello {
		return DecodeHello(overWire(t, EncodeHello(h), &agentv1.Hello{}))
	})
	checkRoundTrip(t, func(m model.AgentMessage) model.AgentMessage { return agentRoundTrip(t, m) })
	checkRoundTrip(t, func(m model.ControllerMessage) model.ControllerMessage {
		return DecodeControllerMessage(overWire(t, EncodeControllerMessage(m), &agentv1.LinkResponse{}))
	})
}

func TestEveryFieldOfAForwardedPlanIsCarried(t *testing.T) {
	checkRoundTrip(t, func(r model.Release) model.Release {
		return DecodeRelease(overWire(t, EncodeRelease(r), &peerv1.Release{}))
	})
	checkRoundTrip(t, func(p model.Plan) model.Plan {
		received, err := DecodePlan(overWire(t, EncodePlan(p), &peerv1.PlanResponse{}))
		if err != nil {
			t.Fatal(err)
		}
		return received
	})
}

func TestARequestOfALaterVersionKeepsItsIDAndAsksNothing(t *testing.T) {
	later := &agentv1.Request{Id: 7}
	later.ProtoReflect().SetUnknown(protowire.AppendBytes(protowire.AppendTag(nil, 1000, protowire.BytesType), nil))
	if got := DecodeRequest(overWire(t, later, &agentv1.Request{})); got != (model.AgentRequest{ID: 7}) {
		t.Errorf("got %+v", got)
	}
}

func TestAnAgentOfTheFirstReleaseIsStillUnderstood(t *testing.T) {
	sent := EncodeControllerMessage(model.ControllerMessage{
		Requests: []model.AgentRequest{{ID: 1, Describe: &model.DescribeRequest{}}},
		Watches:  &model.Watches{Set: []model.Watch{{}}},
	})
	if len(sent.GetSchemas()) != 1 || sent.GetWatches().GetSet()[0].GetDifference() == "" {
		t.Errorf("it would describe no provider, or keep quiet about the end of drift: %v", sent)
	}
	if !decodeDrift(&agentv1.Drift{Difference: "its object is gone"}).Gone {
		t.Error("an object that it finds gone is taken for one that differs")
	}
	nested := &agentv1.NestedBlock{Nesting: "list", MaxItems: 1, Block: &agentv1.Block{Attributes: map[string]*agentv1.Attribute{"key": {Type: `"string"`, Sensitive: true}}}}
	schema, err := decodeProviderSchema(&agentv1.SchemaAnswer{Schema: &agentv1.ProviderSchema{
		DataSources: map[string]*agentv1.Schema{"x": {Version: 3, Block: &agentv1.Block{Blocks: map[string]*agentv1.NestedBlock{"login": nested}}}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	if x := schema.Of("data.x"); x.Version != 3 || x.Block.Blocks["login"].MaxItems != 1 || !x.Block.Blocks["login"].Block.Attributes["key"].Sensitive {
		t.Errorf("its schema is read as %+v", x)
	}
}

func TestTheEmptyPathIsCarried(t *testing.T) {
	whole := []model.Path{{}}
	sent := model.Task{Ignore: whole, Config: model.Value{Type: `"string"`, Sensitive: whole}}
	got := decodeTask(overWire(t, encodeTask(sent), &agentv1.Task{}))
	if len(got.Ignore) != 1 || !got.Config.Equal(sent.Config) {
		t.Errorf("got %+v, want %+v", got, sent)
	}
}

func TestOutputThatIsNotUTF8IsCarried(t *testing.T) {
	got := agentRoundTrip(t, model.AgentMessage{Results: []model.Result{{
		Message: "a\xffb", Logs: []model.LogLine{{Message: "\xfe"}}, Diff: []model.AttributeDiff{{Before: "\xc3", After: "\xc3"}},
	}}})
	if message := got.Results[0].Message; message != "a\uFFFDb" {
		t.Errorf("message = %q", message)
	}
}

func TestAnAttributeWithNoTypeIsRefused(t *testing.T) {
	_, err := DecodeAgentMessage(&agentv1.LinkRequest{Schemas: []*agentv1.SchemaAnswer{{
		Source: "acme/x",
		Schema: &agentv1.ProviderSchema{Config: &agentv1.Block{Attributes: map[string]*agentv1.Attribute{"region": {}}}},
	}}})
	if !errors.Is(err, errors.NotValid) || !strings.Contains(err.Error(), "acme/x: region") {
		t.Errorf("got %v, want a refusal that names the attribute", err)
	}
}
