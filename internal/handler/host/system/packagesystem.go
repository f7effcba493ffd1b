package system

import (
	"context"
	"regexp"
	"strings"

	"github.com/juju/errors"
)

// packageSystem says how to use one package manager. No command here removes a
// package other than the one that it names.
type packageSystem struct {
	// install and remove take the package as one more word.
	install, remove []string
	reinstall       string // the option of install for a partial package
	pin             string // between a name and a version
	keepsPin        bool   // it holds a package at that version until it is installed without one
	list            func(ctx context.Context, name string) ([]installedPackage, error)
	locked          []string // what it says when another program has its lock
	remedies        []remedy
}

// remedy is a command that may cure a failure.
type remedy struct{ symptoms, words []string }

type installedPackage struct {
	name     string
	versions []string // the ways to spell its version, the usual one first
	// unfinished says that its install or removal stopped half way.
	unfinished bool
	// partial says that some of its files may be missing too, so that it must be unpacked again.
	partial bool
}

var packageSystems = []*packageSystem{{
	install: []string{
		"apt-get", "install", "--yes", "--quiet", "--no-remove", "--allow-downgrades", "-o", "APT::Cmd::Pattern-Only=true",
		"-o", "Dpkg::Use-Pty=0", "-o", "Dpkg::Options::=--force-confdef", "-o", "Dpkg::Options::=--force-confold", "--",
	},
	remove:    []string{"dpkg", "--remove", "--force-remove-reinstreq", "--"},
	reinstall: "--reinstall",
	pin:       "=",
	list:      listDpkg,
	locked:    []string{"Could not get lock", "locked by another process"},
	remedies: []remedy{
		{[]string{"dpkg was interrupted"}, []string{"dpkg", "--force-confdef", "--force-confold", "--configure", "--pending"}},
		{
			[]string{"Unable to locate package", "was not found", "no installation candidate", "Failed to fetch"},
			[]string{"apt-get", "update", "--quiet"},
		},
	},
}, {
	install: []string{"dnf", "install", "--assumeyes"},
	remove:  []string{"rpm", "--erase", "--"},
	pin:     "-",
	list:    listRPM,
	locked:  []string{"Failed to obtain rpm transaction lock", "(Resource temporarily unavailable)"},
	remedies: []remedy{{
		[]string{"Unable to find a match", "No match for argument", "Error downloading packages", "Failed to download packages"},
		[]string{"dnf", "clean", "expire-cache"},
	}},
}, {
	install:  []string{"apk", "add", "--no-progress", "--"},
	remove:   []string{"apk", "del", "--no-progress", "--"},
	pin:      "=",
	keepsPin: true,
	list:     listAPK,
	locked:   []string{"Unable to lock database: temporary error", "Unable to lock database: Resource temporarily unavailable"},
	remedies: []remedy{{[]string{"unable to select packages"}, []string{"apk", "update", "--no-progress"}}},
}}

func findPackageSystem() (*packageSystem, error) {
	for _, system := range packageSystems {
		if hasTool(system.install[0]) {
			return system, nil
		}
	}
	return nil, errors.NewNotSupported(nil, "this host has none of apt-get, dnf and apk in the agent's PATH")
}

func listDpkg(ctx context.Context, name string) (found []installedPackage, err error) {
	words := []string{"dpkg-query", "--show", `--showformat=${db:Status-Status} ${Package} ${Version}\n`}
	if name != "" {
		words = append(words, "--", name)
	}
	printed, err := query(ctx, words...)
	if exitedWith(err, 1) { // none matches
		return nil, nil
	}
	for line := range strings.Lines(printed) {
		if f := strings.Fields(line); len(f) == 3 && f[0] != "not-installed" && f[0] != "config-files" {
			// A package that only waits for its triggers is fully installed.
			whole := f[0] == "installed" || strings.HasPrefix(f[0], "triggers-")
			found = append(found, installedPackage{name: f[1], versions: f[2:], unfinished: !whole, partial: f[0] == "half-installed"})
		}
	}
	return found, err
}

func listRPM(ctx context.Context, name string) (found []installedPackage, err error) {
	words := []string{"rpm", "--query", `--queryformat=%{NAME} %{EPOCHNUM} %{VERSION} %{RELEASE}\n`}
	if name == "" {
		words = append(words, "--all")
	} else {
		words = append(words, "--", name)
	}
	printed, err := query(ctx, words...)
	// A database that cannot be opened also gives "not installed", after an error.
	if exitedWith(err, 1) && strings.Contains(printed, "is not installed") && !errorMentions(err, []string{"error:"}) {
		return nil, nil
	}
	for line := range strings.Lines(printed) {
		if f := strings.Fields(line); len(f) == 4 && f[0] != "gpg-pubkey" { // rpm lists its signing keys as packages
			full := f[2] + "-" + f[3]
			found = append(found, installedPackage{name: f[0], versions: []string{full, f[2], f[1] + ":" + full, f[1] + ":" + f[2]}})
		}
	}
	return found, err
}

var apkLine = regexp.MustCompile(`(?m)^(\S+)-([^-\s]+-r\d+)$`)

func listAPK(ctx context.Context, name string) (found []installedPackage, err error) {
	printed, err := query(ctx, "apk", "info", "-v")
	for _, match := range apkLine.FindAllStringSubmatch(printed, -1) {
		if name == "" || name == match[1] {
			found = append(found, installedPackage{name: match[1], versions: match[2:]})
		}
	}
	return found, err
}
