package tfstate

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

func valueOf(t *testing.T, v cty.Value) model.Value {
	value, err := codec.Encode(v)
	check(t, err)
	return value
}

func row(t *testing.T, address model.Address, needs ...model.Address) model.Resource {
	object := &model.Object{
		State:     model.State{Value: valueOf(t, cty.EmptyObjectVal)},
		Placement: model.Placement{Agent: model.DefaultAgent, Provider: "team/a", Source: "team/a"},
	}
	if strings.HasPrefix(string(address), "host_") {
		object.Provider, object.Source = "reeve/host", model.HostProvider
	}
	for _, need := range needs {
		object.Dependencies = append(object.Dependencies, model.Dependency{On: need})
	}
	return model.Resource{Address: address, Status: model.Deployed, Current: object}
}

func written(t *testing.T, snapshot model.Snapshot) (f file, warnings []string) {
	export, err := Write(snapshot, "l", 1)
	check(t, err)
	check(t, json.Unmarshal(export.Content, &f))
	return f, export.Warnings
}

func TestDependenciesAreWrittenAtEveryDepth(t *testing.T) {
	f, _ := written(t, model.Snapshot{Resources: []model.Resource{
		row(t, "a_b.top", `host_file.f["k"]`, "module.m[*]"),
		row(t, `host_file.f["k"]`, `module.m["k"].data.a_b.d[*]`),
		row(t, `module.m["k"].data.a_b.d`, "a_b.base[0]"),
		row(t, "a_b.base[0]", "a_b.top"), // an edge from an earlier release can close a cycle
	}})
	got := map[string][]string{}
	for _, b := range f.Resources {
		got[b.Name] = b.Instances[0].Dependencies
	}
	same(t, "dependencies", got, map[string][]string{
		"top": {"a_b.base", "module.m.data.a_b.d"}, "base": {"a_b.top", "module.m.data.a_b.d"}, "d": nil,
	})
}

func TestAnUnconvertedObjectIsWrittenWhereItWas(t *testing.T) {
	moved := row(t, "c_d.new")
	moved.Current.State.Origin = &model.Origin{Address: "a_b.old", Source: "team/a"}
	f, warnings := written(t, model.Snapshot{Resources: []model.Resource{moved}})
	same(t, "the block", []string{f.Resources[0].Type, f.Resources[0].Name}, []string{"a_b", "old"})
	same(t, "warnings", warnings, []string{string(unmoved) + ": c_d.new"})

	_, err := Write(model.Snapshot{Resources: []model.Resource{moved, row(t, "a_b.old")}}, "l", 1)
	if err == nil || !strings.Contains(err.Error(), "would both be written as a_b.old") {
		t.Fatal(err)
	}
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	orphan, remote, aliased, busy := row(t, "a_b.orphan"), row(t, "a_b.kept[0]"), row(t, "a_b.kept[1]"), row(t, "a_b.kept[2]")
	orphan.Status = model.Orphaned
	remote.Current.Agent = "web-1"
	aliased.Current.Provider = "team/a.west"
	busy.Running = &model.Run{Task: model.Task{Kind: model.KindDeploy}}
	resources := []model.Resource{
		orphan, remote, aliased, busy,
		{Address: "a_b.doubtful", Status: model.Uncertain, UnknownCreate: &model.UnknownCreate{}},
		{Address: "a_b.pending", Status: model.Pending},
	}
	for i := range 22 {
		resources = append(resources, row(t, model.Address("").Child("host_file.f", model.IntKey(i))))
	}
	f, warnings := written(t, model.Snapshot{Resources: resources, Outputs: map[string]model.Output{
		"null": {Value: valueOf(t, cty.NullVal(cty.String))},
	}})
	if len(f.Resources) != 1 || len(f.Resources[0].Instances) != 3 || len(f.Outputs) != 0 {
		t.Errorf("wrote %+v", f)
	}
	ends := []string{": a_b.doubtful", ": a_b.kept[2]", "host_file.f[19] and 2 more", ": a_b.kept[0]", ": a_b.kept[1]"}
	if len(warnings) != len(ends) {
		t.Fatalf("warnings: %q", warnings)
	}
	for i, end := range ends {
		if !strings.HasSuffix(warnings[i], end) {
			t.Errorf("%q does not end in %q", warnings[i], end)
		}
	}
}

func TestDeposedObjectsGetKeysThatOpenTofuAccepts(t *testing.T) {
	resource := row(t, "a_b.c")
	for _, key := range []model.ActionID{"11111111-0000-4000-8000-000000000001", "11111111-0000-4000-8000-000000000002"} {
		object := *resource.Current
		object.Key = key
		resource.Deposed = append(resource.Deposed, object)
	}
	resource.Current = nil
	f, _ := written(t, model.Snapshot{Resources: []model.Resource{resource}})
	if in := f.Resources[0].Instances; len(in) != 2 || len(in[0].Deposed) != 8 || len(in[1].Deposed) != 8 || in[0].Deposed == in[1].Deposed {
		t.Errorf("wrote %+v", in)
	}
}

func TestAnEmptyEnvironmentIsAValidFile(t *testing.T) {
	export, err := Write(model.Snapshot{}, "l", 0)
	check(t, err)
	same(t, "the file", strings.Join(strings.Fields(string(export.Content)), ""),
		`{"version":4,"terraform_version":"1.11.0","serial":0,"lineage":"l","outputs":{},"resources":[]}`)
}
