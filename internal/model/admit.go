package model

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/juju/errors"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// Foreign decodes a value that another controller made, and refuses one that no
// scheduler would have published. Its errors quote nothing of the value.
func (v Value) Foreign() (value cty.Value, err error) {
	const malformed = errors.ConstError("it is malformed")
	defer func() {
		if recover() != nil { // as cty does on, say, a list of mixed types
			value, err = cty.NilVal, malformed
		}
	}()
	// The decoder allocates by the lengths that the data claims, so those are tried first.
	if msgpack.NewDecoder(bytes.NewReader(v.Data)).Skip() != nil {
		return cty.NilVal, malformed
	}
	if value, err = v.Marked(); err != nil || !value.IsWhollyKnown() {
		return cty.NilVal, malformed
	}
	return value, nil
}

// Admit says why a request does not fit an offer, if it does not. Of a request with
// sensitive parts it names not even a key.
func (o Offer) Admit(request Value) error {
	if request.IsZero() || request.Size() > MaxRequestBytes {
		return errors.Errorf("it is larger than %d MiB", MaxRequestBytes>>20)
	}
	value, err := request.Foreign()
	if err != nil {
		return err
	}
	ty, err := ctyjson.UnmarshalType([]byte(o.RequestType))
	if err != nil {
		return errors.Annotate(err, "the offer's request_type cannot be read")
	}
	value, _ = value.UnmarkDeep()
	wanted := "the offer's request_type is " + typeexpr.TypeString(ty)
	switch {
	case value.IsNull() && ty.IsObjectType():
		value = cty.EmptyObjectVal
	case value.IsNull() && ty != cty.DynamicPseudoType:
		return errors.Errorf("there is none, and %s", wanted)
	}
	switch _, err = convert.Convert(value, ty); {
	case err == nil:
		return nil
	case len(request.Sensitive) > 0:
		return errors.Errorf("it does not fit (%s)", wanted)
	}
	return errors.Errorf("%s (%s)", describeMisfit(err), wanted)
}

func describeMisfit(err error) string {
	if at, ok := errors.AsType[cty.PathError](err); ok && len(at.Path) > 0 {
		return fmt.Sprintf("%s: %v", strings.Join(PathOf(at.Path), "."), err)
	}
	return err.Error()
}
