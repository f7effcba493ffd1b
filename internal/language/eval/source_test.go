package eval_test

import (
	"strings"
	"testing"

	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/language/check"
	"github.com/reeve/reeve/internal/language/config"
	"github.com/reeve/reeve/internal/language/eval/evaltest"
	"github.com/reeve/reeve/internal/model"
)

func TestOnlyItsOwnSourceChangesAResourcesInputs(t *testing.T) {
	files := map[string]string{"a": "1", "tree/b": "1", "main.tf": `
		resource "host_file" "a" {
			path   = "/a"
			source = "a"
		}
		resource "host_file" "ignoring" {
			path   = "/ignoring"
			source = "a"
			lifecycle { ignore_changes = [source] }
		}
		resource "host_directory" "tree" {
			path   = "/tree"
			source = "tree/"
		}`}
	e := evaluateFiles(t, files, nil)
	for _, step := range []struct{ file, changed string }{{"other", ""}, {"a", "host_file.a"}, {"tree/deep/c", "host_directory.tree"}} {
		before := map[model.Address]model.Digest{}
		for _, address := range []model.Address{"host_file.a", "host_file.ignoring", "host_directory.tree"} {
			before[address] = e.instance(address).Inputs
		}
		files[step.file] = "2"
		e.release(files, evaltest.Inputs(nil))
		for address, inputs := range before {
			if changed := e.instance(address).Inputs != inputs; changed != (string(address) == step.changed) {
				t.Errorf("a new %s: whether %s has changed is %t", step.file, address, changed)
			}
		}
	}
	if got := e.instance("host_directory.tree").Source.Files; len(got) != 2 || got[1].Path != "deep/c" || got[1].SHA256 != bundle.Sum([]byte("2")) {
		t.Errorf("the tree is %v", got)
	}
}

func TestASourceCostsNothingForEachHost(t *testing.T) {
	err := refusal(map[string]string{"file": strings.Repeat("x", 220_000), "main.tf": `
		resource "host_file" "copy" {
			count  = 5000
			path   = "/copy"
			source = "file"
			reeve { agent = "host-${count.index}" }
		}`}, nil)
	if err != nil {
		t.Fatal(err)
	}
}

func TestALargeFileThatCannotBeReadIsNoAnswerForTry(t *testing.T) {
	for expr, fails := range map[string]bool{`try(filemd5("large"), "none")`: true, `filesha256("large")`: false} {
		b := bundle.FromFiles(".", map[string]string{"large": "x", "main.tf": `output "o" { value = ` + expr + ` }`})
		sum := bundle.Sum([]byte("x"))
		delete(b.Contents, sum)
		b.AddLarge(sum, bundle.Large{Size: 1, Piece: func(int) ([]byte, error) { return nil, errors.New("the database is away") }})
		cfg, err := config.NewLoader().Load(b)
		if err != nil {
			t.Fatal(err)
		}
		inputs, told := evaltest.Inputs(nil), false
		inputs.OnFailure = func(error) { told = true }
		if _, err = check.Release(cfg, inputs); told != fails || fails != (err != nil && strings.Contains(err.Error(), "the database is away")) {
			t.Errorf("%s gave %v, and whether its owner was told is %t", expr, err, told)
		}
	}
}
