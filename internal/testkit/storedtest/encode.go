package storedtest

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
	"github.com/reeve/reeve/internal/security/auth"
)

// encode writes content as JSON without the JSON tags, since those are what is under test.
// So it has every exported field, also those that are zero, and its values are decoded.
func encode[T any](t testing.TB, content T) []byte {
	t.Helper()
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "\t")
	check(t, encoder.Encode(tree(t, reflect.ValueOf(content))))
	return out.Bytes()
}

// count is the key under which a map has its length, so that it cannot gain a key as a struct may gain a field.
const count = "#"

// recordedRoles gives each role the number under which it is recorded. Roles are stored by name, and their
// own numbers say only how they rank, so those change when one is added in between.
var recordedRoles = []auth.Role{auth.NoRole, auth.Viewer, auth.Operator, auth.Admin, auth.Planner}

func tree(t testing.TB, v reflect.Value) any {
	switch value := v.Interface().(type) {
	case time.Time:
		return value.UTC()
	case auth.Role:
		return slices.Index(recordedRoles, value)
	case []byte:
		return text(value)
	case model.Value:
		return valueTree(t, value)
	case model.Types:
		decoded := map[string]*model.Schema{}
		for name := range value {
			decoded[name] = value.Get(name)
		}
		return tree(t, reflect.ValueOf(decoded))
	case cty.Type:
		if value == cty.NilType {
			return nil
		}
		return value
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return nil
		}
		return tree(t, v.Elem())
	case reflect.Struct:
		fields := map[string]any{}
		// A field that has moved into an embedded struct still goes by its name.
		for _, field := range reflect.VisibleFields(v.Type()) {
			if value, err := v.FieldByIndexErr(field.Index); err == nil && field.IsExported() {
				fields[field.Name] = tree(t, value)
			}
		}
		return fields
	case reflect.Map:
		entries := map[string]any{count: v.Len()}
		for key, value := range v.Seq2() {
			entries[fmt.Sprint(key)] = tree(t, value)
		}
		return entries
	case reflect.Array:
		return fmt.Sprintf("%x", v.Interface()) // a hash
	case reflect.Slice:
		elements := []any{}
		for _, element := range v.Seq2() {
			elements = append(elements, tree(t, element))
		}
		return elements
	}
	return v.Interface()
}

// valueTree keeps a value in one string, for it must not gain an attribute either.
func valueTree(t testing.TB, value model.Value) any {
	if value.IsZero() {
		return nil
	}
	plain, err := codec.Decode(value)
	check(t, err)
	var unknown []model.Path
	for path, part := range cty.DeepValues(plain) {
		if !part.IsKnown() {
			unknown = append(unknown, model.PathOf(path))
		}
	}
	slices.SortFunc(unknown, slices.Compare)
	data, err := ctyjson.SimpleJSONValue{Value: cty.UnknownAsNull(plain)}.MarshalJSON()
	check(t, err)
	return fmt.Sprintf("%s of type %s, sensitive at %q, unknown at %q", data, value.Type, value.Sensitive, unknown)
}

func text(data []byte) string {
	binary := func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }
	if !utf8.Valid(data) || strings.ContainsFunc(string(data), binary) {
		return "0x" + hex.EncodeToString(data)
	}
	return string(data)
}
