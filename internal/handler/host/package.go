package host

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/juju/errors"
	"github.com/zclconf/go-cty/cty"

	"github.com/reeve/reeve/internal/handler"
)

const (
	// lockTimeout is how long another program may keep the package database locked.
	lockTimeout                      = 15 * time.Minute
	firstLockPause, longestLockPause = 100 * time.Millisecond, 2 * time.Second
)

// A change holds changeTurn from its first attempt to its last, and every single call,
// a question included, holds callTurn. So calls never overlap, and yet a plan is
// answered while a change waits for another program's lock.
var changeTurn, callTurn = newTurn(), newTurn()

// packageKind is host_package.
type packageKind struct{}

func (packageKind) describe() description {
	return description{
		manages: "a package", importID: "the name", destroy: "removes it",
		attributes: []attribute{
			{"name", cty.String, required, "One real package: not a file, a pattern or a virtual name."},
			{"version", cty.String, optional, "Exact, as the package manager spells it; for dnf the epoch and release may be left out. " +
				"If unset, any will do."},
			presentArgument,
			{"installed_version", cty.String, computed, "The version that is there."},
		},
	}
}

// Neither may be taken for an option, a file, a pattern or, by apt, an order to remove.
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

func (packageKind) naming() naming { return naming{"name", "package", checkPackageName} }

func (packageKind) check(c *checker) {
	c.text("version", func(version string) error {
		if !packageVersion.MatchString(version) {
			return errors.New(`must be one exact version, such as "1.22.1-9"`)
		}
		return nil
	})
}

func (packageKind) look(ctx context.Context, declared cty.Value) (sighting, error) {
	system, err := findPackageSystem()
	if err != nil {
		return sighting{}, err
	}
	found, err := system.installed(ctx, text(declared, "name"))
	if err != nil || len(found) == 0 {
		return sighting{}, err
	}
	version := foreignString(found[0].versions[0])
	seen := sighting{exists: true, actual: map[string]cty.Value{"version": version, "installed_version": version}}
	seen.unfinished = !slices.ContainsFunc(found, func(p installedPackage) bool { return !p.unfinished })
	if system.keepsPin {
		seen.remembered = "version"
	}
	for _, p := range found {
		if slices.Contains(p.versions, text(declared, "version")) {
			seen.actual["version"], seen.actual["installed_version"] = declared.GetAttr("version"), foreignString(p.versions[0])
		}
	}
	return seen, nil
}

func (packageKind) converge(ctx context.Context, log *handler.Log, declared cty.Value, seen sighting) error {
	if seen.exists && !seen.unfinished && !seen.differs(declared, "version") {
		return nil
	}
	system, err := findPackageSystem()
	if err != nil {
		return err
	}
	wanted := text(declared, "name")
	if version := text(declared, "version"); version != "" {
		wanted += system.pin + version
	}
	words := append(slices.Clone(system.install), wanted)
	if seen.unfinished {
		found, err := system.installed(ctx, text(declared, "name"))
		if err != nil {
			return err
		} else if slices.ContainsFunc(found, func(p installedPackage) bool { return p.partial }) {
			words = slices.Insert(words, 2, system.reinstall) // after the program and its verb
		}
	}
	return system.change(ctx, log, words)
}

func (packageKind) remove(ctx context.Context, log *handler.Log, declared cty.Value, _ origin) error {
	system, err := findPackageSystem()
	if err != nil {
		return err
	}
	name := text(declared, "name")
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
	err = callTurn.with(ctx, func() error {
		found, err = s.list(ctx, name)
		return err
	})
	return found, err
}

// change runs a command until no lock is in its way, and tries each remedy once.
func (s *packageSystem) change(ctx context.Context, log *handler.Log, words []string) error {
	return changeTurn.with(ctx, func() error {
		untried := slices.Clone(s.remedies)
		for {
			err := s.callUnlocked(ctx, log, words)
			i := slices.IndexFunc(untried, func(r remedy) bool { return says(err, r.symptoms) })
			if i < 0 {
				return err
			}
			// One source that is down fails a refresh, and may not be the one that is needed.
			if err := s.callUnlocked(ctx, log, untried[i].words); ctx.Err() != nil && err != nil {
				return err
			} else if err != nil {
				log.Warnf("%v", err)
			}
			untried = slices.Delete(untried, i, i+1)
		}
	})
}

func (s *packageSystem) callUnlocked(ctx context.Context, log *handler.Log, words []string) error {
	deadline := time.Now().Add(lockTimeout)
	for pause := firstLockPause; ; pause = min(2*pause, longestLockPause) {
		err := callTurn.with(ctx, func() error { return runTool(ctx, log, words...) })
		if !says(err, s.locked) {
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

// says looks at a failed program's last words, since its exit status does not tell causes apart.
func says(err error, phrases []string) bool {
	return err != nil && slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(err.Error(), phrase) })
}
