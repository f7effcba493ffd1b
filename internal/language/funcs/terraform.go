package funcs

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/reeve/reeve/internal/language/guard"
)

// Terraform holds the functions of the built-in provider of that name. It must not be changed.
var Terraform = map[string]function.Function{
	"decode_tfvars": withPrivateErrors(function.New(&function.Spec{
		Params: stringParams("content"),
		Type:   function.StaticReturnType(cty.DynamicPseudoType),
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return decodeTFVars(args[0].AsString()) },
	})),
	"encode_tfvars": encodingFunc(encodeTFVars),
	"encode_expr": encodingFunc(func(value cty.Value) ([]byte, error) {
		return hclwrite.Format(hclwrite.TokensForValue(value).Bytes()), nil
	}),
}

// encodingFunc makes a function that spells a value, once all of that is known.
func encodingFunc(spell func(cty.Value) ([]byte, error)) function.Function {
	return typed(cty.String, []function.Parameter{{Name: "value", Type: cty.DynamicPseudoType}}, func(args []cty.Value) (cty.Value, error) {
		if !args[0].IsWhollyKnown() {
			return cty.UnknownVal(cty.String), nil
		}
		text, err := spell(args[0])
		return cty.StringVal(string(text)), err
	})
}

func encodeTFVars(object cty.Value) ([]byte, error) {
	if !object.Type().IsObjectType() {
		return nil, function.NewArgErrorf(0, "an object is required, not %s", object.Type().FriendlyName())
	}
	file := hclwrite.NewEmptyFile()
	for name, value := range object.Elements() {
		if !hclsyntax.ValidIdentifier(name.AsString()) {
			return nil, function.NewArgErrorf(0, "each key must be a name that a variable can have")
		}
		file.Body().SetAttributeValue(name.AsString(), value)
	}
	return file.Bytes(), nil
}

func decodeTFVars(content string) (cty.Value, error) {
	body, diags := new(guard.Parser).Use(guard.ParseFile([]byte(content), "content"))
	if diags.HasErrors() {
		return cty.NilVal, diags
	}
	attributes, diags := body.JustAttributes()
	values := make(map[string]cty.Value, len(attributes))
	for name, attribute := range attributes {
		value, more := attribute.Expr.Value(nil)
		values[name], diags = value, append(diags, more...)
	}
	if diags.HasErrors() {
		return cty.NilVal, diags
	}
	return cty.ObjectVal(values), nil
}
