package relate

import (
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/language/guard"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// maxDecodedRequest bounds a decoded request, so that no one consumer can use up an offer's evaluation.
const maxDecodedRequest = 2 * model.MaxRequestBytes

// checkRequest returns why a request does not fit an offer, or nil if it does. If the
// request has sensitive parts, the error quotes nothing of it, not even a key.
func checkRequest(offer model.Offer, request model.Value) error {
	if request.IsZero() || request.Size() > model.MaxRequestBytes {
		return errors.Errorf("it is larger than %d MiB", model.MaxRequestBytes>>20)
	}
	value, err := codec.DecodeForeign(request, maxDecodedRequest)
	if err != nil {
		return err
	}
	ty, err := ctyjson.UnmarshalType([]byte(offer.RequestType))
	if err != nil {
		return errors.Annotate(err, "the offer's request_type cannot be read")
	}
	wanted := "the offer's request_type is " + typeexpr.TypeString(ty)
	switch {
	case value.IsNull() && ty.IsObjectType():
		value = cty.EmptyObjectVal
	case value.IsNull() && ty != cty.DynamicPseudoType:
		return errors.Errorf("there is none, and %s", wanted)
	}
	if err = guard.CheckConversion(value, ty); err == nil {
		_, err = convert.Convert(value, ty)
	}
	switch at, located := errors.AsType[cty.PathError](err); {
	case err == nil:
		return nil
	case len(request.Sensitive) > 0:
		return errors.Errorf("it does not fit (%s)", wanted)
	case located && len(at.Path) > 0:
		return errors.Errorf("%s: %v (%s)", strings.Join(model.PathOf(at.Path), "."), err, wanted)
	}
	return errors.Errorf("%v (%s)", err, wanted)
}
