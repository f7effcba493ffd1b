package checkpoint

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/format/bundle"
	"github.com/reeve/reeve/internal/format/tfstate"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func refused(t testing.TB, err error, words string) {
	t.Helper()
	if !errors.Is(err, errors.NotValid) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want a refusal with %q", err, words)
	}
}

func errOf[T any](_ T, err error) error { return err }

var (
	noon   = time.Date(2030, time.March, 4, 12, 0, 0, 0, time.UTC)
	origin = Origin{ID: "0123456789abcdef", Environment: "prod", Created: noon}
)

func resource(n int) model.Resource {
	return model.Resource{
		ID:      model.ResourceID(fmt.Sprintf("00000000-0000-4000-8000-%012d", n)),
		Address: model.Address(fmt.Sprintf("test_object.a[%d]", n)), Type: "test_object", Agent: "web", Status: model.Deployed, Declared: true,
		Current: &model.Object{
			State:     model.State{Value: must(codec.Encode(cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal(fmt.Sprint("id-", n))})))},
			Placement: model.Placement{Agent: "web", Provider: "reeve/test", Source: "reeve/test", PreventDestroy: true},
		},
	}
}

// sample has what a state file alone cannot hold.
func sample() Environment {
	files := bundle.FromFiles("site", map[string]string{"site/main.tf": "# main", "site/empty": "", "lib/ü\n.sh": "#!/bin/sh"})
	files.Manifest.Files[0].Executable = true
	deposed, uncertain, host := resource(0), resource(1), resource(2)
	deposed.Deposed = []model.Object{*resource(9).Current}
	deposed.Deposed[0].Key, deposed.Deposed[0].Stray = "00000000-0000-4000-8000-00000000dead", true
	uncertain.Status, uncertain.UnknownCreate, uncertain.Current = model.Uncertain, &model.UnknownCreate{Memo: []byte{0, 1}, Placement: uncertain.Current.Placement}, nil
	host.Address, host.Type, host.Current.Source, host.Paused = "host_file.a", "host_file", model.HostProvider, true
	variables := map[string]model.Value{}
	for name, value := range map[string]cty.Value{
		"text": cty.StringVal("<a\r\n\x00>"), "big": cty.MustParseNumberVal("123456789012345678901234567890.1"), "tenth": cty.MustParseNumberVal("0.1"),
		"set": cty.SetVal([]cty.Value{cty.NumberIntVal(1)}), "null": cty.NullVal(cty.DynamicPseudoType),
		"tuple": cty.TupleVal([]cty.Value{cty.NullVal(cty.DynamicPseudoType), cty.EmptyObjectVal}),
	} {
		variables[name] = must(codec.Encode(value))
	}
	return Environment{
		UUID: "lineage", Revision: 7, Settings: map[string]string{"drift": "report"}, PausedAgents: []string{"web"},
		Offers: []model.Offer{{Name: "db", Data: variables["text"]}},
		Release: model.Release{
			Number: 3, Manifest: files.Manifest, Variables: variables, Providers: map[model.ProviderSource]string{"reeve/test": "b1"},
			Workspace: "blue", Seed: []byte("seed"), Created: noon, Author: "admin",
		},
		Files:     files.Contents,
		Builds:    []model.ProviderBuild{{Source: "reeve/test", Version: "1.0.0", Build: "b1", Schema: &model.ProviderSchema{}}},
		Resources: []model.Resource{deposed, uncertain, host},
		Providers: []model.StoredProvider{{Provider: model.Provider{Name: "reeve/test", Source: "reeve/test", Config: variables["text"]}}},
		Outputs:   map[string]model.Output{"key": {Value: variables["text"], Sensitive: true}},
		Progress: model.Progress{
			Release: 3, Status: model.ReleaseWaiting, Reason: "because", Destroyed: 2, Counts: map[model.Status]int{model.Deployed: 2, model.Uncertain: 1},
		},
		Actions: []model.Action{{
			ID: "00000000-0000-4000-8000-0000000000ac", Resource: host.ID, Address: host.Address, Type: host.Type, Agent: "web", Kind: model.KindDeploy,
			Cause: model.CauseRelease, Actor: "admin", Release: 3, Started: noon, Status: model.Deployed,
			Ending: model.Ending{
				Ended: noon, Change: model.Created, Message: "done", Diff: []model.AttributeDiff{{Path: "mode", After: "1"}},
				Logs: []model.LogLine{{Time: noon, Level: model.LevelInfo, Message: "two\nlines"}},
			},
		}},
	}
}

func sampleCheckpoint() *Checkpoint { return must(New(origin, sample(), map[string]string{"k": "v"})) }

func archiveOf(c *Checkpoint) []byte {
	var archive bytes.Buffer
	must(0, c.WriteArchive(&archive))
	return archive.Bytes()
}

func TestNothingIsLostThroughStorageAndAnArchive(t *testing.T) {
	c := sampleCheckpoint()
	pieces := c.Split()
	read := must(readBytes(archiveOf(Join(c.Origin, c.Listing, pieces))))
	equal(t, "the environment", must(read.Restorable()), sample())
	equal(t, "the origin", read.Origin, origin)
	equal(t, "the metadata", read.Metadata, map[string]string{"k": "v"})
	sizes, _ := read.Sizes()
	equal(t, "the files", slices.Sorted(maps.Keys(sizes)), []string{
		"actions.jsonl", "metadata.json", "release/lib/ü\n.sh", "release/site/empty", "release/site/main.tf",
		"schemas.json", "terraform.tfstate", "variables.json",
	})
	equal(t, "resources for a reader of state files", len(must(tfstate.Read(read.Contents[StateFile])).Resources), 1)

	empty := must(readBytes(archiveOf(must(New(origin, Environment{}, nil)))))
	equal(t, "an environment without a release", must(empty.Restorable()), Environment{})
}

