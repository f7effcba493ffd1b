package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

func (p *testProvider) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return []func() ephemeral.EphemeralResource{func() ephemeral.EphemeralResource { return lease{p} }}
}

// lease is the ephemeral test_lease. It gives the value of the object of its name, if there is one, and a
// new token like that of a test_token. Its schema calls neither sensitive. It asks for a renewal every second.
type lease struct{ *testProvider }

func (lease) Metadata(_ context.Context, _ ephemeral.MetadataRequest, response *ephemeral.MetadataResponse) {
	response.TypeName = "test_lease"
}

func (lease) Schema(_ context.Context, _ ephemeral.SchemaRequest, response *ephemeral.SchemaResponse) {
	response.Schema.Attributes = map[string]schema.Attribute{
		"name":  schema.StringAttribute{Required: true},
		"value": schema.StringAttribute{Computed: true},
		"token": schema.StringAttribute{Computed: true},
	}
}

func (l lease) Open(ctx context.Context, request ephemeral.OpenRequest, response *ephemeral.OpenResponse) {
	name, said := text(ctx, request.Config, "name"), &response.Diagnostics
	if l.ledger.Has(name, record.FailReads) {
		failed(said, injected(record.FailReads))
		return
	}
	objects, err := l.ledger.Objects()
	if failed(said, err) || failed(said, l.authorize(name)) || failed(said, l.ledger.Note(record.Call{Op: record.Open, Name: name})) {
		return
	}
	for _, object := range objects {
		if object.Name == name {
			said.Append(response.Result.SetAttribute(ctx, path.Root("value"), object.Value)...)
		}
	}
	g, _ := l.newGrant("") // only a duration can be wrong
	said.Append(response.Result.SetAttribute(ctx, path.Root("token"), fmt.Sprintf(tokenFormat, g.generation, g.untilNanos)+rand.Text())...)
	said.Append(response.Private.SetKey(ctx, "name", []byte(strconv.Quote(name)))...)
	response.RenewAt = time.Now().Add(time.Second)
}

func (l lease) Renew(ctx context.Context, request ephemeral.RenewRequest, response *ephemeral.RenewResponse) {
	failed(&response.Diagnostics, l.noteOn(ctx, record.Renew, request.Private))
	response.RenewAt = time.Now().Add(time.Second)
}

func (l lease) Close(ctx context.Context, request ephemeral.CloseRequest, response *ephemeral.CloseResponse) {
	failed(&response.Diagnostics, l.noteOn(ctx, record.Close, request.Private))
}

// noteOn notes a call under the name that the client has passed back.
func (l lease) noteOn(ctx context.Context, op record.Op, private privateData) error {
	name, _ := private.GetKey(ctx, "name")
	return l.ledger.Note(record.Call{Op: op, Name: strings.Trim(string(name), `"`)})
}
