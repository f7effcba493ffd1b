package provider

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// A field whose name is wrong would be dropped in silence, so every name and kind is checked, at every depth.
func TestEveryFieldIsInBothProtocols(t *testing.T) {
	checkCall(t, getSchema, "")
	checkCall(t, getIdentitySchemas, "")
	checkCall(t, validateProvider, "Diagnostics")
	checkCall(t, configureProvider, "Diagnostics")
	checkCall(t, validateResource, "Diagnostics")
	checkCall(t, validateData, "Diagnostics")
	checkCall(t, upgradeState, "State Diagnostics")
	checkCall(t, upgradeIdentity, "Identity Diagnostics")
	checkCall(t, moveState, "State Private Identity Diagnostics")
	checkCall(t, importResource, "Imported Deferred Diagnostics")
	checkCall(t, readResource, "State Private Identity Deferred Diagnostics")
	checkCall(t, planChange, "State Private Identity Replace Legacy Deferred Diagnostics")
	checkCall(t, applyChange, "State Private Identity Legacy Diagnostics")
	checkCall(t, readData, "State Deferred Diagnostics")
	checkCall(t, validateEphemeral, "Diagnostics")
	checkCall(t, openEphemeral, "State Private RenewAt Deferred Diagnostics")
	checkCall(t, renewEphemeral, "Private RenewAt Diagnostics")
	checkCall(t, closeEphemeral, "Diagnostics")
	checkCall(t, callFunction, "")
	checkCall(t, stopProvider, "")
}

func TestAMismatchIsFound(t *testing.T) {
	type misnamed struct {
		State struct {
			Data []byte `wire:"msgpak"`
		} `wire:"new_state"`
	}
	type mistyped struct {
		Private string `wire:"private"`
	}
	type single struct {
		Diagnostics empty `wire:"diagnostics"`
	}
	method, err := readResource.method(6)
	if err != nil {
		t.Fatal(err)
	}
	for want, ty := range map[string]reflect.Type{
		`no field "msgpak"`: reflect.TypeFor[misnamed](), "does not fit": reflect.TypeFor[mistyped](), "is repeated": reflect.TypeFor[single](),
	} {
		if err := mismatch(ty, method.Output(), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", ty, err)
		}
	}
}

// checkCall checks a call's structs. For one that answers with a response, parts names the fields that it has.
func checkCall[Request, Response any](t *testing.T, call rpc[Request, Response], parts string) {
	t.Helper()
	for _, protocol := range []int{5, 6} {
		method, err := call.method(protocol)
		if err != nil {
			t.Fatal(err)
		}
		answer := reflect.TypeFor[Response]()
		if parts != "" {
			answer = reflect.StructOf(slices.DeleteFunc(slices.Collect(answer.Fields()), func(field reflect.StructField) bool {
				has := slices.Contains(strings.Fields(parts), field.Name)
				if !has && fieldOf(method.Output(), field.Tag) != nil {
					t.Errorf("%s also has %s", method.Output().FullName(), field.Name)
				}
				return !has
			}))
		}
		if err := errors.Join(mismatch(reflect.TypeFor[Request](), method.Input(), nil), mismatch(answer, method.Output(), nil)); err != nil {
			t.Error(err)
		}
	}
}

// mismatch says where a struct does not fit a message. Some structs contain themselves, so it stops at one of those above.
func mismatch(ty reflect.Type, message protoreflect.MessageDescriptor, above []reflect.Type) (err error) {
	if slices.Contains(above, ty) {
		return nil
	}
	for declared := range ty.Fields() {
		if field := fieldOf(message, declared.Tag); field != nil {
			err = errors.Join(err, fieldMismatch(declared.Type, field, append(above, ty)))
		} else if name := declared.Tag.Get("wire"); name != "nested_type" || message.ParentFile().Package() != "tfplugin5" {
			return fmt.Errorf("%s has no field %q", message.FullName(), name)
		}
	}
	return err
}

var scalarTypes = map[protoreflect.Kind]reflect.Type{
	protoreflect.BoolKind:   reflect.TypeFor[bool](),
	protoreflect.Int64Kind:  reflect.TypeFor[int64](),
	protoreflect.StringKind: reflect.TypeFor[string](),
	protoreflect.BytesKind:  reflect.TypeFor[[]byte](),
	protoreflect.EnumKind:   reflect.TypeFor[enum](),
}

func fieldMismatch(ty reflect.Type, field protoreflect.FieldDescriptor, above []reflect.Type) error {
	switch {
	case field.IsMap() && ty.Kind() == reflect.Map:
		ty, field = ty.Elem(), field.MapValue()
	case field.IsList() && ty.Kind() == reflect.Slice, !field.IsList() && ty.Kind() == reflect.Pointer:
		ty = ty.Elem()
	case field.IsMap() || field.IsList():
		return fmt.Errorf("%s is repeated, and %s is not", field.FullName(), ty)
	}
	if field.Message() != nil && ty.Kind() == reflect.Struct {
		return mismatch(ty, field.Message(), above)
	}
	if scalarTypes[field.Kind()] != ty {
		return fmt.Errorf("%s does not fit %s", field.FullName(), ty)
	}
	return nil
}