func TestALongStringThatHostsShareIsSavedOnce(t *testing.T) {
	env, long := sample(), must(codec.Encode(cty.StringVal(strings.Repeat("line\n", 20_000))))
	for n := range 50 {
		host := resource(100 + n)
		host.Current.Source, host.Current.State.Value = model.HostProvider, long
		env.Resources = append(env.Resources, host)
	}
	c := must(New(origin, env, nil))
	if size := len(c.Contents[StateFile]); size > 3*long.Data.Len() {
		t.Errorf("the state has %d bytes", size)
	}
	equal(t, "the resources", must(must(readBytes(archiveOf(c))).Restorable()).Resources, env.Resources)

	c.Contents[StateFile] = bytes.Replace(c.Contents[StateFile], []byte(`"texts"`), []byte(`"other"`), 1)
	refused(t, errOf(c.Restorable()), "a long string of a value is missing")
}

func TestAChangeToOneResourceSharesMostOfALargeState(t *testing.T) {
	var env Environment
	for n := range 1000 {
		env.Resources = append(env.Resources, resource(n))
	}
	before := must(New(origin, env, nil)).Split()
	env.Revision, env.Resources = 10, slices.Delete(env.Resources, 500, 501)
	c := must(New(origin, env, nil))
	after, fresh := c.Split(), 0
	for sum, piece := range after {
		if before[sum] == nil {
			fresh += len(piece)
		}
	}
	if whole := len(c.Contents[StateFile]); fresh == 0 || fresh > whole/3 {
		t.Errorf("%d of %d bytes are new", fresh, whole)
	}
	if !maps.EqualFunc(Join(c.Origin, c.Listing, after).Contents, c.Contents, bytes.Equal) {
		t.Error("the pieces do not add up to the files")
	}
}

func TestAUseIsRefusedByTheNameOfTheFileThatItLacks(t *testing.T) {
	for glob, lacks := range map[string]string{
		"**/*.tf": "release/site/main.tf", "./variables.json": VariablesFile, "*.tfstate": StateFile, "s*": SchemasFile,
		"{actions,metadata}.*": "", "*.tf": "",
	} {
		c := sampleCheckpoint()
		must(0, CheckGlob(glob))
		c.Delete([]string{glob})
		_, err := must(readBytes(archiveOf(c))).Restorable()
		if lacks != "" {
			refused(t, err, "the file "+lacks+" was deleted")
		} else if err != nil {
			t.Errorf("without %s: %v", glob, err)
		}
	}
	for _, glob := range []string{"", " ", "..", "release/../*", "/**", "[", "{a"} {
		refused(t, CheckGlob(glob), "glob")
	}
}

func TestMetadataIsMergedWithinLimits(t *testing.T) {
	c := sampleCheckpoint()
	must(0, c.SetMetadata(map[string]string{"a": "", "b": "2"}, []string{"k", "absent"}))
	many := map[string]string{}
	for n := range maxKeys {
		many[fmt.Sprint(n)] = ""
	}
	refused(t, c.SetMetadata(many, nil), "at most 100 keys")
	refused(t, c.SetMetadata(map[string]string{"a": "1", "two\nlines": ""}, nil), "cannot be a key")
	refused(t, c.SetMetadata(map[string]string{"a": strings.Repeat("x", maxValueBytes+1)}, nil), `value of "a"`)
	read := must(readBytes(archiveOf(Join(c.Origin, c.Listing, c.Split()))))
	equal(t, "the metadata", read.Metadata, map[string]string{"a": "", "b": "2"})
}

func TestReferences(t *testing.T) {
	for text, want := range map[string]Ref{origin.ID: {ID: origin.ID}, "web.eu": {Name: "web.eu"}, "web@12": {Name: "web", Version: 12}} {
		equal(t, text, must(ParseRef(text)), want)
		equal(t, "its text", want.String(), text)
	}
	for _, text := range []string{"", "@1", "web@", "web@0", "web@-1", "web@1@2", "a b", "web@99999999999"} {
		refused(t, errOf(ParseRef(text)), "is neither")
	}
	refused(t, CheckName(origin.ID), "looks like")
}

func TestAStateThatOpenTofuCannotHoldIsKeptAllTheSame(t *testing.T) {
	// The first is half way through a move to another type, and the second has its old address.
	env := Environment{Resources: []model.Resource{resource(0), resource(1)}}
	env.Resources[0].Current.State.Origin = &model.Origin{Address: env.Resources[1].Address}
	c, err := New(origin, env, nil)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the resources", must(must(readBytes(archiveOf(c))).Restorable()).Resources, env.Resources)
	// Were it read as a state without resources, all of them would be made again.
	if _, err := tfstate.Read(c.Contents[StateFile]); err == nil || !bytes.Contains(c.Contents[StateFile], []byte("finish or undo the move")) {
		t.Errorf("it passes for a state file, or does not say why it is none: %v", err)
	}
}
