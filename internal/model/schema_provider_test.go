package model

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

func TestABadTypeSpoilsNoOtherOfItsProvider(t *testing.T) {
	const good = `{"version":2,"block":{"attributes":{"id":{"type":"string","computed":true}}}}`
	for _, bad := range []string{
		`null`, `7`, `{}`, `{"block":{"attributes":{"a":null}}}`, `{"block":{"attributes":{"a":{}}}}`, `{"block":{"blocks":{"b":null}}}`,
		`{"block":{"blocks":{"b":{"nesting":"list"}}}}`, `{"block":{"attributes":{"a":{"nested":{"attributes":{"b":{}}}}}}}`,
		`{"block":{"attributes":{"a":{"type":["object",{},["absent"]]}}}}`,
	} {
		text := `{"config":{},"resources":{"bad":` + bad + `,"good":` + good + `}}`
		p, err := ParseProviderSchema([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if p.Of("bad") != nil || p.Of("absent") != nil || p.Of("data.good") != nil {
			t.Errorf("%s is taken for a schema", bad)
		}
		if s := p.Of("good"); s.Version != 2 || s.Block.Attributes["id"].Type != cty.String || s != p.Of("good") {
			t.Errorf("the good type is %+v, or is decoded each time", s)
		}
		if again, err := json.Marshal(p); err != nil || string(again) != text {
			t.Errorf("written again, it is %s (%v)", again, err)
		}
	}
}

func TestAnIncompleteProviderSchemaIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"config":{"attributes":{"region":{}}}}`:                           "region: it has no type",
		`{"config":{"attributes":{"a":{"type":["object",{},["absent"]]}}}}`: "not valid",
		`{"functions":{"f":null}}`:                                          "the function f",
		`{"functions":{"f":{"result":"bool","variadic":{"name":"x"}}}}`:     "the function f",
	} {
		if _, err := ParseProviderSchema([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
