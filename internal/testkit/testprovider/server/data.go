package main

import (
	"context"
	"os/exec"
	"path/filepath"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

type objectData struct{ *testProvider }

func (objectData) Metadata(_ context.Context, _ datasource.MetadataRequest, response *datasource.MetadataResponse) {
	response.TypeName = "test_object"
}

func (objectData) Schema(_ context.Context, _ datasource.SchemaRequest, response *datasource.SchemaResponse) {
	response.Schema.Attributes = map[string]schema.Attribute{
		"name":  schema.StringAttribute{Required: true},
		"id":    schema.StringAttribute{Computed: true},
		"value": schema.StringAttribute{Computed: true},
	}
}

func (d objectData) Read(ctx context.Context, request datasource.ReadRequest, response *datasource.ReadResponse) {
	name := text(ctx, request.Config, "name")
	if failed(&response.Diagnostics, d.ledger.Note(record.Call{Op: record.ReadData, Name: name})) || failed(&response.Diagnostics, d.authorize(name)) {
		return
	}
	if d.ledger.Has(name, record.FailReads) {
		failed(&response.Diagnostics, injected(record.FailReads))
		return
	}
	if d.ledger.Has(name, record.RunProgram) {
		// As in the provider "external", a stop kills the program and not its children.
		if failed(&response.Diagnostics, exec.CommandContext(ctx, "sh", filepath.Join(string(d.ledger), "program")).Run()) {
			return
		}
	}
	objects, err := d.ledger.Objects()
	if failed(&response.Diagnostics, err) {
		return
	}
	for _, object := range objects {
		if object.Name == name {
			response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root("id"), object.ID)...)
			response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root("value"), object.Value)...)
			return
		}
	}
	response.Diagnostics.AddError("Not found", "No object is named "+name+".")
}
