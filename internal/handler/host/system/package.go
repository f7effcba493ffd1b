package system

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/sync/semaphore"

	"github.com/reeve/reeve/internal/handler"
	"github.com/reeve/reeve/internal/handler/host/resource"
)

const (
	// lockTimeout is how long another program may keep the package database locked.
	lockTimeout                      = 15 * time.Minute
	firstLockPause, longestLockPause = 100 * time.Millisecond, 2 * time.Second
)

// A change holds changeLock from its first attempt to its last. Each single run of the package manager, a
// query included, holds callLock. So runs never overlap, and a plan can still query while a change waits
// for another program's lock.
var changeLock, callLock = semaphore.NewWeighted(1), semaphore.NewWeighted(1)

// packageKind is host_package.
type packageKind struct{}

func (packageKind) Describe() resource.Description {
	return resource.Description{
		Manages: "a package", ImportID: "the name", Destroy: "removes it",
		Attributes: []resource.Attribute{
			resource.Required("name", cty.String, "One real package: not a file, a pattern or a virtual name."),
			resource.Optional("version", cty.String, "Exact, as the package manager spells it; for dnf the epoch and release may be left out. "+
				"If unset, any will do."),
			resource.Present,
			resource.Computed("installed_version", cty.String, "The version that is there."),
		},
	}
}

// These keep a name or a version from being taken for an option, a file or a pattern, or by apt for an
// order to remove.
var (
	packageName    = regexp.MustCompile(`^[A-Za-z0-9]([\w+.-]*[\w+])?(:[a-z0-9]+)?$`)
	packageFile    = regexp.MustCompile(`\.(deb|rpm|apk)$`)
	packageVersion = regexp.MustCompile(`^[A-Za-z0-9]([\w+.:~^-]*[\w+~])?$`)
)

func checkPackageName(name string) error {
	if !packageName.MatchString(name) || packageFile.MatchString(name) {
		return errors.New("must be the name of one package: letters, digits and + . _ -, and not a file or a pattern")
	}
	return nil
}

func (packageKind) Check(c *resource.Checker) {
	c.Text("version", func(version string) error {
		if !packageVersion.MatchString(version) {
			return errors.New(`must be one exact version, such as "1.22.1-9"`)
		}
		return nil
	})
}

func (packageKind) Observe(ctx context.Context, declared cty.Value) (resource.Observation, error) {
	system, err := findPackageSystem()
	if err != nil {
		return resource.Observation{}, err
	}
	found, err := system.installed(ctx, resource.Text(declared, "name"))
	if err != nil || len(found) == 0 {
		return resource.Observation{}, err
	}
	version := resource.HostString(found[0].versions[0])
	seen := resource.Observation{Exists: true, Actual: map[string]cty.Value{"version": version, "installed_version": version}}
	seen.Unfinished = !slices.ContainsFunc(found, func(p installedPackage) bool { return !p.unfinished })
	if system.keepsPin {
		seen.StickyArgument = "version"
	}
	for _, p := range found {
		if slices.Contains(p.versions, resource.Text(declared, "version")) {
			seen.Actual["version"], seen.Actual["installed_version"] = declared.GetAttr("version"), resource.HostString(p.versions[0])
		}
	}
	return seen, nil
}

func (packageKind) Converge(ctx context.Context, log *handler.Log, declared cty.Value, seen resource.Observation) error {
	if seen.Exists && !seen.Unfinished && !seen.Differs(declared, "version") {
		return nil
	}
	system, err := findPackageSystem()
	if err != nil {
		return err
	}
	wanted := resource.Text(declared, "name")
	if version := resource.Text(declared, "version"); version != "" {
		wanted += system.pin + version
	}
	words := append(slices.Clone(system.install), wanted)
	if seen.Unfinished {
		found, err := system.installed(ctx, resource.Text(declared, "name"))
		if err != nil {
			return err
		} else if slices.ContainsFunc(found, func(p installedPackage) bool { return p.partial }) {
			words = slices.Insert(words, 2, system.reinstall) // after the program and its verb
		}
	}
	return system.change(ctx, log, words)
}

func (packageKind) Remove(ctx context.Context, log *handler.Log, declared cty.Value, _ resource.Origin) error {
	system, err := findPackageSystem()
	if err != nil {
		return err
	}
	name := resource.Text(declared, "name")
	if err := system.change(ctx, log, append(slices.Clone(system.remove), name)); err != nil {
		return err
	}
	// apk reports success when it keeps a package that another needs.
	if left, err := system.installed(ctx, name); err != nil || len(left) == 0 {
		return err
	}
	return errors.Errorf("%s is still installed, probably because another package needs it", name)
}

// installed lists the packages of one name, or all if the name is empty.
func (s *packageSystem) installed(ctx context.Context, name string) (found []installedPackage, err error) {
	err = whileHolding(ctx, callLock, func() error {
		found, err = s.list(ctx, name)
		return err
	})
	return found, err
}

// change runs a command, waiting while another program has the package database locked. If it fails in a
// way that a remedy is for, it runs that remedy once and tries again.
func (s *packageSystem) change(ctx context.Context, log *handler.Log, words []string) error {
	return whileHolding(ctx, changeLock, func() error {
		untried := slices.Clone(s.remedies)
		for {
			err := s.runWhenUnlocked(ctx, log, words)
			i := slices.IndexFunc(untried, func(r remedy) bool { return errorMentions(err, r.symptoms) })
			if i < 0 {
				return err
			}
			// A refresh fails if any one source is down, which need not be the source of this package. So
			// the change is tried again anyway.
			if err := s.runWhenUnlocked(ctx, log, untried[i].words); ctx.Err() != nil && err != nil {
				return err
			} else if err != nil {
				log.Warnf("%v", err)
			}
			untried = slices.Delete(untried, i, i+1)
		}
	})
}

func (s *packageSystem) runWhenUnlocked(ctx context.Context, log *handler.Log, words []string) error {
	deadline := time.Now().Add(lockTimeout)
	for pause := firstLockPause; ; pause = min(2*pause, longestLockPause) {
		err := whileHolding(ctx, callLock, func() error { return runTool(ctx, log, words...) })
		if !errorMentions(err, s.locked) {
			return err
		}
		if time.Now().After(deadline) {
			return errors.Annotatef(err, "another program has kept the package database locked for %s", lockTimeout)
		}
		log.Infof("waiting for another program to unlock the package database")
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return handler.ErrWithdrawn
		}
	}
}

// errorMentions reports whether a program's error has one of some phrases. The exit codes of package
// managers do not tell the causes apart.
func errorMentions(err error, phrases []string) bool {
	return err != nil && slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(err.Error(), phrase) })
}
