// Package builtin lists the providers that are compiled into every agent, and
// implements the smaller of the two, which has terraform_data and terraform_remote_state.
package builtin

import (
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/builtin/remotestate"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/model"
)

var terraformCatalog = handler.NewCatalog(&model.ProviderSchema{
	Config:      &model.Block{},
	Resources:   model.Types{"terraform_data": dataSchema},
	DataSources: model.Types{model.RemoteStateType: remotestate.Schema()},
})

func terraform(workDir string) handler.Native {
	return handler.Native{
		Catalog:     terraformCatalog,
		Resources:   map[string]handler.Resource{"terraform_data": data{}},
		DataSources: map[string]handler.DataSource{model.RemoteStateType: remotestate.DataSource{WorkDir: workDir}},
	}
}

// Builds returns the built-in providers, which have neither a version nor a
// binary. The map is the caller's; the schemas are shared, and must not be changed.
func Builds() map[model.ProviderSource]model.ProviderBuild {
	return map[model.ProviderSource]model.ProviderBuild{
		model.HostProvider:      {Source: model.HostProvider, Schema: host.Schema()},
		model.TerraformProvider: {Source: model.TerraformProvider, Schema: terraformCatalog.Provider()},
	}
}

// Handler returns the handler of a built-in provider, or a NotFound error.
func Handler(source model.ProviderSource, workDir string, supervisor command.Supervisor, copies *files.Copies) (handler.Handler, error) {
	switch source {
	case model.HostProvider:
		return host.New(workDir, supervisor, copies), nil
	case model.TerraformProvider:
		return terraform(workDir), nil
	}
	return nil, errors.NotFoundf("built-in provider %q", source)
}
