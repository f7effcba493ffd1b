package main

import (
	"context"
	"crypto/rand"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

type objectResource struct{ *testProvider }

type privateData interface {
	GetKey(ctx context.Context, key string) ([]byte, diag.Diagnostics)
}

// callOn describes a call on an existing object.
func callOn(ctx context.Context, op record.Op, state tfsdk.State, private privateData, known *tfsdk.ResourceIdentity) record.Call {
	data, _ := private.GetKey(ctx, "id")
	call := record.Call{Op: op, Name: text(ctx, state, "name"), Private: strings.Trim(string(data), `"`)}
	if known != nil {
		call.Identity = text(ctx, known, "id")
	}
	return call
}

func objectOf(ctx context.Context, from attributes) record.Object {
	return record.Object{
		ID: text(ctx, from, "id"), Name: text(ctx, from, "name"), Zone: text(ctx, from, "zone"),
		Value: text(ctx, from, "value"), Secret: text(ctx, from, "secret"), Password: text(ctx, from, "password"),
	}
}

func (objectResource) ValidateConfig(ctx context.Context, request resource.ValidateConfigRequest, response *resource.ValidateConfigResponse) {
	if strings.Contains(text(ctx, request.Config, "zone"), " ") {
		response.Diagnostics.AddAttributeError(path.Root("zone"), "Invalid zone", "A zone has no spaces.")
	}
}

func (r objectResource) ModifyPlan(ctx context.Context, request resource.ModifyPlanRequest, response *resource.ModifyPlanResponse) {
	if request.Plan.Raw.IsNull() {
		return
	}
	r.planSurroundings(ctx, request, response)
	name := text(ctx, request.Plan, "name")
	switch {
	case failed(&response.Diagnostics, r.ledger.Note(record.Call{Op: record.Plan, Name: name})):
	case r.ledger.Has(name, record.FailPlans):
		failed(&response.Diagnostics, injected(record.FailPlans))
	case r.ledger.Has(name, record.BreakPlan):
		response.Diagnostics.Append(response.Plan.SetAttribute(ctx, path.Root("value"), "not configured")...)
	case r.ledger.Has(name, record.FixedPassword) && !request.State.Raw.IsNull():
		object, err := r.ledger.Get(text(ctx, request.State, "id"))
		if !failed(&response.Diagnostics, err) && object != nil && object.Password != text(ctx, request.Config, "password") {
			response.RequiresReplace.Append(path.Root("password"))
		}
	}
}

func (r objectResource) Create(ctx context.Context, request resource.CreateRequest, response *resource.CreateResponse) {
	object := objectOf(ctx, request.Config)
	object.ID, object.Revision = strings.ToLower(rand.Text()[:12]), 1
	if r.put(ctx, record.Call{Op: record.Create}, object, request.Plan, &response.State, &response.Diagnostics) {
		response.Diagnostics.Append(response.Private.SetKey(ctx, "id", []byte(strconv.Quote(object.ID)))...)
		response.Diagnostics.Append(response.Identity.Set(ctx, identity{object.ID})...)
	}
}

func (r objectResource) Update(ctx context.Context, request resource.UpdateRequest, response *resource.UpdateResponse) {
	// Only the plan is sure to heed ignore_changes, and only the configuration has what is write-only.
	object := objectOf(ctx, request.Plan)
	object.ID, object.Password = text(ctx, request.State, "id"), text(ctx, request.Config, "password")
	response.Diagnostics.Append(request.State.GetAttribute(ctx, path.Root("revision"), &object.Revision)...)
	object.Revision++
	call := callOn(ctx, record.Update, request.State, request.Private, request.Identity)
	r.put(ctx, call, object, request.Plan, &response.State, &response.Diagnostics)
	// A client that knows no identities passes none to be kept.
	response.Diagnostics.Append(response.Identity.Set(ctx, identity{object.ID})...)
}

// put stores an object and, if that was done, sets the state.
func (r objectResource) put(ctx context.Context, call record.Call, object record.Object, plan tfsdk.Plan, state *tfsdk.State, said *diag.Diagnostics) bool {
	said.Append(addSurroundings(ctx, plan, &object)...)
	if r.ledger.Has(object.Name, record.Normalize) {
		object.Value = strings.ToLower(object.Value)
	}
	if !r.change(ctx, call, object, said, func() error { return r.ledger.Apply(call.Op, object) }) {
		return false
	}
	if call.Op == record.Create && said.HasError() {
		failed(said, r.ledger.Apply(record.FailedCreate, object))
	}
	var err error
	state.Raw, err = tftypes.Transform(plan.Raw, func(at *tftypes.AttributePath, value tftypes.Value) (tftypes.Value, error) {
		switch {
		case value.IsKnown():
			return value, nil
		case value.Type().Is(tftypes.Number):
			return tftypes.NewValue(tftypes.Number, object.Revision), nil
		case at.LastStep().Equal(tftypes.AttributeName("key")):
			return tftypes.NewValue(tftypes.String, "key-"+rand.Text()), nil
		}
		return tftypes.NewValue(tftypes.String, object.ID), nil
	})
	if !failed(said, err) && r.ledger.Has(object.Name, record.BreakResult) {
		said.Append(state.SetAttribute(ctx, path.Root("value"), "not planned")...)
	}
	return true
}

func (r objectResource) Read(ctx context.Context, request resource.ReadRequest, response *resource.ReadResponse) {
	call := callOn(ctx, record.Read, request.State, request.Private, request.Identity)
	if failed(&response.Diagnostics, r.ledger.Note(call)) {
		return
	}
	if r.ledger.Has(call.Name, record.FailReads) {
		failed(&response.Diagnostics, injected(record.FailReads))
		return
	}
	hidden := r.ledger.Has(call.Name, record.Hide) || r.ledger.Has(call.Name, record.DenyAsGone)
	if !hidden && failed(&response.Diagnostics, r.authorize(call.Name)) {
		return
	}
	id := text(ctx, request.State, "id")
	object, err := r.ledger.Get(id)
	if failed(&response.Diagnostics, err) {
		return
	}
	response.Diagnostics.Append(response.Identity.Set(ctx, identity{id})...)
	if object == nil || hidden {
		response.State.RemoveResource(ctx)
		return
	}
	for name, value := range map[string]string{"zone": object.Zone, "value": object.Value, "secret": object.Secret, "content": object.Content} {
		if value != text(ctx, request.State, name) {
			response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root(name), value)...)
		}
	}
	response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root("default_tags"), tagsValue(object.DefaultTags))...)
	response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root("revision"), object.Revision)...)
}

