package remotestate

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/limit"
)

// argument describes one attribute of a backend's config. At most one of ty, nested and instead is set.
type argument struct {
	ty     cty.Type
	nested arguments
	// instead is set for an argument that is refused, and says what to do without it.
	instead string
	// variables names the environment variables that stand in for it. The first that is set wins.
	variables []string
	required  bool
	notEmpty  bool
	// isCredential, if set, reports whether a value must be masked. That value may be of any type.
	isCredential func(cty.Value) bool
}

// ignored is an argument that has no bearing on a read.
var ignored = argument{}

func always(cty.Value) bool { return true }

// urlHasCredential reports whether a URL has a user or a query, either of which may be a secret.
func urlHasCredential(value cty.Value) bool {
	return value.Type() == cty.String && strings.ContainsAny(value.AsString(), "@?")
}

// arguments holds those of one backend, by name.
type arguments map[string]argument

func isObject(value cty.Value) bool { return value.Type().IsObjectType() || value.Type().IsMapType() }

// credentialsIn returns the paths of the credentials in a config, which need not be valid or wholly known.
func (all arguments) credentialsIn(config cty.Value) (paths []model.Path) {
	for name, a := range all {
		if value := handler.Part(config, name); a.isCredential != nil && handler.Present(value) && a.isCredential(value) {
			paths = append(paths, model.Path{name})
		}
	}
	return paths
}

// decode returns the known arguments of a config, and its faults. No fault quotes a value.
func (all arguments) decode(config cty.Value) (settings, []string) {
	s := settings{}
	switch {
	case config.IsNull():
		config = cty.EmptyObjectVal
	case !config.IsKnown():
		return s, nil
	case !isObject(config):
		return s, []string{"must be an object"}
	}
	return s, all.decodeInto(s, "", config)
}

func (all arguments) decodeInto(s settings, prefix string, object cty.Value) (faults []string) {
	given := object.AsValueMap()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		value, fullName := given[name], prefix+name
		switch a, ok := all[name]; {
		case !ok:
			faults = append(faults, fmt.Sprintf("the backend has no argument %q", fullName))
		case value.IsNull():
		case a.instead != "":
			faults = append(faults, fmt.Sprintf("Reeve does not support the argument %q; %s", fullName, a.instead))
		case !value.IsKnown():
		case a.nested != nil && !isObject(value):
			faults = append(faults, fmt.Sprintf("%q must be an object", fullName))
		case a.nested != nil:
			faults = append(faults, a.nested.decodeInto(s, fullName+".", value)...)
		case a.ty != cty.NilType && value.IsWhollyKnown():
			var err error
			if s[fullName], err = a.convert(value); err != nil {
				faults = append(faults, fmt.Sprintf("%q %v", fullName, err))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if a := all[name]; a.required && a.variables == nil && handler.Part(object, name).IsNull() {
			faults = append(faults, fmt.Sprintf("%q is required", prefix+name))
		}
	}
	return faults
}

// convert gives a known value the argument's type. Its error completes a sentence about the argument.
func (a argument) convert(given cty.Value) (cty.Value, error) {
	if a.ty == cty.Number && given.Type() == cty.String && limit.CheckNumeral(given.AsString()) != nil {
		return cty.NilVal, errNotACount
	}
	value, err := convert.Convert(given, a.ty)
	switch {
	case err != nil:
		return cty.NilVal, errors.New("must be a " + a.ty.FriendlyName())
	case a.ty == cty.String && (a.required || a.notEmpty) && value.AsString() == "":
		return cty.NilVal, errors.New("must not be empty")
	case a.ty.IsCollectionType() && slices.ContainsFunc(value.AsValueSlice(), cty.Value.IsNull):
		return cty.NilVal, errors.New("must not hold null")
	case a.ty == cty.Number:
		if n, accuracy := value.AsBigFloat().Int64(); accuracy != big.Exact || n < 0 || n >= math.MaxInt32 {
			return cty.NilVal, errNotACount
		}
	}
	return value, nil
}

const errNotACount = errors.ConstError("must be a whole number from 0 to about two billion")

// addEnvironment takes the arguments that are not set from this process's environment variables.
func (all arguments) addEnvironment(s settings) error {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		a := all[name]
		for _, variable := range a.variables {
			text := os.Getenv(variable)
			if s.has(name) || text == "" {
				continue
			}
			value := cty.StringVal(text)
			if a.ty.IsListType() {
				value = cty.ListVal([]cty.Value{value})
			}
			var err error
			if s[name], err = a.convert(value); err != nil {
				return errors.Errorf("%s in the agent's environment %v", variable, err)
			}
		}
		if a.required && !s.has(name) {
			return errors.Errorf("%q is required: set it in config, or set %s in the agent's environment", name, a.variables[0])
		}
	}
	return nil
}
