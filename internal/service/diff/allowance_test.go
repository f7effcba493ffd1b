package diff

import (
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

func TestAnAnswerRepeatsALongStringOnlyWithinItsAllowance(t *testing.T) {
	text := strings.Repeat("a line\n", 100_000)
	after, _ := codec.Encode(cty.ObjectVal(map[string]cty.Value{"content": cty.StringVal(text), "note": cty.StringVal("one\ntwo\n")}))
	var allowance Allowance
	for i := range MaxShownTexts/len(text) + 2 {
		pair, err := NewPair(model.Value{}, after, nil)
		if err != nil {
			t.Fatal(err)
		}
		pair = pair.Within(&allowance)
		nodes := pair.Attributes(nil, nil)
		if inLines := nodes[0].Shape == Text; inLines != (i == 0) || !inLines && nodes[0].After != summaryOf(text) || nodes[1].Shape != Text {
			t.Errorf("change %d shows a %s and a %s", i, nodes[0].Shape, nodes[1].Shape)
		}
		_, written := pair.JSON()
		if fits := (i+1)*len(text) <= MaxShownTexts; strings.Contains(written, summaryOf(text)) == fits {
			t.Errorf("change %d has %d bytes of JSON", i, len(written))
		}
	}
}

func TestAPlanDoesNotShowThatTwoLongTemplatesHaveTheSameSecret(t *testing.T) {
	const secret = "hunter2"
	text := cty.StringVal(secret + strings.Repeat("\na line", 3000)).Mark(model.Sensitive)
	after, _ := codec.Encode(cty.ObjectVal(map[string]cty.Value{"content": text}))
	var allowance Allowance
	for i := range 2 {
		pair, _ := NewPair(model.Value{}, after, nil)
		pair = pair.Within(&allowance)
		nodes := pair.Attributes(nil, nil)
		pair.ShowTemplates(nodes, []model.SecretSpan{{Attribute: "content", End: len(secret)}})
		if nodes[0].Shape != Text {
			t.Errorf("change %d shows a %s", i, nodes[0].Shape)
		}
	}
}
