package mask

import (
	"maps"
	"slices"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Presentable returns an object's value with every part that may be secret marked sensitive. For state
// that was imported and that no provider has seen yet, that is every attribute, since only the schema
// could tell them apart.
func Presentable(s model.State) model.Value {
	value := s.Value
	if s.Raw == nil {
		return value
	}
	value.Sensitive, value.Copies = []model.Path{{}}, nil
	if ty, err := codec.TypeOf(value); err == nil && ty.IsObjectType() {
		value.Sensitive = nil
		for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			value.Sensitive = append(value.Sensitive, model.Path{name})
		}
	}
	return value
}