// ImportState takes an object's id or, since a test cannot know that in advance, its name.
func (r objectResource) ImportState(ctx context.Context, request resource.ImportStateRequest, response *resource.ImportStateResponse) {
	objects, err := r.ledger.Objects()
	if failed(&response.Diagnostics, err) {
		return
	}
	found := record.Object{ID: request.ID, Name: request.ID} // which the read will not find
	for _, object := range objects {
		if object.ID == request.ID || object.Name == request.ID {
			found = object
		}
	}
	if failed(&response.Diagnostics, r.ledger.Note(record.Call{Op: record.Import, Name: found.Name})) ||
		failed(&response.Diagnostics, r.authorize(found.Name)) {
		return
	}
	response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root("id"), found.ID)...)
	response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root("name"), found.Name)...)
	response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root("size"), 1)...)
	response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root("key"), "key-of-"+found.ID)...)
	response.Diagnostics.Append(response.Private.SetKey(ctx, "id", []byte(strconv.Quote(found.ID)))...)
	response.Diagnostics.Append(response.Identity.Set(ctx, identity{found.ID})...)
}

func (r objectResource) Delete(ctx context.Context, request resource.DeleteRequest, response *resource.DeleteResponse) {
	object := objectOf(ctx, request.State)
	call := callOn(ctx, record.Delete, request.State, request.Private, request.Identity)
	r.change(ctx, call, object, &response.Diagnostics, func() error { return r.ledger.Apply(record.Delete, object) })
}
