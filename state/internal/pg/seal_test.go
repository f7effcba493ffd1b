package pg

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/packed"
	"github.com/reeve/reeve/internal/security/seal"
)

// fill gives every field that v leads to a value of its own.
func fill(v reflect.Value, text string, next *int64) {
	*next++
	switch v.Kind() {
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() {
			v.Set(reflect.ValueOf(time.Unix(1e9, *next).UTC()))
			return
		} else if v.Type() == reflect.TypeFor[packed.Data]() {
			v.Set(reflect.ValueOf(packed.New([]byte{byte(*next)})))
			return
		}
		for _, field := range v.Fields() {
			fill(field, text, next)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), text, next)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), text, next)
	case reflect.Map:
		key, element := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(key, text, next)
		fill(element, text, next)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, element)
	case reflect.String:
		v.SetString(text + time.Duration(*next).String())
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Uint8:
		v.SetUint(uint64(*next % 256))
	default:
		v.SetInt(*next)
	}
}

func TestARowReadsTheSameFromEitherEncoding(t *testing.T) {
	db, at := new(Conn), Place("resources", int64(1), "id")
	Keys(db).Held.Store(&HeldKeys{Chain: must(seal.OpenChain(must(seal.NewKey()), nil))})
	for name, text := range map[string]string{"plain": "é\x00", "deflated": strings.Repeat("x", deflateAbove), "not UTF-8": "a\xff"} {
		var full model.Resource
		fill(reflect.ValueOf(&full).Elem(), text, new(int64))
		for _, row := range []model.Resource{full, {}, {Current: &model.Object{}, Running: &model.Run{}}} {
			got := must(UnsealValue[model.Resource](db, must(SealCBOR(db, &row, at)), at))
			if want := must(UnsealValue[model.Resource](db, must(SealJSON(db, row, at)), at)); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %+v, want %+v", name, got, want)
			}
		}
	}
}
