package console

import (
	"encoding/json"
	"maps"
	"slices"
)

type output struct {
	attribute
	Sensitive bool
}

func (v *visit) outputs() (all []output, err error) {
	v.Title = "Outputs"
	outputs, err := v.service.Inspect.GetOutputs(v.ctx, v.caller, v.Env.Name, false)
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		all = append(all, output{attribute{name, layOut(json.RawMessage(outputs[name].JSON))}, outputs[name].Sensitive})
	}
	return all, err
}
