package schedule

import (
	"bytes"
	"maps"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
)

func TestAWriteOnlyArgumentReachesTheAgentAndNoRow(t *testing.T) {
	w := newWorld(t, "default")
	release := func(password string) {
		cfg, inputs := w.draft(map[string]string{"main.tf": `resource "x_t" "a" {
			name  = "a"
			value = "` + password + `"
		}`}, nil)
		attributes := maps.Clone(thingSchema.Block.Attributes)
		attributes["value"] = &model.Attribute{Type: cty.String, Optional: true, WriteOnly: true}
		inputs.Builds["hashicorp/x"].Schema.Resources.Get("x_t").Block = &model.Block{Attributes: attributes}
		w.release(cfg, inputs)
	}
	wantSent := func(when string, open []Assignment, want cty.Value) {
		t.Helper()
		if len(open) != 1 || !decode(open[0].Task.Config)["value"].RawEquals(want) {
			t.Fatalf("%s, the tasks are %v, want one with %#v", when, open, want)
		}
	}
	wantUnstored := func(when string, stored model.Value) {
		t.Helper()
		if text(decode(stored)["name"]) != "a" || bytes.Contains(stored.Data.Bytes(), []byte("secret")) {
			t.Errorf("%s, the row has %q", when, stored.Data.Bytes())
		}
	}

	release("first secret")
	wantSent("at the start", w.answerable(), cty.StringVal("first secret"))
	wantUnstored("while it runs", w.snapshot().Resources[0].Running.Task.Config)
	wantSent("after a restart", w.build(w.newID).Open(), cty.StringVal("first secret"))

	// Neither the new password nor none at all may stand in for the one that the action had.
	release("second secret")
	wantSent("after a release and a restart", w.build(w.newID).Open(), cty.UnknownVal(cty.String))

	w.setPresence(model.Presence{Agent: "default", Connected: true, Hello: hello("another journal")})
	row := w.snapshot().Resources[0]
	wantUnstored("once it is given up", row.Lost[0].Task.Config)
	wantUnstored("while it is uncertain", row.UnknownCreate.Config)
}
