// Command server is the provider reeve/test, which package testprovider describes.
package main

import (
	"context"
	"log"
	"os"
	"strings"
	"syscall"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

func main() {
	// The ledger stands for a cloud, so a limit that a test puts on the agent's writes is not for it.
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit) == nil {
		limit.Cur = limit.Max
		_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit) // up to the hard limit it cannot fail
	}
	server := &testProvider{protocol: 6}
	if strings.HasSuffix(os.Args[0], "_x5") {
		server.protocol = 5
	}
	options := providerserver.ServeOpts{Address: "registry.opentofu.org/reeve/test", ProtocolVersion: server.protocol}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return server }, options); err != nil {
		log.Fatal(err)
	}
}

type testProvider struct {
	protocol int
	// These are set by Configure, which comes before every call that reads them.
	ledger      record.Folder
	token       string
	access      grant
	defaultTags types.Map
	kinds       []record.Object // the objects that there were at Configure
}

func (*testProvider) Metadata(_ context.Context, _ provider.MetadataRequest, response *provider.MetadataResponse) {
	response.TypeName = "test"
}

func (*testProvider) Schema(_ context.Context, _ provider.SchemaRequest, response *provider.SchemaResponse) {
	response.Schema.Attributes = map[string]schema.Attribute{
		"ledger":       schema.StringAttribute{Required: true},
		"token":        schema.StringAttribute{Optional: true, Sensitive: true},
		"token_ttl":    schema.StringAttribute{Optional: true},
		"default_tags": schema.MapAttribute{Optional: true, ElementType: types.StringType},
	}
}

func (p *testProvider) Configure(ctx context.Context, request provider.ConfigureRequest, response *provider.ConfigureResponse) {
	p.ledger, p.token = record.Folder(text(ctx, request.Config, "ledger")), text(ctx, request.Config, "token")
	if strings.HasPrefix(p.token, "refused") {
		response.Diagnostics.AddAttributeError(path.Root("token"), "Bad token", "The token "+p.token+" is not valid.")
	}
	failed(&response.Diagnostics, p.ledger.Note(record.Call{Op: record.Configure}))
	failed(&response.Diagnostics, p.hang(ctx, record.All, record.HangConfigure))
	if p.ledger.Has(record.All, record.FailConfigure) {
		failed(&response.Diagnostics, injected(record.FailConfigure))
	}
	response.Diagnostics.Append(request.Config.GetAttribute(ctx, path.Root("default_tags"), &p.defaultTags)...)
	var err error
	p.access, err = p.signIn(text(ctx, request.Config, "token_ttl"))
	failed(&response.Diagnostics, err)
	p.kinds, err = p.ledger.Objects()
	failed(&response.Diagnostics, err)
}

func (p *testProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return objectResource{p} }}
}

func (p *testProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{
		func() datasource.DataSource { return objectData{p} },
		func() datasource.DataSource { return tokenData{p} },
	}
}

// attributes is a configuration, a plan, a state or an identity.
type attributes interface {
	GetAttribute(ctx context.Context, path path.Path, target any) diag.Diagnostics
}

// text returns a string attribute, or "" if it is null or unknown.
func text(ctx context.Context, from attributes, name string) string {
	var value types.String
	from.GetAttribute(ctx, path.Root(name), &value)
	return value.ValueString()
}

func failed(diagnostics *diag.Diagnostics, err error) bool {
	if err != nil {
		diagnostics.AddError("Test provider", err.Error())
	}
	return err != nil
}
