package host

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"

	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/testkit/testenv"
)

var generate = flag.Bool("generate", false, "write the tables of docs/reference/host-resources.md anew")

// generatedPart matches a table of the page with its name: "types", or that of one type.
var generatedPart = regexp.MustCompile(`(?s)<!-- make generate: (\w+) -->\n.*?<!-- end -->`)

func TestTheReferenceIsCurrent(t *testing.T) {
	path := filepath.Join(testenv.Root(), "docs", "reference", "host-resources.md")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(data), "\r\n", "\n")

	types := map[string]resource.Description{factsType: facts{}.Describe(), model.AgentListType: agentList{}.Describe()}
	for name, ty := range resourceTypes("", nil, nil) {
		types[name] = ty.Describe()
	}
	tables := map[string]string{"types": typeTable(types, page)}
	for name, d := range types {
		tables[name] = attributeTable(d)
		if d.Manages == "" || slices.ContainsFunc(d.Attributes, func(a resource.Attribute) bool { return a.Meaning == "" }) {
			t.Errorf("%s, or one of its attributes, is not described", name)
		}
	}
	want := generatedPart.ReplaceAllStringFunc(page, func(part string) string {
		name := generatedPart.FindStringSubmatch(part)[1]
		table, ok := tables[name]
		if !ok {
			t.Fatalf("the page has a table for %s twice, or there is no such type", name)
		}
		delete(tables, name)
		return fmt.Sprintf("<!-- make generate: %s -->\n\n%s\n<!-- end -->", name, table)
	})
	for name := range tables {
		t.Errorf("the page needs a section with these lines:\n<!-- make generate: %s -->\n<!-- end -->", name)
	}

	if *generate {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := udiff.Unified("docs/reference/host-resources.md", "the schemas", page, want); diff != "" {
		t.Errorf("`make generate` would change this:\n%s", diff)
	}
}

// typeTable lists the types in the order of their sections.
func typeTable(types map[string]resource.Description, page string) string {
	place := func(name string) int { return strings.Index(page, "\n## "+name+"\n") }
	table := "| Type | Manages | Import id | Destroy |\n|---|---|---|---|\n"
	for _, name := range slices.SortedFunc(maps.Keys(types), func(a, b string) int { return place(a) - place(b) }) {
		d, label := types[name], name
		if Schema().DataSources[name] != nil {
			label = fmt.Sprintf("data %q", name)
		}
		table += tableRow(fmt.Sprintf("[`%s`](#%s)", label, name), d.Manages, d.ImportID, d.Destroy)
	}
	return table
}

func attributeTable(d resource.Description) string {
	table := "| Name | Type | Use | Meaning |\n|---|---|---|---|\n"
	for _, a := range d.Attributes {
		ty := typeexpr.TypeString(a.Schema.Type)
		if a.Schema.Type.Equals(command.ArgumentType) {
			ty = "command"
		}
		table += tableRow("`"+a.Name+"`", ty, useOf(a.Schema), a.Meaning)
	}
	return table
}

func tableRow(cells ...string) (row string) {
	for _, cell := range cells {
		row += "| " + strings.ReplaceAll(cell, "|", `\|`) + " "
	}
	return row + "|\n"
}

func useOf(a model.Attribute) string {
	switch {
	case a.Required:
		return "required"
	case a.Optional && a.Computed:
		return "optional, and a result"
	case a.Optional:
		return "optional"
	}
	return "result"
}
