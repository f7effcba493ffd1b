package host

import (
	"context"
	stderrors "errors"
	"maps"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Discover lists this host's packages, services, users and groups, in the order of their
// ids. A host without a package manager or systemd has none of those. If one sort cannot
// be listed, the others are returned together with the error.
func Discover(ctx context.Context) ([]model.Discovery, error) {
	found := findings{}
	err := stderrors.Join(
		errors.Annotate(found.addPackages(ctx), "listing packages"),
		errors.Annotate(found.addServices(ctx), "listing services"),
		errors.Annotate(found.addAccounts(), "listing users and groups"),
	)
	return slices.SortedFunc(maps.Values(found), func(a, b model.Discovery) int { return strings.Compare(a.ID, b.ID) }), err
}

// findings is by id.
type findings map[string]model.Discovery

// add passes over a thing that no resource could name, and leaves out arguments that none could have.
func (f findings) add(typeName, name string, arguments map[string]cty.Value) error {
	t, err := catalog().Resource(typeName)
	if err != nil {
		return err
	}
	arguments["name"] = foreignString(name)
	value, err := codec.Encode(cty.ObjectVal(arguments))
	if err != nil {
		return err
	}
	config, err := t.Decode(value)
	if err != nil {
		return err
	}
	if problems := t.Schema.Rules.Check(config); len(problems) > 0 {
		if _, given := arguments[problems[0].Attribute]; !given || problems[0].Attribute == "name" {
			return nil
		}
		delete(arguments, problems[0].Attribute)
		return f.add(typeName, name, arguments)
	}
	// Of two lines for one account, the first counts.
	if id := t.Schema.Rules.Owns(config); f[id].ID == "" {
		f[id] = model.Discovery{ID: id, Type: typeName, ImportID: name, Arguments: value}
	}
	return nil
}

// addPackages gives no versions: a pinned one would have every security update undone as drift.
func (f findings) addPackages(ctx context.Context) error {
	system, err := findPackageSystem()
	if errors.Is(err, errors.NotSupported) {
		return nil
	}
	packages, err := system.installed(ctx, "")
	for _, p := range packages {
		if p.unfinished {
			continue
		}
		if err := f.add(packageType, p.name, map[string]cty.Value{}); err != nil {
			return err
		}
	}
	return err
}

// addServices lists those that can be enabled or disabled. The rest run only at another unit's request.
func (f findings) addServices(ctx context.Context) error {
	if !hasTool("systemctl") {
		return nil
	}
	if state, _ := query(ctx, "systemctl", "is-system-running"); slices.Contains([]string{"offline", "unknown", ""}, strings.TrimSpace(state)) {
		return ctx.Err()
	}
	printed, err := query(ctx, "systemctl", "list-unit-files", "--type=service", "--no-legend", "--no-pager", "--full")
	var names []string
	for line := range strings.Lines(printed) {
		if fields := strings.Fields(line); len(fields) > 1 && (fields[1] == "enabled" || fields[1] == "disabled") && checkUnitName(fields[0]) == nil {
			names = append(names, fields[0])
		}
	}
	if err != nil || len(names) == 0 {
		return err
	}
	units, err := showUnits(ctx, names...)
	for i, u := range units {
		arguments := map[string]cty.Value{"running": cty.BoolVal(u.running()), "enabled": cty.BoolVal(u.enabled)}
		name := strings.TrimSuffix(names[i], ".service")
		if fullUnitName(name) != names[i] {
			name = names[i]
		}
		if err := f.add(serviceType, name, arguments); err != nil {
			return err
		}
	}
	return err
}

func (f findings) addAccounts() error {
	groups, err := localGroups()
	if err != nil {
		return err
	}
	for _, group := range groups {
		if err := f.add(groupType, group.name, group.attributes()); err != nil {
			return err
		}
	}
	users, err := localUsers()
	for _, user := range users {
		if err := f.add(userType, user.name, user.attributes(groups)); err != nil {
			return err
		}
	}
	return err
}
