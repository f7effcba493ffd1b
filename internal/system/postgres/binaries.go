package postgres

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/juju/errors"
)

const oldestMajor = 15

// packagedDirs are where packages put the server, which is rarely on PATH.
var packagedDirs = []string{
	"/usr/lib/postgresql/*/bin",         // Debian, Ubuntu
	"/usr/pgsql-*/bin",                  // RHEL, from the PostgreSQL project
	"/usr/lib64/pgsql/postgresql-*/bin", // Fedora's earlier version, kept for upgrades
	"/usr/libexec/postgresql*",          // Alpine
	"/usr/lib/postgresql*/bin",          // SUSE
	"/usr/bin",                          // Fedora, Arch
	"/usr/local/pgsql/bin",              // built from source
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
}

// installation is a folder with postgres and initdb.
type installation struct {
	dir   string
	major int
}

func (i installation) program(name string) string { return filepath.Join(i.dir, name) }

// candidateDirs lists where to look, best first: PATH, then the newest packages.
func candidateDirs(binDir string) []string {
	if binDir != "" {
		absolute, _ := filepath.Abs(binDir)
		return []string{absolute}
	}
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool { return !filepath.IsAbs(dir) })
	for _, pattern := range packagedDirs {
		matches, _ := filepath.Glob(pattern)
		slices.Reverse(matches)
		dirs = append(dirs, matches...)
	}
	return dirs
}

// findInstallation returns the first of the given major version, or if that is 0,
// the first that is new enough.
func findInstallation(ctx context.Context, dirs []string, major int, data string) (installation, error) {
	var others []string
	for _, dir := range dirs {
		found, ok := inspect(ctx, dir)
		if !ok {
			continue
		}
		if found.major >= oldestMajor && (major == 0 || major == found.major) {
			return found, nil
		}
		if other := fmt.Sprintf("%d in %s", found.major, found.dir); !slices.Contains(others, other) {
			others = append(others, other)
		}
	}
	if err := ctx.Err(); err != nil {
		return installation{}, err
	}
	release, _ := os.ReadFile("/etc/os-release")
	install := installCommand(runtime.GOOS, string(release), major, os.Geteuid() == 0)
	switch {
	case major != 0 && len(others) > 0:
		return installation{}, errors.NewNotSupported(nil, fmt.Sprintf(
			"the database in %s belongs to PostgreSQL %d, but only version %s is installed; it was left untouched. "+
				"Run `%s`, or convert it with pg_upgrade", data, major, strings.Join(others, " and "), install))
	case len(others) > 0:
		return installation{}, errors.NewNotFound(nil, fmt.Sprintf(
			"PostgreSQL %d or later is needed, but only version %s is installed. Add a newer one "+
				"(https://www.postgresql.org/download/), or name a server with --database", oldestMajor, strings.Join(others, " and ")))
	}
	missing := "the PostgreSQL server is not installed"
	if len(dirs) == 1 {
		missing += " in " + dirs[0]
	}
	return installation{}, errors.NewNotFound(nil, fmt.Sprintf("%s. Run `%s`, or name a server with --database", missing, install))
}

var versionLine = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

func inspect(ctx context.Context, dir string) (installation, bool) {
	// The real initdb is beside the real postgres, wherever a link to that lies.
	program, err := filepath.EvalSymlinks(filepath.Join(dir, "postgres"))
	if err != nil {
		return installation{}, false
	}
	found := installation{dir: filepath.Dir(program)}
	if _, err := exec.LookPath(found.program("initdb")); err != nil {
		return installation{}, false
	}
	version, _ := exec.CommandContext(ctx, program, "--version").Output()
	match := versionLine.FindSubmatch(version)
	if match == nil {
		return installation{}, false
	}
	found.major, _ = strconv.Atoi(string(match[1]))
	return found, true
}

var releaseIDs = regexp.MustCompile(`(?m)^ID(?:_LIKE)?=["']?([^"'\n]*)`)

// installCommand installs a major version, or if that is 0, the system's usual one.
func installCommand(goos, osRelease string, major int, root bool) string {
	pick := func(usual, exact string) string {
		if major == 0 {
			return usual
		}
		return fmt.Sprintf(exact, major)
	}
	if goos == "darwin" {
		return pick("brew install postgresql@17", "brew install postgresql@%d")
	}
	sudo := "sudo "
	if root {
		sudo = ""
	}
	for _, match := range releaseIDs.FindAllStringSubmatch(osRelease, -1) {
		for _, id := range strings.Fields(match[1]) {
			switch id {
			case "debian", "ubuntu":
				return sudo + "apt-get update && " + sudo + pick("apt-get install -y postgresql", "apt-get install -y postgresql-%d")
			case "fedora":
				return sudo + pick("dnf install -y postgresql-server", "dnf install -y postgresql%d-server")
			case "amzn":
				return sudo + pick("dnf install -y postgresql16-server", "dnf install -y postgresql%d-server")
			case "rhel", "centos":
				if strings.Contains(osRelease, "platform:el8") || strings.Contains(osRelease, "platform:el9") {
					// Their usual version is too old.
					return sudo + pick("dnf module install -y postgresql:16/server", "dnf module install -y postgresql:%d/server")
				}
				return sudo + pick("dnf install -y postgresql-server", "dnf install -y postgresql%d-server")
			case "alpine":
				return sudo + pick("apk add postgresql", "apk add postgresql%d")
			case "suse", "opensuse":
				return sudo + pick("zypper install -y postgresql-server", "zypper install -y postgresql%d-server")
			case "arch":
				if major == 0 {
					return sudo + "pacman -S postgresql"
				}
			}
		}
	}
	return pick("micromamba install -c conda-forge postgresql", "micromamba install -c conda-forge postgresql=%d")
}
