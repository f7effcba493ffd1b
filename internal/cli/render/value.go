package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

// Outputs lists outputs as NAME = VALUE. One that came without its value shows as <sensitive>.
func Outputs(outputs map[string]*adminv1.Output) string {
	return concat(slices.Sorted(maps.Keys(outputs)), func(name string) string {
		return name + " = " + Value(outputs[name].GetValue().GetJson()) + "\n"
	})
}

// Value spells a value that is given as JSON as the configuration language would.
func Value(jsonText string) string {
	if jsonText == "" {
		return "<sensitive>"
	}
	value, err := parse(jsonText)
	if err != nil {
		return jsonText
	}
	if value.Type() == cty.String {
		text := value.AsString()
		if strings.HasSuffix(text, "\n") && !strings.Contains(text, "EOT") && !strings.Contains(text, "\r") {
			return "<<EOT\n" + text + "EOT"
		}
	}
	return string(hclwrite.Format(hclwrite.TokensForValue(value).Bytes()))
}

// Raw returns the bare text of a string, a number or a boolean that is given as JSON.
func Raw(jsonText string) (string, error) {
	value, err := parse(jsonText)
	if err != nil {
		return "", err
	}
	if value.IsNull() {
		return "", errors.New("it is null")
	}
	if value, err = convert.Convert(value, cty.String); err != nil {
		return "", errors.New("it is not a string, a number or a boolean; use --json")
	}
	return value.AsString(), nil
}

func parse(jsonText string) (cty.Value, error) {
	var value ctyjson.SimpleJSONValue
	err := value.UnmarshalJSON([]byte(jsonText))
	return value.Value, errors.Trace(err)
}
