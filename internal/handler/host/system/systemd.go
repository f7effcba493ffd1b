package system

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/juju/errors"
	"golang.org/x/sys/unix"
)

// unit is what systemd reports of a unit.
type unit struct {
	name               string // its own, if it was asked for by an alias
	load, active, file string
	outdated           bool   // its file has changed since systemd read it
	invocation         string // is new with each start
	// started is when it was last started, by CLOCK_MONOTONIC. files are the unit file and its drop-ins.
	started time.Duration
	files   []string
	// oneshot says that a start runs it to its end, after which it is inactive again.
	oneshot bool
	// enabled says that `systemctl disable` has something to do, and disabled that `systemctl enable`
	// has. Neither holds for a static unit. Both may for one that stands for several others.
	enabled, disabled bool
}

var (
	// A name must not be taken for an option, a path or a pattern.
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

// running reports whether the unit runs or is starting. One that waits to be restarted after a crash does
// not count.
func (u unit) running() bool {
	return slices.Contains([]string{"active", "reloading", "refreshing", "activating"}, u.active)
}

// isStopped reports whether it does not run, and is not about to.
func (u unit) isStopped() bool { return u.active == "inactive" || u.active == "failed" }

// changedSinceStart reports whether it runs with other settings than its files have. systemd no longer says so
// once anybody has run daemon-reload, as every `systemctl enable` does.
func (u unit) changedSinceStart() bool {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now) // every system has that clock
	started := time.Now().Add(u.started - time.Duration(now.Nano()))
	return u.outdated || slices.ContainsFunc(u.files, func(path string) bool {
		var stat unix.Stat_t
		// What a generator writes is new after each daemon-reload.
		return !strings.HasPrefix(path, "/run/systemd/generator") && unix.Stat(path, &stat) == nil && stat.Ctim.Nano() > started.UnixNano()
	})
}

// hasFinished reports whether it is a oneshot that does not run, and did not fail the last time.
func (u unit) hasFinished() bool { return u.oneshot && u.active == "inactive" }

// noteFileState sets enabled or disabled from one answer of `systemctl is-enabled`.
func (u *unit) noteFileState(state string) {
	switch state {
	case "enabled":
		u.enabled = true
	case "static", "alias", "generated", "transient", "indirect":
	default:
		u.disabled = true
	}
}

// isEnabledElsewhere reports whether something other than the unit's own file decides if it starts at
// boot.
func (u unit) isEnabledElsewhere() bool { return u.file == "generated" || u.file == "indirect" }

// mayBeEnabledElsewhere allows for a SysV script that is newer than the last daemon-reload, and so has no unit yet.
func (u unit) mayBeEnabledElsewhere() bool { return u.isEnabledElsewhere() || u.load == "not-found" }

// askIfEnabled sets enabled and disabled from the links on disk, which `systemctl show` knows only as they
// were at the last daemon-reload. A unit that was generated from a SysV script is enabled by that script's
// links. An indirect one is enabled by enabling the units that its Also= lines name.
func (u *unit) askIfEnabled(ctx context.Context) error {
	names := []string{u.name}
	u.enabled, u.disabled = false, false
	if u.file == "indirect" {
		text, err := query(ctx, "systemctl", "cat", "--", u.name)
		if err != nil {
			return err
		}
		// A unit with no Also= is indirect only because a link gives it a second name.
		names = alsoEnabled(u.name, text)
		u.disabled = len(names) == 0
	}
	for _, name := range names {
		// It exits with 1 for a unit that is disabled, and with 1 or 4 for one that is missing.
		state, err := query(ctx, "systemctl", "is-enabled", "--", name)
		if err != nil && !exitedWith(err, 1) && !exitedWith(err, 4) {
			return err
		}
		state = strings.TrimSpace(state)
		if state != "" && state != "not-found" {
			u.noteFileState(state)
		}
	}
	return nil
}

var alsoLine = regexp.MustCompile(`(?m)^\s*Also\s*=(.*)$`)

// alsoEnabled returns the units that the Also= lines of a unit's text name.
func alsoEnabled(name, text string) (names []string) {
	stem := unitSuffix.ReplaceAllString(name, "")
	prefix, instance, _ := strings.Cut(stem, "@")
	specifiers := strings.NewReplacer("%n", name, "%N", stem, "%p", prefix, "%i", instance)
	for _, match := range alsoLine.FindAllStringSubmatch(text, -1) {
		names = append(names, strings.Fields(specifiers.Replace(match[1]))...)
	}
	return names
}

func showUnits(ctx context.Context, names ...string) ([]unit, error) {
	words := []string{"systemctl", "show", "--property=Id,LoadState,ActiveState,SubState,UnitFileState,NeedDaemonReload,Type,RemainAfterExit," +
		"InvocationID,InactiveExitTimestampMonotonic,FragmentPath,DropInPaths", "--"}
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
			started, _ := strconv.ParseInt(p["InactiveExitTimestampMonotonic"], 10, 64) // 0 is never
			u := unit{
				name: p["Id"], load: p["LoadState"], active: p["ActiveState"], file: p["UnitFileState"], outdated: p["NeedDaemonReload"] == "yes",
				oneshot: p["Type"] == "oneshot" && p["RemainAfterExit"] != "yes", invocation: p["InvocationID"],
				started: time.Duration(started) * time.Microsecond, files: append(splitList(p["DropInPaths"]), p["FragmentPath"]),
			}
			u.noteFileState(u.file)
			units = append(units, u)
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
	u := units[0]
	if u.file == "enabled" || u.file == "disabled" || u.mayBeEnabledElsewhere() {
		err = u.askIfEnabled(ctx)
	}
	return u, err
}

var listItem = regexp.MustCompile(`"(\\.|[^"\\])*"|\S+`)

// splitList splits a property that is a list. systemctl quotes an item that has a space or a backslash.
func splitList(text string) []string {
	items := listItem.FindAllString(text, -1)
	for i, item := range items {
		if plain, err := strconv.Unquote(item); err == nil {
			items[i] = plain
		}
	}
	return items
}
