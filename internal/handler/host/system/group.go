package system

import (
	"context"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
)

// groupKind is host_group. It does not manage members: host_user does.
type groupKind struct{}

func (groupKind) Describe() resource.Description {
	return resource.Description{
		Manages: "a local group", ImportID: "the name", Destroy: "removes it",
		Attributes: []resource.Attribute{
			resource.Required("name", cty.String, "The group's name."),
			resource.Observed("gid", cty.Number, "The group's id."),
			resource.Optional("system", cty.Bool, "On create, takes an id from the system range. A later change does nothing."),
			resource.Present,
		},
	}
}

func (groupKind) Check(c *resource.Checker) { c.Value("gid", checkAccountID) }

func (g localGroup) attributes() map[string]cty.Value {
	return map[string]cty.Value{"gid": cty.NumberIntVal(g.gid)}
}

func (groupKind) Observe(_ context.Context, declared cty.Value) (resource.Observation, error) {
	groups, err := localGroups()
	if group, ok := findGroup(groups, resource.Text(declared, "name")); ok {
		return resource.Observation{Exists: true, Actual: group.attributes()}, nil
	}
	return resource.Observation{}, err
}

func (groupKind) Converge(ctx context.Context, log *handler.Log, declared cty.Value, seen resource.Observation) error {
	words := []string{"groupmod"}
	if !seen.Exists {
		words[0] = "groupadd"
	}
	if seen.Differs(declared, "gid") {
		words = append(words, option("--gid", declared.GetAttr("gid")))
	} else if seen.Exists {
		return nil
	}
	if !seen.Exists && resource.IsTrue(declared, "system") {
		words = append(words, "--system")
	}
	return changeAccounts(ctx, log, append(words, "--", resource.Text(declared, "name"))...)
}

// exitNoGroup is groupdel's exit code for a group that does not exist. That is common, since userdel
// removes the group with the user's name.
const exitNoGroup = 6

func (groupKind) Remove(ctx context.Context, log *handler.Log, declared cty.Value, _ resource.Origin) error {
	err := changeAccounts(ctx, log, "groupdel", "--", resource.Text(declared, "name"))
	if exitedWith(err, exitNoGroup) {
		return nil
	}
	return err
}
