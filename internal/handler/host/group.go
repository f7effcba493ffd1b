package host

import (
	"context"

	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
)

// groupKind is host_group. Members are a matter for host_user.
type groupKind struct{}

func (groupKind) describe() description {
	return description{
		manages: "a local group", importID: "the name", destroy: "removes it",
		attributes: []attribute{
			{"name", cty.String, required, "The group's name."},
			{"gid", cty.Number, observed, "The group's id."},
			{"system", cty.Bool, optional, "On create, takes an id from the system range. A later change does nothing."},
			presentArgument,
		},
	}
}

func (groupKind) naming() naming   { return naming{"name", "group", checkAccountName} }
func (groupKind) check(c *checker) { c.accountID("gid") }

func (g localGroup) attributes() map[string]cty.Value {
	return map[string]cty.Value{"gid": cty.NumberIntVal(g.gid)}
}

func (groupKind) look(_ context.Context, declared cty.Value) (sighting, error) {
	groups, err := localGroups()
	if group, ok := findGroup(groups, text(declared, "name")); ok {
		return sighting{exists: true, actual: group.attributes()}, nil
	}
	return sighting{}, err
}

func (groupKind) converge(ctx context.Context, log *handler.Log, declared cty.Value, seen sighting) error {
	words := []string{"groupmod"}
	if seen.differs(declared, "gid") {
		words = append(words, option("--gid", declared.GetAttr("gid")))
	} else if seen.exists {
		return nil
	}
	if !seen.exists {
		if words[0] = "groupadd"; isTrue(declared, "system") {
			words = append(words, "--system")
		}
	}
	return changeAccounts(ctx, log, append(words, "--", text(declared, "name"))...)
}

// exitNoGroup is how groupdel says that the group is gone, as it is after its namesake user.
const exitNoGroup = 6

func (groupKind) remove(ctx context.Context, log *handler.Log, declared cty.Value, _ origin) error {
	err := changeAccounts(ctx, log, "groupdel", "--", text(declared, "name"))
	if exitedWith(err, exitNoGroup) {
		return nil
	}
	return err
}
