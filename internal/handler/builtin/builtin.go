// Package builtin lists the providers that are compiled into every agent, and
// implements the smaller of the two, which has only terraform_data.
package builtin

import (
	"github.com/juju/errors"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host"
	"github.com/reeve/reeve/internal/handler/host/command"
	"github.com/reeve/reeve/internal/handler/host/files"
	"github.com/reeve/reeve/internal/model"
)

// Builds returns the built-in providers, which have neither a version nor a
// binary. The map is the caller's; the schemas are shared, and must not be changed.
func Builds() map[model.ProviderSource]model.ProviderBuild {
	return map[model.ProviderSource]model.ProviderBuild{
		model.HostProvider:      {Source: model.HostProvider, Schema: host.Schema()},
		model.TerraformProvider: {Source: model.TerraformProvider, Schema: terraform.Schema().Provider()},
	}
}

// Handler returns the handler of a built-in provider, or a NotFound error.
func Handler(source model.ProviderSource, workDir string, supervisor command.Supervisor, copies *files.Copies) (handler.Handler, error) {
	switch source {
	case model.HostProvider:
		return host.New(workDir, supervisor, copies), nil
	case model.TerraformProvider:
		return terraform, nil
	}
	return nil, errors.NotFoundf("built-in provider %q", source)
}
