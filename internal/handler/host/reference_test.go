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

	types := map[string]description{factsType: facts{}.describe()}
	for name, resource := range resources("", nil, nil) {
		types[name] = resource.describe()
	}
	tables := map[string]string{"types": typeTable(types, page)}
	for name, d := range types {
		tables[name] = attributeTable(d)
		if d.manages == "" || slices.ContainsFunc(d.attributes, func(a attribute) bool { return a.meaning == "" }) {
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
func typeTable(types map[string]description, page string) string {
	place := func(name string) int { return strings.Index(page, "\n## "+name+"\n") }
	table := "| Type | Manages | Import id | Destroy |\n|---|---|---|---|\n"
	for _, name := range slices.SortedFunc(maps.Keys(types), func(a, b string) int { return place(a) - place(b) }) {
		d, label := types[name], name
		if Schema().DataSources[name] != nil {
			label = fmt.Sprintf("data %q", name)
		}
		table += tableRow(fmt.Sprintf("[`%s`](#%s)", label, name), d.manages, d.importID, d.destroy)
	}
	return table
}

func attributeTable(d description) string {
	table := "| Name | Type | Use | Meaning |\n|---|---|---|---|\n"
	for _, a := range d.attributes {
		ty := typeexpr.TypeString(a.ty)
		if a.ty.Equals(commandType) {
			ty = "command"
		}
		table += tableRow("`"+a.name+"`", ty, string(a.use), a.meaning)
	}
	return table
}

func tableRow(cells ...string) (row string) {
	for _, cell := range cells {
		row += "| " + strings.ReplaceAll(cell, "|", `\|`) + " "
	}
	return row + "|\n"
}
