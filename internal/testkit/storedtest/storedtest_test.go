package storedtest

import (
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

func TestOnlyANewFieldIsNoDifference(t *testing.T) {
	type row struct {
		Paused bool `json:"paused,omitempty"`
		Serial int64
		Needs  []string
		Tags   map[string]string
		Value  model.Value
	}
	value := func(v cty.Value) model.Value {
		encoded, err := codec.Encode(v)
		check(t, err)
		return encoded
	}
	stored := row{Serial: 1 << 60, Needs: []string{"a"}, Value: value(cty.StringVal("x").Mark(model.Sensitive))}
	want := decode(t, encode(t, stored))
	for name, change := range map[string]func(*row){
		"a zero that is set": func(r *row) { r.Paused = true },
		"a large number":     func(r *row) { r.Serial++ },
		"a lost element":     func(r *row) { r.Needs = nil },
		"another element":    func(r *row) { r.Needs = []string{"b"} },
		"a new key":          func(r *row) { r.Tags = map[string]string{"a": ""} },
		"a lost mark":        func(r *row) { r.Value = value(cty.StringVal("x")) },
		"a lost value":       func(r *row) { r.Value = model.Value{} },
	} {
		changed := stored
		change(&changed)
		if found := differences("row", decode(t, encode(t, changed)), want); len(found) != 1 {
			t.Errorf("%s: got %q, want one difference", name, found)
		}
	}

	type before struct{ Name string }
	type after struct{ Name, Note string }
	old, later := decode(t, encode(t, before{"a"})), decode(t, encode(t, after{"a", "b"}))
	if found := differences("row", later, old); found != nil {
		t.Errorf("a new field: got %q", found)
	}
	if found := differences("row", old, later); !slices.Equal(found, []string{"row.Note reads as <nil>, and was stored as b"}) {
		t.Errorf("a lost field: got %q", found)
	}
}

func TestARenamedFieldIsStillCompared(t *testing.T) {
	type before struct{ Setbacks int }
	type after struct{ FailureCount int }
	for count, want := range map[int]int{1: 0, 2: 1} {
		if found := differences("row", decode(t, encode(t, after{count})), decode(t, encode(t, before{1}))); len(found) != want {
			t.Errorf("with %d: got %q, want %d differences", count, found, want)
		}
	}
}
