package host

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
)

// userKind is host_user. It never moves or removes a home.
type userKind struct{}

func (userKind) describe() description {
	return description{
		manages: "a local user", importID: "the name", destroy: "removes it, but not its home",
		attributes: []attribute{
			{"name", cty.String, required, "The login name."},
			{"uid", cty.Number, observed, "The user's id."},
			{"gid", cty.Number, observed, "The id of its primary group. " +
				"A new user without one gets the group of its own name, which is created if need be."},
			{"home", cty.String, observed, "An absolute path. A new user's home is created unless `system` is set. A home is never moved or removed."},
			{"shell", cty.String, observed, "An absolute path."},
			{"groups", cty.Set(cty.String), optional, "The names of all its other groups: it leaves any that is not listed."},
			{"system", cty.Bool, optional, "On create, takes an id from the system range. A later change does nothing."},
			presentArgument,
		},
	}
}

func (userKind) naming() naming { return naming{"name", "user", checkAccountName} }

func (userKind) check(c *checker) {
	c.accountID("uid")
	c.accountID("gid")
	c.text("home", checkPasswdPath)
	c.text("shell", checkPasswdPath)
	if groups := c.config.GetAttr("groups"); handler.Present(groups) {
		for _, group := range groups.Elements() {
			if group.IsKnown() && (group.IsNull() || checkAccountName(group.AsString()) != nil) {
				c.refuse("groups", "must hold the names of groups")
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
		"home": foreignString(u.home), "shell": foreignString(u.shell), "groups": member,
	}
}

func (userKind) look(_ context.Context, declared cty.Value) (seen sighting, err error) {
	users, err := localUsers()
	if err != nil {
		return seen, err
	}
	groups, err := localGroups()
	name := text(declared, "name")
	_, seen.shared = findGroup(groups, name)
	if i := slices.IndexFunc(users, func(u localUser) bool { return u.name == name }); i >= 0 {
		seen.exists, seen.actual = true, users[i].attributes(groups)
	}
	return seen, err
}

func (userKind) converge(ctx context.Context, log *handler.Log, declared cty.Value, seen sighting) error {
	name, words, home := text(declared, "name"), []string{"useradd"}, "--home-dir"
	if seen.exists {
		words[0], home = "usermod", "--home"
	}
	for _, pair := range [][2]string{{"uid", "--uid"}, {"gid", "--gid"}, {"home", home}, {"shell", "--shell"}} {
		if seen.differs(declared, pair[0]) {
			words = append(words, option(pair[1], declared.GetAttr(pair[0])))
		}
	}
	if seen.differs(declared, "groups") {
		words = append(words, "--groups="+strings.ReplaceAll(stringsAt(declared.GetAttr("groups"), nil), "\n", ","))
	}
	switch {
	case seen.exists && len(words) == 1:
		return nil
	case seen.exists:
		return changeAccounts(ctx, log, append(words, "--", name)...)
	case !declared.GetAttr("gid").IsNull():
	case seen.shared:
		words = append(words, "--gid="+name)
	default:
		words = append(words, "--user-group")
	}
	if isTrue(declared, "system") {
		words = append(words, "--system")
	} else {
		words = append(words, "--create-home")
	}
	return changeAccounts(ctx, log, append(words, "--", name)...)
}

// remove puts back a group that was there first: userdel takes a user's namesake along,
// and has no option against that.
func (k userKind) remove(ctx context.Context, log *handler.Log, declared cty.Value, from origin) error {
	name := text(declared, "name")
	seen, err := k.look(ctx, declared)
	if err != nil || !seen.exists {
		return err
	}
	if seen.actual["uid"].RawEquals(cty.Zero) {
		return errors.Errorf("%s has uid 0, and Reeve does not remove a superuser", name)
	}
	if err := changeAccounts(ctx, log, "userdel", "--", name); err != nil || !from.Shared || !seen.shared {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	if after, err := k.look(ctx, declared); err != nil || after.shared {
		return err
	}
	return changeAccounts(ctx, log, "groupadd", option("--gid", seen.actual["gid"]), "--", name)
}
