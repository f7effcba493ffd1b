package main

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

func (objectResource) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = "test_object"
}

func (r objectResource) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	replaces := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	stable := []planmodifier.String{stringplanmodifier.UseStateForUnknown()}
	withID := func(name string, attribute schema.Attribute) map[string]schema.Attribute {
		return map[string]schema.Attribute{name: attribute, "id": schema.StringAttribute{Computed: true}}
	}
	response.Schema = schema.Schema{
		Version: 1,
		Attributes: map[string]schema.Attribute{
			"name":         schema.StringAttribute{Required: true, PlanModifiers: replaces},
			"zone":         schema.StringAttribute{Optional: true, PlanModifiers: replaces},
			"value":        schema.StringAttribute{Optional: true},
			"tags":         schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"secret":       schema.StringAttribute{Optional: true, Sensitive: true},
			"password":     schema.StringAttribute{Optional: true, WriteOnly: true},
			"kind":         schema.StringAttribute{Optional: true},
			"source":       schema.StringAttribute{Optional: true},
			"content":      schema.StringAttribute{Computed: true},
			"default_tags": schema.MapAttribute{Computed: true, ElementType: types.StringType},
			"id":           schema.StringAttribute{Computed: true, PlanModifiers: stable},
			"key":          schema.StringAttribute{Computed: true, Sensitive: true, PlanModifiers: stable},
			"revision":     schema.Int64Attribute{Computed: true},
			"size": schema.Int64Attribute{
				Optional: true, Computed: true, PlanModifiers: []planmodifier.Int64{int64planmodifier.UseStateForUnknown()},
			},
		},
		Blocks: map[string]schema.Block{
			"rule":  schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: withID("port", schema.Int64Attribute{Required: true})}},
			"label": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: withID("key", schema.StringAttribute{Required: true})}},
		},
	}
	if r.protocol == 6 {
		response.Schema.Attributes["mounts"] = schema.MapNestedAttribute{
			Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: withID("path", schema.StringAttribute{Required: true})},
		}
	}
}

func (objectResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, response *resource.IdentitySchemaResponse) {
	response.IdentitySchema = identityschema.Schema{
		Version:    1,
		Attributes: map[string]identityschema.Attribute{"id": identityschema.StringAttribute{RequiredForImport: true}},
	}
}

// UpgradeState reads version 0, which had only id, name, and text in place of value.
func (r objectResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return map[int64]resource.StateUpgrader{0: {
		StateUpgrader: func(ctx context.Context, request resource.UpgradeStateRequest, response *resource.UpgradeStateResponse) {
			var old struct{ ID, Name, Text string }
			if failed(&response.Diagnostics, json.Unmarshal(request.RawState.JSON, &old)) {
				return
			}
			response.State.Raw = tftypes.NewValue(response.State.Schema.Type().TerraformType(ctx), nil)
			for name, value := range map[string]string{"id": old.ID, "name": old.Name, "value": old.Text} {
				response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root(name), value)...)
			}
			failed(&response.Diagnostics, r.ledger.Note(record.Call{Op: record.Upgrade, Name: old.Name}))
		},
	}}
}

// MoveState takes over a null_resource whose triggers hold the id and name of an object.
func (objectResource) MoveState(context.Context) []resource.StateMover {
	return []resource.StateMover{{
		StateMover: func(ctx context.Context, request resource.MoveStateRequest, response *resource.MoveStateResponse) {
			if request.SourceProviderAddress != "registry.terraform.io/hashicorp/null" || request.SourceTypeName != "null_resource" {
				return
			}
			var old struct{ Triggers struct{ ID, Name string } }
			if failed(&response.Diagnostics, json.Unmarshal(request.SourceRawState.JSON, &old)) {
				return
			}
			for name, value := range map[string]string{"id": old.Triggers.ID, "name": old.Triggers.Name} {
				response.Diagnostics.Append(response.TargetState.SetAttribute(ctx, path.Root(name), value)...)
			}
			response.Diagnostics.Append(response.TargetIdentity.Set(ctx, identity{old.Triggers.ID})...)
		},
	}}
}

// UpgradeIdentity reads version 0, which had ref in place of id.
func (objectResource) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	return map[int64]resource.IdentityUpgrader{0: {
		IdentityUpgrader: func(ctx context.Context, request resource.UpgradeIdentityRequest, response *resource.UpgradeIdentityResponse) {
			var old struct{ Ref string }
			if !failed(&response.Diagnostics, json.Unmarshal(request.RawIdentity.JSON, &old)) {
				response.Diagnostics.Append(response.Identity.Set(ctx, identity{old.Ref})...)
			}
		},
	}}
}

type identity struct {
	ID string `tfsdk:"id"`
}
