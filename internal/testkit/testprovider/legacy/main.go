// Command legacy is the provider reeve/legacy. It is built on the legacy SDK, and
// uses the features with which that breaks the protocol's rules.
package main

import (
	"context"
	"crypto/rand"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

func main() {
	old := object()
	old.DeprecationMessage = "Use legacy_object."
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: func() *schema.Provider {
		return &schema.Provider{
			Schema:       map[string]*schema.Schema{"account": {Type: schema.TypeString, Required: true, DefaultFunc: defaultAccount}},
			ResourcesMap: map[string]*schema.Resource{"legacy_object": object(), "legacy_old": old, "legacy_table": table()},
		}
	}})
}

// defaultAccount stands for a default that comes from the environment. The SDK's schema
// calls the argument required only if there is none.
func defaultAccount() (any, error) {
	if os.Getenv("LEGACY_NO_ACCOUNT") != "" {
		return nil, nil
	}
	return "anyone", nil
}

func object() *schema.Resource {
	nothing := func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }
	return &schema.Resource{
		Schema: map[string]*schema.Schema{
			"name": {Type: schema.TypeString, Required: true, ForceNew: true},
			// The plan has a value where the configuration has none.
			"size": {Type: schema.TypeInt, Optional: true, Default: 7},
			// The plan has another value than the configuration.
			"region": {Type: schema.TypeString, Optional: true, ForceNew: true, StateFunc: func(v any) string {
				return strings.ToLower(v.(string))
			}},
			"tags": {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
			"rule": {Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
				"port": {Type: schema.TypeInt, Required: true},
				"note": {Type: schema.TypeString, Optional: true},
			}}},
			"zone": {Type: schema.TypeString, Optional: true, Deprecated: "Use region."},
			// These show a test what the process was given.
			"work_dir":    {Type: schema.TypeString, Computed: true},
			"environment": {Type: schema.TypeList, Computed: true, Elem: &schema.Schema{Type: schema.TypeString}},
		},
		CreateContext: func(_ context.Context, data *schema.ResourceData, _ any) diag.Diagnostics {
			data.SetId(rand.Text())
			dir, err := os.Getwd()
			if err == nil {
				err = data.Set("work_dir", dir)
			}
			if err == nil {
				err = data.Set("environment", settings())
			}
			return diag.FromErr(err)
		},
		Importer: &schema.ResourceImporter{StateContext: func(_ context.Context, data *schema.ResourceData, _ any) ([]*schema.ResourceData, error) {
			return []*schema.ResourceData{data}, data.Set("name", data.Id())
		}},
		ReadContext: nothing, UpdateContext: nothing, DeleteContext: nothing,
	}
}

// table has an attribute that may be written as blocks. Null leaves its routes as they are, and an empty
// list deletes them.
func table() *schema.Resource {
	hop := &schema.Resource{Schema: map[string]*schema.Schema{"via": {Type: schema.TypeString, Required: true}}}
	route := &schema.Resource{Schema: map[string]*schema.Schema{
		"to":  {Type: schema.TypeString, Required: true},
		"hop": {Type: schema.TypeSet, Optional: true, ConfigMode: schema.SchemaConfigModeAttr, Elem: hop},
	}}
	table := object()
	table.Schema["route"] = &schema.Schema{Type: schema.TypeList, Optional: true, Computed: true, ConfigMode: schema.SchemaConfigModeAttr, Elem: route}
	return table
}

// settings returns only the variables that tests ask about.
func settings() []string {
	var found []string
	for _, entry := range os.Environ() {
		if strings.HasPrefix(entry, "REEVE_") || strings.HasPrefix(entry, "TF_LOG") || strings.HasPrefix(entry, "LEGACY_") {
			found = append(found, entry)
		}
	}
	return found
}
