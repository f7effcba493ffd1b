package render

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
	"github.com/reeve/reeve/internal/model"
)

// Discoveries is a table of what agents found.
func Discoveries(discoveries []*adminv1.Discovery) string {
	return table("AGENT ID TYPE SEEN MANAGED_BY", discoveries, func(d *adminv1.Discovery) []string {
		return []string{d.GetAgent(), d.GetId(), d.GetType(), localTime(d.GetSeen()), d.GetManagedBy()}
	})
}

// DiscoveryDetails shows each discovery with its arguments.
func DiscoveryDetails(discoveries []*adminv1.Discovery) string {
	parts := make([]string, len(discoveries))
	for i, d := range discoveries {
		parts[i] = columns([][]string{
			{"ID:", d.GetId()}, {"Agent:", d.GetAgent()}, {"Type:", d.GetType()}, {"Seen:", localTime(d.GetSeen())},
			{"Managed by:", cmp.Or(d.GetManagedBy(), "nothing")}, {"Arguments:", d.GetArgumentsJson()},
		})
	}
	return strings.Join(parts, "\n")
}

var (
	// These names end up in a configuration and come from an agent, which is not trusted. So they must be
	// plain words.
	hostType     = regexp.MustCompile(`^host_(group|package|service|user)$`)
	argumentName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	notInName    = regexp.MustCompile(`[^A-Za-z0-9_]+`)
)

// Adoption writes an import block and a resource block for each discovery that nothing
// manages. Their names differ from each other, and from those of the resources in use.
func Adoption(discoveries []*adminv1.Discovery, inUse []*adminv1.Resource) (string, error) {
	taken := map[string]bool{}
	for _, resource := range inUse {
		block, _, _ := strings.Cut(resource.GetAddress(), "[")
		taken[block] = true
	}
	file := hclwrite.NewEmptyFile()
	for _, d := range discoveries {
		if d.GetManagedBy() != "" {
			continue
		}
		stem := blockName(d)
		name := stem
		for n := 2; taken[d.GetType()+"."+name]; n++ {
			name = fmt.Sprintf("%s_%d", stem, n)
		}
		taken[d.GetType()+"."+name] = true
		if err := adopt(file.Body(), d, name); err != nil {
			return "", errors.Annotatef(err, "%q on agent %s", d.GetId(), d.GetAgent())
		}
	}
	return strings.TrimPrefix(string(file.Bytes()), "\n"), nil
}

func blockName(d *adminv1.Discovery) string {
	name := d.GetImportId()
	if d.GetAgent() != model.DefaultAgent {
		name = d.GetAgent() + "_" + name
	}
	name = notInName.ReplaceAllString(name, "_")
	if name == "" || '0' <= name[0] && name[0] <= '9' {
		name = "_" + name
	}
	return name
}

func adopt(file *hclwrite.Body, d *adminv1.Discovery, name string) error {
	var arguments ctyjson.SimpleJSONValue
	if err := json.Unmarshal([]byte(d.GetArgumentsJson()), &arguments); err != nil || !arguments.Type().IsObjectType() {
		return errors.New("its arguments are not an object")
	}
	if !hostType.MatchString(d.GetType()) {
		return errors.Errorf("%q is no type that agents discover", d.GetType())
	}
	file.AppendNewline()
	block := file.AppendNewBlock("import", nil).Body()
	block.SetAttributeTraversal("to", hcl.Traversal{hcl.TraverseRoot{Name: d.GetType()}, hcl.TraverseAttr{Name: name}})
	block.SetAttributeValue("id", cty.StringVal(d.GetImportId()))

	file.AppendNewline()
	block = file.AppendNewBlock("resource", []string{d.GetType(), name}).Body()
	for key, value := range arguments.Elements() {
		if !argumentName.MatchString(key.AsString()) {
			return errors.Errorf("%q cannot name an argument", key.AsString())
		}
		if !value.IsNull() {
			block.SetAttributeValue(key.AsString(), value)
		}
	}
	if d.GetAgent() != model.DefaultAgent {
		block.AppendNewBlock("reeve", nil).Body().SetAttributeValue("agent", cty.StringVal(d.GetAgent()))
	}
	return nil
}
