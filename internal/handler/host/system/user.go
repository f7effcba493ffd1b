package system

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
)

// userKind is host_user. It never moves or removes a home.
type userKind struct{}

func (userKind) Describe() resource.Description {
	return resource.Description{
		Manages: "a local user", ImportID: "the name", Destroy: "removes it, but not its home",
		Attributes: []resource.Attribute{
			resource.Required("name", cty.String, "The login name."),
			resource.Observed("uid", cty.Number, "The user's id."),
			resource.Observed("gid", cty.Number, "The id of its primary group. "+
				"A new user without one gets the group of its own name, which is created if need be."),
			resource.Observed("home", cty.String, "An absolute path. A new user's home is created unless `system` is set. A home is never moved or removed."),
			resource.Observed("shell", cty.String, "An absolute path."),
			resource.Optional("groups", cty.Set(cty.String), "The names of all its other groups: it leaves any that is not listed."),
			resource.Optional("system", cty.Bool, "On create, takes an id from the system range. A later change does nothing."),
			resource.Present,
		},
	}
}

func (userKind) Check(c *resource.Checker) {
	c.Value("uid", checkAccountID)
	c.Value("gid", checkAccountID)
	c.Text("home", checkPasswdPath)
	c.Text("shell", checkPasswdPath)
	if groups := c.Config.GetAttr("groups"); handler.Present(groups) {
		for _, group := range groups.Elements() {
			if group.IsKnown() && (group.IsNull() || checkAccountName(group.AsString()) != nil) {
				c.Refuse("groups", "must hold the names of groups")
				break
			}
		}
	}
}

func checkPasswdPath(path string) error {
	if !filepath.IsAbs(path) || strings.ContainsAny(path, ":\n\x00") {
		return errors.New("must be an absolute path, without ':' or a line break")
	}
	return nil
}

func (u localUser) attributes(groups []localGroup) map[string]cty.Value {
	var names []cty.Value
	for _, group := range groups {
		if slices.Contains(group.members, u.name) {
			names = append(names, cty.StringVal(group.name))
		}
	}
	member := cty.SetValEmpty(cty.String)
	if len(names) > 0 {
		member = cty.SetVal(names)
	}
	return map[string]cty.Value{
		"uid": cty.NumberIntVal(u.uid), "gid": cty.NumberIntVal(u.gid),
		"home": resource.HostString(u.home), "shell": resource.HostString(u.shell), "groups": member,
	}
}

func (userKind) Observe(_ context.Context, declared cty.Value) (seen resource.Observation, err error) {
	users, err := localUsers()
	if err != nil {
		return seen, err
	}
	groups, err := localGroups()
	name := resource.Text(declared, "name")
	_, seen.Shared = findGroup(groups, name)
	if i := slices.IndexFunc(users, func(u localUser) bool { return u.name == name }); i >= 0 {
		seen.Exists, seen.Actual = true, users[i].attributes(groups)
	}
	return seen, err
}

func (userKind) Converge(ctx context.Context, log *handler.Log, declared cty.Value, seen resource.Observation) error {
	name, words, home := resource.Text(declared, "name"), []string{"useradd"}, "--home-dir"
	if seen.Exists {
		words[0], home = "usermod", "--home"
	}
	for _, pair := range [][2]string{{"uid", "--uid"}, {"gid", "--gid"}, {"home", home}, {"shell", "--shell"}} {
		if seen.Differs(declared, pair[0]) {
			words = append(words, option(pair[1], declared.GetAttr(pair[0])))
		}
	}
	if seen.Differs(declared, "groups") {
		words = append(words, "--groups="+strings.ReplaceAll(resource.StringsAt(declared.GetAttr("groups"), nil), "\n", ","))
	}
	switch {
	case seen.Exists && len(words) == 1:
		return nil
	case seen.Exists:
		return changeAccounts(ctx, log, append(words, "--", name)...)
	case !declared.GetAttr("gid").IsNull():
	case seen.Shared:
		words = append(words, "--gid="+name)
	default:
		words = append(words, "--user-group")
	}
	if resource.IsTrue(declared, "system") {
		words = append(words, "--system")
	} else {
		words = append(words, "--create-home")
	}
	return changeAccounts(ctx, log, append(words, "--", name)...)
}

// Remove restores a group of the user's name if that existed before the user. userdel removes it along
// with the user, and has no option against that.
func (k userKind) Remove(ctx context.Context, log *handler.Log, declared cty.Value, from resource.Origin) error {
	name := resource.Text(declared, "name")
	seen, err := k.Observe(ctx, declared)
	if err != nil || !seen.Exists {
		return err
	}
	if seen.Actual["uid"].RawEquals(cty.Zero) {
		return errors.Errorf("%s has uid 0, and Reeve does not remove a superuser", name)
	}
	if err := changeAccounts(ctx, log, "userdel", "--", name); err != nil || !from.Shared || !seen.Shared {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	if after, err := k.Observe(ctx, declared); err != nil || after.Shared {
		return err
	}
	return changeAccounts(ctx, log, "groupadd", option("--gid", seen.Actual["gid"]), "--", name)
}
