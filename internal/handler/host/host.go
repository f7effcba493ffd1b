// Package host implements the built-in host_* types, which manage the machine that
// the agent runs on. docs/reference/host-resources.md describes them.
package host

import (
	"strings"
	"sync"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/model"
)

// resource is one type: its schema, its rules and its behaviour.
type resource interface {
	handler.Resource
	model.Rules
	describe() description
}

const (
	factsType   = "host_facts"
	groupType   = "host_group"
	packageType = "host_package"
	processType = "host_process"
	serviceType = "host_service"
	userType    = "host_user"
)

func resources(workDir string, supervisor Supervisor, copies *Copies) map[string]resource {
	return map[string]resource{
		"host_directory": named{directoryKind{}},
		"host_exec":      execResource{workDir},
		"host_file":      fileResource{workDir, copies},
		"host_symlink":   named{symlinkKind{}},
		groupType:        named{groupKind{}},
		packageType:      named{packageKind{}},
		serviceType:      serviceResource{workDir},
		userType:         named{userKind{}},
		processType:      processResource{workDir, supervisor},
	}
}

var catalog = sync.OnceValue(func() *handler.Catalog {
	schema := &model.ProviderSchema{
		Config: &model.Block{}, Resources: map[string]*model.Schema{},
		DataSources: map[string]*model.Schema{factsType: {Block: facts{}.describe().block(), Rules: facts{}}},
	}
	for name, resource := range resources("", nil, nil) {
		schema.Resources[name] = &model.Schema{Block: resource.describe().block(), Rules: resource}
	}
	return handler.NewCatalog(schema)
})

// Schema returns the schema of the host types. It is shared, and must not be changed.
func Schema() *model.ProviderSchema { return catalog().Provider() }

// New returns the handler of the host types. Commands run in workDir unless they name
// another folder. Only host_process needs the supervisor, and only host_file the copies.
func New(workDir string, supervisor Supervisor, copies *Copies) handler.Handler {
	native := handler.Native{
		Catalog: catalog(), Resources: map[string]handler.Resource{},
		DataSources: map[string]handler.DataSource{factsType: facts{}},
	}
	for name, resource := range resources(workDir, supervisor, copies) {
		native.Resources[name] = resource
	}
	return native
}

// PathOf returns the clean, absolute path that a task's resource manages, or "" if it manages none.
func PathOf(task model.Task) string {
	if task.Provider.Source != model.HostProvider {
		return ""
	}
	t, err := catalog().Resource(task.Type)
	if err != nil {
		return ""
	}
	config, err := t.Decode(task.Config)
	if err != nil {
		return ""
	}
	if path, ok := strings.CutPrefix(t.Schema.Rules.Owns(config), "path /"); ok {
		return "/" + path
	}
	return ""
}

// IsProcess reports whether a task is about a host_process.
func IsProcess(task model.Task) bool {
	return task.Provider.Source == model.HostProvider && task.Type == processType
}
