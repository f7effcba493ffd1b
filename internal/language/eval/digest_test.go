package eval_test

import (
	"testing"

	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model"
)

func TestAReleaseHasDataSourcesReadAgainButNotEvaluated(t *testing.T) {
	files := evaltest.MainFile(`data "x_t" "a" { name = "a" }`)
	e := evaluateFiles(t, files, nil)
	inputs := evaltest.Inputs(nil)
	inputs.Release.Number = 2
	if got := e.release(files, inputs); got != 0 {
		t.Errorf("it took %d evaluations", got)
	}
	i := e.instance("data.x_t.a")
	if want := model.DigestOf(i.Config, "default", "hashicorp/x", "2"); i.Inputs != want || i.AllInputs != want {
		t.Errorf("its digests are %s and %s, and stored rows have %s", i.Inputs, i.AllInputs, want)
	}
}
