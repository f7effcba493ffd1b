package system

import (
	"context"
	stderrors "errors"
	"maps"
	"slices"
	"strings"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
	"github.com/reeve/reeve/internal/model"
	"github.com/reeve/reeve/internal/model/codec"
)

// Discover lists this host's packages, services, users and groups, in the order of their
// ids. A host without a package manager or systemd has none of those. If one sort cannot
// be listed, the others are returned together with the error.
func Discover(ctx context.Context) ([]model.Discovery, error) {
	found := discoveries{}
	err := stderrors.Join(
		errors.Annotate(found.addPackages(ctx), "listing packages"),
		errors.Annotate(found.addServices(ctx), "listing services"),
		errors.Annotate(found.addAccounts(), "listing users and groups"),
	)
	return slices.SortedFunc(maps.Values(found), func(a, b model.Discovery) int { return strings.Compare(a.ID, b.ID) }), err
}

// discoveries holds what was found, by id.
type discoveries map[string]model.Discovery

// add records a thing. It skips one whose name no resource could have, and leaves out any other argument
// that the type would refuse.
func (d discoveries) add(typeName, name string, arguments map[string]cty.Value) {
	t := Types("")[typeName]
	arguments["name"] = resource.HostString(name)
	config := handler.With(handler.EmptyBlock(t.Describe().Block()), arguments)
	for _, problem := range t.Check(config) {
		if _, given := arguments[problem.Attribute]; !given || problem.Attribute == "name" {
			return
		}
		delete(arguments, problem.Attribute)
	}
	// If /etc/passwd has two lines for one account, the first counts.
	if id := t.Owns(config); d[id].ID == "" {
		value, _ := codec.Encode(cty.ObjectVal(arguments)) // known values without marks always encode
		d[id] = model.Discovery{ID: id, Type: typeName, ImportID: name, Arguments: value}
	}
}

// addPackages leaves out the versions. With a pinned version, every security update would be undone as
// drift.
func (d discoveries) addPackages(ctx context.Context) error {
	system, err := findPackageSystem()
	if errors.Is(err, errors.NotSupported) {
		return nil
	}
	packages, err := system.installed(ctx, "")
	for _, p := range packages {
		if !p.unfinished {
			d.add(packageType, p.name, map[string]cty.Value{})
		}
	}
	return err
}

// addServices lists the services that can be enabled or disabled. The others run only when another unit
// asks for them.
func (d discoveries) addServices(ctx context.Context) error {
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
		d.add(serviceType, name, arguments)
	}
	return err
}

func (d discoveries) addAccounts() error {
	groups, err := localGroups()
	if err != nil {
		return err
	}
	for _, group := range groups {
		d.add(groupType, group.name, group.attributes())
	}
	users, err := localUsers()
	for _, user := range users {
		d.add(userType, user.name, user.attributes(groups))
	}
	return err
}
