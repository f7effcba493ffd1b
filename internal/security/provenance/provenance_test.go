package provenance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reeve/reeve/internal/model"
)

func TestALoopIsFoundAndNamesOnlyThoseWhoAreRelated(t *testing.T) {
	hop := func(name string) model.Hop { return model.Hop{ID: "uuid of " + name, Name: name} }
	round := []string{"shop", "platform", "billing", "platform"}
	var held model.Provenance
	for step := range model.MaxHops {
		from, to := hop(round[step%len(round)]), hop(round[(step+1)%len(round)])
		sent := Outgoing(held.Through(from), from.ID)
		for _, name := range round {
			if text := fmt.Sprint(sent); strings.Contains(text, name) {
				t.Fatalf("%s sends %s", from.Name, text)
			}
		}
		held = Incoming(sent, to, from.Name)
	}
	if got, want := held.Loop(hop("shop").ID), "shop -> platform -> another environment -> platform -> shop"; got != want {
		t.Errorf("the loop is %q, not %q", got, want)
	}
}
