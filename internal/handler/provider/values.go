package provider

import (
	"strconv"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// nullValue is the null of any object type.
var nullValue = wireValue{Msgpack: []byte{0xc0}}

func encode(encoder codec.Encoder, value cty.Value) (wireValue, error) {
	if value.IsNull() {
		return nullValue, nil
	}
	encoded, err := encoder.Encode(value)
	return wireValue{Msgpack: encoded.Data.Bytes()}, errors.Annotate(err, "calling the provider")
}

// encodeAll encodes each value into its place.
func encodeAll(encoder codec.Encoder, places map[*wireValue]cty.Value) (err error) {
	for place, value := range places {
		if *place, err = encode(encoder, value); err != nil {
			return err
		}
	}
	return nil
}

func (v wireValue) isEmpty() bool { return len(v.Msgpack)+len(v.JSON) == 0 }

func (v wireValue) decode(encoder codec.Encoder) (value cty.Value, err error) {
	switch {
	case v.isEmpty():
		return cty.NullVal(encoder.Type()), nil
	case len(v.Msgpack) > 0:
		value, err = msgpack.Unmarshal(v.Msgpack, encoder.Type())
	default:
		value, err = ctyjson.Unmarshal(v.JSON, encoder.Type())
	}
	if err == nil && !value.IsKnown() {
		err = errors.New("it is unknown as a whole")
	}
	return value, errors.Annotate(err, "the provider answered with a value that does not fit its own schema")
}

// rawJSON spells a stored value as a state file would.
func rawJSON(stored model.Value) (wireRaw, error) {
	data, err := handler.Attributes(model.State{Value: stored})
	return wireRaw{data}, err
}

func identityOf(object handler.Object) wireIdentity {
	return wireIdentity{wireValue{Msgpack: object.Identity.Data.Bytes()}}
}

func (p wirePath) path() model.Path {
	path := make(model.Path, 0, len(p.Steps))
	for _, step := range p.Steps {
		switch {
		case step.Name != nil:
			path = append(path, *step.Name)
		case step.Key != nil:
			path = append(path, *step.Key)
		case step.Index != nil:
			path = append(path, strconv.FormatInt(*step.Index, 10))
		default:
			return path
		}
	}
	return path
}

// report logs the warnings, and returns the rest as one error.
func (d diagnostics) report(log *handler.Log) error {
	return d.split(func(warning string) { log.Warnf("%s", warning) })
}

// split passes the warnings to warn, and returns the other diagnostics as one error.
func (d diagnostics) split(warn func(string)) error {
	var faults []string
	for _, diagnostic := range d {
		text := diagnostic.Summary
		if diagnostic.Detail != "" {
			text += ": " + diagnostic.Detail
		}
		if path := diagnostic.Attribute.path(); len(path) > 0 {
			text = path.String() + ": " + text
		}
		if diagnostic.Severity == "WARNING" {
			warn(text)
		} else {
			faults = append(faults, text)
		}
	}
	if len(faults) == 0 {
		return nil
	}
	return errors.New(strings.Join(faults, ";\n"))
}
