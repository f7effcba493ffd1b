package tfstate

import (
	"strings"
	"testing"

	"github.com/juju/errors"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

const sample = `{
  "version": 4,
  "outputs": {"o": {"value": "x", "type": "string"}},
  "resources": [{
    "module": "module.m[0]", "mode": "managed", "type": "a_b", "name": "c",
    "provider": "provider[\"registry.terraform.io/team/a\"]",
    "instances": [{
      "schema_version": 2,
      "attributes": {
        "id": "café\r\n",
        "parameter": [{"type": "string", "value": "hunter2"}]
      },
      "sensitive_attributes": [[
        {"type": "get_attr", "value": "parameter"},
        {"type": "index", "value": {"value": 0, "type": "number"}},
        {"type": "get_attr", "value": "value"}
      ]],
      "identity_schema_version": 1, "identity": {"id": "i", "region": null},
      "private": "cHJpdmF0ZQ==",
      "dependencies": ["module.n.x_y.z", "a_b.d", "a_b.d"]
    }]
  }]
}
`

func edited(old, replacement string) string { return strings.Replace(sample, old, replacement, 1) }

func encoded(t *testing.T, e encoding.Encoding) string {
	text, err := e.NewEncoder().String(sample)
	check(t, err)
	return text
}

func TestReadAndWriteBack(t *testing.T) {
	read, err := Read([]byte(sample))
	check(t, err)
	row := read.Resources[0]
	state := row.Current.State
	same(t, "the address", row.Address, "module.m[0].a_b.c")
	same(t, "the attributes", string(state.Raw), `{"id":"café\r\n","parameter":[{"type":"string","value":"hunter2"}]}`)
	same(t, "private data", string(state.Private), "private")
	same(t, "versions", []int64{state.SchemaVersion, state.IdentityVersion}, []int64{2, 1})
	same(t, "dependencies", row.Current.Dependencies, []model.Dependency{{On: "a_b.d[*]"}, {On: "module.n[*].x_y.z[*]"}})

	// A block that merely looks like a value of dynamic type stays a block.
	value, err := codec.ToJSON(state.Value)
	check(t, err)
	same(t, "the value", string(value), string(state.Raw))

	export, err := Write(model.Snapshot{Resources: read.Resources, Outputs: read.Outputs}, "l", 1)
	check(t, err)
	again, err := Read(export.Content)
	check(t, err)
	same(t, "what is read again", again, read)
}

func TestEncodingsMakeNoDifference(t *testing.T) {
	want, err := Read([]byte(sample))
	check(t, err)
	for name, text := range map[string]string{
		"BOM":      "\uFEFF" + sample,
		"CRLF":     strings.ReplaceAll(sample, "\n", "\r\n"),
		"UTF-16LE": encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE": encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	} {
		got, err := Read([]byte(text))
		check(t, errors.Annotate(err, name))
		same(t, name, got, want)
	}
}

func TestProviderAddresses(t *testing.T) {
	for _, c := range []struct {
		address string
		name    model.ProviderName
		source  model.ProviderSource
	}{
		{`provider["registry.opentofu.org/hashicorp/aws"]`, "hashicorp/aws", "hashicorp/aws"},
		{`module.a.module.b.provider["registry.opentofu.org/hashicorp/aws"].west`, "module.a.module.b:hashicorp/aws.west", "hashicorp/aws"},
		{`module.provider.provider["example.com:8443/team/x"].y`, "module.provider:example.com:8443/team/x.y", "example.com:8443/team/x"},
	} {
		name, source, err := readProvider(c.address)
		check(t, err)
		same(t, "the name", name, c.name)
		same(t, "the source", source, c.source)
		address, _ := writeProvider(model.Placement{Provider: name, Source: source})
		same(t, "the address", address, c.address)
	}
}

func TestRefusals(t *testing.T) {
	const provider = `provider[\"registry.terraform.io/team/a\"]`
	twice := func(fields string) string {
		one := `{` + fields + `"attributes": {}}, `
		return edited(`"instances": [`, `"instances": [`+one+one)
	}
	for _, c := range []struct{ text, want string }{
		{" \n", "the file is empty"},
		{`[]`, "not a state file"},
		{`{}`, "has no version"},
		{`resource "a" "b" {}`, "line 1, column 1: the file is not valid JSON"},
		{sample + sample, "line 24, column 1: the file is not valid JSON"},
		{sample[:strings.Index(sample, "é")+1], "line 10, column 20: the file is cut off"},
		{"PK\x03\x04", "saved plan"},
		{"\x1f\x8b\x08", "gzip"},
		{encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)), "save it as UTF-8"},
		{encoded(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)), "line 1, column 1: the file is not valid JSON"},
		{encoded(t, charmap.Windows1252), "line 10, column 19: the file is not valid UTF-8"},
		{`{"version": 3, "modules": []}`, "format 3"},
		{`{"version": 5}`, "format 5"},
		{`{"version": 3, "backend": {"type": "s3"}}`, "settings of a backend"},
		{`{"serial": 1, "encrypted_data": "AAAA", "encryption_version": "v0"}`, "encrypted"},
		{`{"format_version": "1.0", "values": {}}`, "show -json"},
		{edited(`"schema_version": 2`, `"schema_version": "hunter2"`), "line 8, column 33: resources.instances.schema_version has the wrong type"},
		{edited(`"schema_version": 2`, `"schema_version": -2`), "negative"},
		{edited(`"attributes"`, `"attributes_flat"`), "module.m[0].a_b.c: its attributes are in the flatmap form"},
		{edited(`"attributes"`, `"other"`), "its attributes: a JSON object is needed"},
		{edited(`"schema_version"`, `"status": "odd", "schema_version"`), `status "odd"`},
		{edited(`"schema_version"`, `"index_key": 1.5, "schema_version"`), "index_key"},
		{edited(`cHJpdmF0ZQ==`, `!`), "damaged"},
		{edited(`get_attr`, `jump`), "sensitive_attributes"},
		{edited(`"a_b.d"`, `"a b"`), `dependency "a b"`},
		{edited(`"value": "x"`, `"value": ["hunter2"]`), `the output "o"`},
		{edited(`managed`, `other`), `resource 1 of the state: a_b.c has the mode "other"`},
		{edited(`"name": "c"`, `"name": "c[0]"`), "not the type and name"},
		{edited(`module.m[0]`, `a_b.m`), "not the address of a module"},
		{edited(`module.m[0]`, `module.m[*]`), "not the address of a module"},
		{edited(provider, `provider.aws`), "replace-provider"},
		{edited(`/team/`, `/-/`), "replace-provider"},
		{edited(provider, provider+`.by_region[0]`), "not the address of a provider"},
		{edited(provider, `aws`), "not the address of a provider"},
		{edited(`/team/`, `/te am/`), "not the source of a provider"},
		{twice(`"index_key": "k", `), `module.m[0].a_b.c["k"]: the state has it twice`},
		{twice(`"deposed": "00000001", `), `deposed object "00000001" twice`},
	} {
		_, err := Read([]byte(c.text))
		if !errors.Is(err, errors.NotValid) || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want a refusal with %q", err, c.want)
		}
	}
}

// FuzzRead holds that whatever is accepted can be written, and is then accepted again.
func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add(edited(`"type": "string", "value": "hunter2"`, `"type": ["map", "string"], "value": {"value": "v"}`))
	f.Fuzz(func(t *testing.T, text string) {
		read, err := Read([]byte(text))
		if err != nil {
			return
		}
		export, err := Write(model.Snapshot{Resources: read.Resources, Outputs: read.Outputs}, "l", 1)
		check(t, err)
		_, err = Read(export.Content)
		check(t, err)
	})
}
