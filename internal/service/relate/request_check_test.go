package relate

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/model/packed"
)

func TestJudgeRequest(t *testing.T) {
	object := func(name string, v cty.Value) model.Value { return value(cty.ObjectVal(map[string]cty.Value{name: v})) }
	size := map[string]cty.Type{"size": cty.Number}
	required, optional, none := cty.Object(size), cty.ObjectWithOptionalAttrs(size, []string{"size"}), value(cty.NullVal(cty.DynamicPseudoType))
	for _, c := range []struct {
		ty      cty.Type
		request model.Value
		want    string
	}{
		{required, object("size", cty.StringVal("5")), ""},
		{optional, none, ""},
		{cty.DynamicPseudoType, none, ""},
		{required, none, `attribute "size" is required`},
		{cty.String, none, "there is none"},
		{required, object("size", cty.StringVal("many")), "size: a number is required (the offer's request_type is object({size=number}))"},
		{cty.Map(cty.Number), object("secret", cty.StringVal("x").Mark(model.Sensitive)), "it does not fit (the"},
		{required, object("size", cty.UnknownVal(cty.Number)), "malformed"},
		{required, object("size", cty.StringVal("1e99999999")), "too many digits"},
		{cty.String, model.Value{Type: `"number"`, Data: words("1e99999999").Data}, "malformed"},
		{cty.String, model.Value{Type: `["list","string"]`, Data: packed.New([]byte{0xdd, 0xff, 0xff, 0xff, 0xff})}, "malformed"},
		{cty.String, words(strings.Repeat("x", model.MaxRequestBytes)), "larger than 1 MiB"},
	} {
		err := checkRequest(model.Offer{RequestType: string(must(ctyjson.MarshalType(c.ty)))}, c.request)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func words(text string) model.Value { return value(cty.StringVal(text)) }
func value(v cty.Value) model.Value { return must(codec.Encode(v)) }

// must unwraps the result of a step that is not under test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
