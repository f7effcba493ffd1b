package render

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

func discoveredUser(t *testing.T, agent, name string) *adminv1.Discovery {
	t.Helper()
	arguments, err := json.Marshal(map[string]*string{"name": &name, "shell": nil})
	if err != nil {
		t.Fatal(err)
	}
	return &adminv1.Discovery{Agent: agent, Id: "user " + name, Type: "host_user", ImportId: name, ArgumentsJson: string(arguments)}
}

func TestAdoptionHasUniqueNamesAndKeepsTextAsText(t *testing.T) {
	names := []string{"a.b", "a+b", "7zip", "taken", "${file(\"x\")}", "%{ if true }", "$${x}", "$$${x}", "\"\n}\n\\", "é\x1b\u202e"}
	var found []*adminv1.Discovery
	for _, name := range names {
		found = append(found, discoveredUser(t, "default", name))
	}
	managed := discoveredUser(t, "default", "managed")
	managed.ManagedBy = "host_user.mine"
	text, err := Adoption(append(found, managed), []*adminv1.Resource{{Address: `host_user.taken["x"]`}})
	if err != nil {
		t.Fatal(err)
	}
	file, diagnostics := hclsyntax.ParseConfig([]byte(text), "adopt.tf", hcl.InitialPos)
	if diagnostics.HasErrors() {
		t.Fatalf("%v in:\n%s", diagnostics, text)
	}
	labels, declared := []string{"taken"}, []string{}
	for _, block := range file.Body.(*hclsyntax.Body).Blocks {
		if block.Type != "resource" {
			continue
		}
		label := block.Labels[1]
		if slices.Contains(labels, label) || !hclsyntax.ValidIdentifier(label) || len(block.Body.Attributes) != 1 {
			t.Errorf("the block %q is wrong in:\n%s", label, text)
		}
		value, diagnostics := block.Body.Attributes["name"].Expr.Value(nil)
		if diagnostics.HasErrors() {
			t.Fatal(diagnostics)
		}
		labels, declared = append(labels, label), append(declared, value.AsString())
	}
	if !slices.Equal(declared, names) {
		t.Errorf("declared %q, want %q", declared, names)
	}
}

func TestAdoptionNamesTheAgent(t *testing.T) {
	const want = `import {
  to = host_user.web_1_ada
  id = "ada"
}

resource "host_user" "web_1_ada" {
  name = "ada"
  reeve {
    agent = "web-1"
  }
}
`
	if got, err := Adoption([]*adminv1.Discovery{discoveredUser(t, "web-1", "ada")}, nil); got != want || err != nil {
		t.Errorf("got\n%s(%v), want\n%s", got, err, want)
	}
}

func TestAdoptionRefusesWhatIsNoName(t *testing.T) {
	for want, d := range map[string]*adminv1.Discovery{
		"is no type":              {Type: "host_exec", ArgumentsJson: `{}`},
		"cannot name an argument": {Type: "host_user", ArgumentsJson: `{"a b": 1}`},
		"not an object":           {Type: "host_user", ArgumentsJson: `[]`},
	} {
		if _, err := Adoption([]*adminv1.Discovery{d}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
