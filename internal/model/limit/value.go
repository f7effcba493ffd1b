package limit

import (
	"math"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// What the parts of a value count for, which is about what they take in memory.
const (
	ElementSize  = 64
	typePartSize = 8
)

// TooLarge is the refusal of a value that is past ValueSize.
func TooLarge() *Error { return ValueSize.Exceeded("a value grows too large") }

func tooDeep() *Error { return Nesting.Exceeded("a value is nested too deeply") }

func tooManyDigits() *Error { return NumberDigits.Exceeded("a number has too many digits") }

// Measure returns the size of a value as if it were written out: a part that it holds
// twice counts twice, because comparing or encoding it will meet that twice. It gives
// up at room, so its time is bounded too. It also applies Nesting and NumberDigits.
func Measure(value cty.Value, room int64) (int64, *Error) {
	m := measure{room: room}
	m.value(value, Nesting.Int())
	var err *Error
	switch {
	case m.room < 0:
		err = TooLarge()
	case m.deep:
		err = tooDeep()
	case m.digits:
		err = tooManyDigits()
	}
	return room - m.room, err
}

// measure is the state of one call of Measure. It goes on after any error but a lack of room. It visits an
// object's attributes in random order, and the error that it reports must not depend on that order.
type measure struct {
	room         int64
	deep, digits bool
}

// take counts a part, and reports whether to look inside it.
func (m *measure) take(size, levels int) bool {
	m.room -= int64(size)
	m.deep = m.deep || levels < 0
	return m.room >= 0 && levels >= 0
}

func (m *measure) value(value cty.Value, levels int) {
	if !m.take(ElementSize, levels) {
		return
	}
	value, _ = value.Unmark()
	switch ty := value.Type(); {
	case !value.IsKnown() || value.IsNull():
		m.shape(ty, levels)
	case ty == cty.String:
		m.take(len(value.AsString()), levels)
	case ty == cty.Number:
		if exponent := value.AsBigFloat().MantExp(nil); math.Abs(float64(exponent))*math.Log10(2) > float64(NumberDigits.Get()) {
			m.digits = true
		}
	case ty.IsObjectType():
		for name := range ty.AttributeTypes() { // an iterator would sort them
			m.room -= int64(len(name))
			m.value(value.GetAttr(name), levels-1)
			if m.room < 0 {
				return
			}
		}
	case !value.CanIterateElements():
	case value.LengthInt() == 0:
		m.shape(ty, levels)
	default:
		for key, element := range value.Elements() {
			if ty.IsMapType() {
				m.room -= int64(len(key.AsString()))
			}
			m.value(element, levels-1)
			if m.room < 0 {
				return
			}
		}
	}
}

// shape measures the type of a value that is null, unknown or empty. A type can grow exponentially, just
// as a value can.
func (m *measure) shape(ty cty.Type, levels int) {
	switch {
	case !m.take(typePartSize, levels):
	case ty.IsCollectionType():
		m.shape(ty.ElementType(), levels-1)
	case ty.IsObjectType():
		for _, attribute := range ty.AttributeTypes() {
			m.shape(attribute, levels-1)
		}
	case ty.IsTupleType():
		for _, element := range ty.TupleElementTypes() {
			m.shape(element, levels-1)
		}
	}
}

// CheckNumeral refuses text that, taken as a number, would be past NumberDigits. Reading
// a long one and printing a large one take quadratic time. Text that is no number passes.
func CheckNumeral(text string) *Error {
	const precision = 200 // more than the digits that a number keeps
	most := NumberDigits.Get()
	unsigned := strings.TrimLeft(text, "+-")
	rest := strings.TrimLeft(unsigned, "0123456789._")
	if int64(len(unsigned)-len(rest)) > most+precision {
		return tooManyDigits()
	}
	if len(rest) < 2 || len(rest) == len(unsigned) || !strings.ContainsAny(rest[:1], "eEpP") {
		return nil
	}
	// Out of range, this is the nearest that fits; and 0 if it is no number.
	if exponent, _ := strconv.ParseInt(rest[1:], 10, 64); exponent > most || exponent < -most {
		return tooManyDigits()
	}
	return nil
}
