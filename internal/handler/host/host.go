// Package host is the built-in provider of the host_* types, which manage the machine that the agent
// runs on. docs/reference/host-resources.md describes them. They are implemented in the packages below:
//
//   - files: host_file, host_directory, host_symlink, host_line, host_block, host_download and host_archive
//   - command: host_exec and host_process
//   - system: host_package, host_service, host_user and host_group
//   - resource: what they share
//
// # Adding a type
//
// Most types manage a thing that has a name, and that either exists or does not. To add such a type:
//
//  1. Implement [resource.Kind]. Describe lists the attributes, and Check checks them. Observe reads the
//     thing, Converge changes it to match, and Remove deletes it. system/group.go is the shortest example.
//  2. List it with [resource.FromKind] in the Types function of its package, with a [resource.Naming] that
//     says which attribute names the thing. That supplies plans, drift, import and present = false, and
//     makes a destroy leave a thing that Reeve did not create.
//  3. Give it a section in the reference page, and run `make generate` to fill in its tables. The test
//     of that page prints the lines that the section needs.
//  4. Test it through hosttest, as files/named_test.go does.
//
// A type that does not fit, such as host_exec, implements [resource.Type] and plans for itself.
package host

import (
	"context"
	"maps"
	"path/filepath"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/cwd"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/handler/host/system"
	"github.com/reeve/reeve/internal/language/funcs"
	"github.com/reeve/reeve/internal/model"
)

const factsType = "host_facts"

func resourceTypes(workDir string, supervisor command.Supervisor, copies *files.Copies) map[string]resource.Type {
	types := files.Types(workDir, copies)
	maps.Copy(types, command.Types(workDir, supervisor))
	maps.Copy(types, system.Types(workDir))
	return types
}

var catalog = sync.OnceValue(func() *handler.Catalog {
	schema := &model.ProviderSchema{
		Config: &model.Block{}, Resources: model.Types{},
		DataSources: model.Types{
			factsType:           &model.Schema{Block: facts{}.Describe().Block(), Rules: facts{}},
			model.AgentListType: &model.Schema{Block: agentList{}.Describe().Block(), Rules: agentList{}},
		},
	}
	for name, t := range resourceTypes("", nil, nil) {
		schema.Resources[name] = &model.Schema{Block: t.Describe().Block(), Rules: t}
	}
	return handler.NewCatalog(schema)
})

// Schema returns the schema of the host types. It is shared, and must not be changed.
func Schema() *model.ProviderSchema { return catalog().Provider() }

// New returns the handler of the host types. Commands run in workDir unless they name another folder. Only
// host_process needs the supervisor, and only the types with a path need the copies.
func New(workDir string, supervisor command.Supervisor, copies *files.Copies) handler.Handler {
	native := handler.Native{
		Catalog: catalog(), Resources: map[string]handler.Resource{},
		DataSources: map[string]handler.DataSource{factsType: facts{}},
	}
	for name, t := range resourceTypes(workDir, supervisor, copies) {
		native.Resources[name] = t
	}
	return hostHandler{native, workDir}
}

// hostHandler has the file functions beside the host types.
type hostHandler struct {
	handler.Native
	workDir string
}

// CallFunction implements handler.Caller.
func (h hostHandler) CallFunction(_ context.Context, _ handler.Call, name string, arguments []cty.Value) (cty.Value, error) {
	if name == funcs.CwdCall {
		link, err := cwd.Of(h.workDir)
		return cty.StringVal(link.Dir()), err
	}
	return funcs.OnDisk(h.workDir, name, arguments)
}

// PathOf returns the clean, absolute path that a task's resource manages, in whole or in part, or "".
func PathOf(task model.Task) string {
	if task.Provider.Source != model.HostProvider {
		return ""
	}
	t, err := catalog().Resource(task.Type)
	if err != nil {
		return ""
	}
	config, err := t.Decode(task.Config)
	if err != nil || !config.Type().HasAttribute("path") {
		return ""
	}
	if path := resource.Text(config, "path"); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return ""
}

// IsProcess reports whether a task is about a host_process.
func IsProcess(task model.Task) bool {
	return task.Provider.Source == model.HostProvider && task.Type == command.ProcessType
}
