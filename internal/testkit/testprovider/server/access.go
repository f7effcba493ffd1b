package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/datasource/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"

	"github.com/reeve/reeve/internal/testkit/testprovider/record"
)

// tokenFormat spells a grant in the token that a test_token gives. A random text follows.
const tokenFormat = "issued-%d-%d-"

// grant is the right to make calls, until a time and within one generation of tokens.
type grant struct{ generation, untilNanos int64 }

// newGrant returns one that lasts for a duration, or for ever if that is empty.
func (p *testProvider) newGrant(ttl string) (grant, error) {
	g := grant{p.ledger.TokenGeneration(), math.MaxInt64}
	if ttl == "" {
		return g, nil
	}
	lasts, err := time.ParseDuration(ttl)
	g.untilNanos = time.Now().Add(lasts).UnixNano()
	return g, err
}

// signIn returns the grant in the configured token, if a test_token gave that. Otherwise it
// makes one that is never renewed, as Vault's provider does.
func (p *testProvider) signIn(ttl string) (grant, error) {
	var g grant
	if _, err := fmt.Sscanf(p.token, tokenFormat, &g.generation, &g.untilNanos); err == nil {
		return g, nil
	}
	return p.newGrant(ttl)
}

// authorize returns why a call about the objects of a name is refused, or nil.
func (p *testProvider) authorize(name string) error {
	switch {
	case p.access.generation != p.ledger.TokenGeneration() || time.Now().UnixNano() > p.access.untilNanos:
		return errors.New("401: the token has expired")
	case p.ledger.Has(name, record.Deny) || p.ledger.Has(name, record.DenyAsGone):
		return errors.New("403: access is denied")
	}
	return nil
}

type tokenData struct{ *testProvider }

func (tokenData) Metadata(_ context.Context, _ datasource.MetadataRequest, response *datasource.MetadataResponse) {
	response.TypeName = "test_token"
}

func (tokenData) Schema(_ context.Context, _ datasource.SchemaRequest, response *datasource.SchemaResponse) {
	response.Schema.Attributes = map[string]schema.Attribute{
		"ttl":   schema.StringAttribute{Optional: true},
		"token": schema.StringAttribute{Computed: true, Sensitive: true},
	}
}

func (d tokenData) Read(ctx context.Context, request datasource.ReadRequest, response *datasource.ReadResponse) {
	g, err := d.newGrant(text(ctx, request.Config, "ttl"))
	if failed(&response.Diagnostics, err) || failed(&response.Diagnostics, d.ledger.Note(record.Call{Op: record.IssueToken})) {
		return
	}
	token := fmt.Sprintf(tokenFormat, g.generation, g.untilNanos) + rand.Text()
	response.Diagnostics.Append(response.State.SetAttribute(ctx, path.Root("token"), token)...)
}
