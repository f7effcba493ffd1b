package host

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/juju/errors"
)

// unit is what systemd says of one.
type unit struct {
	load, active, file string
	outdated           bool // its file has changed since systemd read it
}

var (
	// Neither an option, a path nor a pattern.
	unitName   = regexp.MustCompile(`^\w[\w:.@\\-]*$`)
	unitSuffix = regexp.MustCompile(`\.(service|socket|timer|path|mount|automount|swap|target|slice)$`)
)

func checkUnitName(name string) error {
	if len(name) > 247 || !unitName.MatchString(name) || strings.HasSuffix(strings.TrimSuffix(name, ".service"), "@") {
		return errors.New(`must name one systemd unit, such as "nginx", "getty@tty1" or "backup.timer"`)
	}
	return nil
}

func fullUnitName(name string) string {
	if name == "" || unitSuffix.MatchString(name) {
		return name
	}
	return name + ".service"
}

func (u unit) exists() bool { return u.load != "not-found" || u.running() }

// running counts a unit that is starting, but not one that waits to be restarted after a crash.
func (u unit) running() bool {
	return slices.Contains([]string{"active", "reloading", "refreshing", "activating"}, u.active)
}

// switchable is false for a unit that has no say in whether it starts at boot, such as a static one.
func (u unit) switchable() bool {
	return !slices.Contains([]string{"static", "alias", "generated", "transient", "indirect"}, u.file)
}

func (u unit) enabled() bool { return u.file == "enabled" }

func showUnits(ctx context.Context, names ...string) ([]unit, error) {
	words := []string{"systemctl", "show", "--property=LoadState,ActiveState,SubState,UnitFileState,NeedDaemonReload", "--"}
	printed, err := query(ctx, append(words, names...)...)
	if err != nil {
		return nil, err
	}
	var units []unit
	for block := range strings.SplitSeq(strings.TrimSpace(printed), "\n\n") {
		p := map[string]string{}
		for line := range strings.SplitSeq(block, "\n") {
			name, value, _ := strings.Cut(line, "=")
			p[name] = value
		}
		if strings.HasPrefix(p["SubState"], "auto-restart") {
			p["ActiveState"] = "restarting"
		}
		if p["LoadState"] != "" {
			units = append(units, unit{p["LoadState"], p["ActiveState"], p["UnitFileState"], p["NeedDaemonReload"] == "yes"})
		}
	}
	if len(units) != len(names) {
		return nil, errors.New("systemctl gave no answer; host_service needs a running systemd, and host_process does not")
	}
	return units, nil
}

func showUnit(ctx context.Context, name string) (unit, error) {
	units, err := showUnits(ctx, name)
	if err != nil {
		return unit{}, err
	}
	return units[0], nil
}
