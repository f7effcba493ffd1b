package main

import (
	"context"
	"net/url"
	"os"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

// planSurroundings adds to a plan what comes from outside the resource's arguments: the
// provider's cache and defaults, and a file.
func (r objectResource) planSurroundings(ctx context.Context, request resource.ModifyPlanRequest, response *resource.ModifyPlanResponse) {
	said := &response.Diagnostics
	kind := text(ctx, request.Plan, "kind")
	if kind != "" && !slices.ContainsFunc(r.kinds, func(object record.Object) bool { return object.Name == kind }) {
		said.AddError("Unknown kind", "No matches for kind "+kind+".")
	}

	var source, content types.String
	said.Append(request.Plan.GetAttribute(ctx, path.Root("source"), &source)...)
	if source.IsUnknown() {
		content = types.StringUnknown()
	} else if !source.IsNull() {
		data, err := os.ReadFile(source.ValueString())
		failed(said, err)
		content = types.StringValue(string(data))
	}
	tags := tagsValue(tagsText(r.defaultTags))
	said.Append(response.Plan.SetAttribute(ctx, path.Root("content"), content)...)
	said.Append(response.Plan.SetAttribute(ctx, path.Root("default_tags"), tags)...)
	if !response.Plan.Raw.Equal(request.State.Raw) && request.Plan.Raw.Equal(request.State.Raw) {
		// Only these differ, so the framework has not seen that there will be an update.
		said.Append(response.Plan.SetAttribute(ctx, path.Root("revision"), types.Int64Unknown())...)
	}
}

// addSurroundings gives an object what planSurroundings has planned.
func addSurroundings(ctx context.Context, plan attributes, object *record.Object) diag.Diagnostics {
	var tags types.Map
	said := plan.GetAttribute(ctx, path.Root("default_tags"), &tags)
	object.Content, object.DefaultTags = text(ctx, plan, "content"), tagsText(tags)
	return said
}

func tagsText(tags types.Map) string {
	query := url.Values{}
	for key, value := range tags.Elements() {
		query.Set(key, value.(types.String).ValueString())
	}
	return query.Encode()
}

// tagsValue is null if there are none.
func tagsValue(text string) types.Map {
	query, _ := url.ParseQuery(text) // a test that writes one badly finds tags missing
	if len(query) == 0 {
		return types.MapNull(types.StringType)
	}
	tags := map[string]attr.Value{}
	for key := range query {
		tags[key] = types.StringValue(query.Get(key))
	}
	return types.MapValueMust(types.StringType, tags)
}
